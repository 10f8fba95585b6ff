"""The one reader of typed amounts."""

import re
import unicodedata
from decimal import Decimal
from typing import NamedTuple

from bot.engine import CHIP, WALLET_LIMIT, Refusal, Rules, figure

LONGEST = 40
EXAMPLES = "Try `100`, `1.5k`, `half`, `25%` or `all`."
MORE_CHIPS = "`/daily` gives you more, or says when it can."

_NUMBER = re.compile(r"([+-]?)([\d.,' ]*\d)(?:e([+-]?\d+))? ?(k|m|b|%)?", re.ASCII)
_GROUPED = re.compile(
    r"([1-9]\d{0,2}(?P<mark>[.,' ])\d{3}(?:(?P=mark)\d{3})*)(?:(?!(?P=mark))[.,](\d+))?"
)
_PLAIN = re.compile(r"(\d*)(?:[.,](\d+))?")
_SCALES = {None: 1, "k": 10**3, "m": 10**6, "b": 10**9}
_SHARES = {"all": 100, "all in": 100, "all-in": 100, "allin": 100, "a": 100, "max": 100, "half": 50}


class Bounds(NamedTuple):
    """What an amount is for. Shares such as `half` are of the wallet, and stop at `most`."""

    wallet: int | None = None
    least: int = CHIP
    most: int = WALLET_LIMIT
    step: int = CHIP
    limit: str = "the limit"
    off_step: str = "Use whole chips."
    spoken_for: int = 0
    """The part of the wallet that earlier boxes of the same bet take."""

    @classmethod
    def of_bet(cls, rules: Rules, wallet: int, on_box: int = 0) -> "Bounds":
        """For chips put on a box, which may hold some already."""
        least = max(CHIP, rules.min_bet * CHIP - on_box)
        limit = "this box's remaining room" if on_box else "the table's limit"
        most = rules.max_bet * CHIP - on_box
        return cls(wallet, least, most, CHIP, limit, "Bets are whole chips.")

    def check(self, amount: int) -> int:
        if self.most < self.least:
            raise Refusal("That is at its limit already.")
        if self.wallet is not None and self.wallet < self.least:
            raise Refusal(
                f"You have {figure(self.wallet)}, too few chips for the minimum of "
                f"{figure(self.least)}. {MORE_CHIPS}"
            )
        needed = self.spoken_for + max(amount, self.least)
        if self.spoken_for and self.wallet is not None and needed > self.wallet:
            raise Refusal(
                f"Those bets come to {figure(needed)}, more than the {figure(self.wallet)} in "
                "the wallet."
            )
        if amount < self.least:
            raise Refusal(f"{figure(amount)} is below the minimum of {figure(self.least)}.")
        if amount > self.most:
            raise Refusal(f"{figure(amount)} is above {self.limit} of {figure(self.most)}.")
        if self.wallet is not None and amount > self.wallet:
            raise Refusal(f"{figure(amount)} is more than the {figure(self.wallet)} in the wallet.")
        if amount % self.step:
            raise Refusal(f"{self.off_step} Try {figure(amount - amount % self.step)}.")
        return amount


def read_amount(typed: str, bounds: Bounds, unit: str = "chips") -> int:
    """What someone means by an amount, in hundredths of a chip.

    >>> [read_amount(text, Bounds(wallet=500_100)) // CHIP for text in ("1,5k", "£25", "half")]
    [1500, 25, 2500]
    """
    if len(typed) > LONGEST:
        raise Refusal(f"An amount is {LONGEST} characters at most. {EXAMPLES}")
    text = _tidy(typed, unit)
    if text == "min":
        return bounds.check(bounds.least)
    if text in _SHARES:
        return bounds.check(_share(Decimal(_SHARES[text]), bounds))
    found = _NUMBER.fullmatch(text)
    if not found:
        raise Refusal(f"That is not an amount. {EXAMPLES}")
    sign, digits, exponent, suffix = found.groups()
    if sign == "-":
        raise Refusal(f"An amount has to be positive. {EXAMPLES}")
    number = _number(digits).scaleb(max(-99, min(99, int(exponent or 0))))
    if suffix == "%":
        return bounds.check(_share(number, bounds))
    amount = number * _SCALES[suffix] * CHIP
    if amount > WALLET_LIMIT:
        raise Refusal(f"That is too large: {bounds.limit} is {figure(bounds.most)}.")
    if amount % 1:
        raise Refusal(bounds.off_step)
    return bounds.check(int(amount))


def suggestions(typed: str, bounds: Bounds, unit: str) -> dict[str, str]:
    """Things to type, each with what it comes to; or what was typed, with what is wrong with it.

    >>> suggestions("h", Bounds(wallet=100_100), "chips")
    {'half': 'half = 500'}
    """
    text = typed.strip()[:100]
    words = [word for word in ("min", "10%", "half", "all") if word.startswith(text.lower())]
    found = {}
    for option in dict.fromkeys([text] * (not words or text.isdigit()) + words):
        try:
            amount = figure(read_amount(option, bounds, unit))
            found[option] = amount if amount == option else f"{option} = {amount}"
        except Refusal as refusal:
            found[option] = f"{option}: {refusal}".replace("`", "")[:100]
    return found


def _tidy(typed: str, unit: str) -> str:
    typed = typed.rpartition(" = ")[2]  # a suggestion that was picked, then edited
    text = unicodedata.normalize("NFKC", typed).lower().replace("−", "-").replace("’", "'")
    text = " ".join("".join(c for c in text if unicodedata.category(c) != "Sc").split())
    for name in (unit.lower(), "chips", "chip"):
        if name in _SCALES:  # chips called K: 1k is still a thousand
            continue
        if text.endswith(name) and _NUMBER.fullmatch(rest := text.removesuffix(name).strip()):
            return rest
    return text


def _number(digits: str) -> Decimal:
    if grouped := _GROUPED.fullmatch(digits):
        whole, mark, fraction = grouped.groups()
        if mark == "." and whole.count(".") == 1 and not fraction:
            small, large = Decimal(whole).normalize(), whole.replace(".", "")
            raise Refusal(f"`{digits}` could mean {small:f} or {large}. Type the one you mean.")
        return Decimal(f"{whole.replace(mark, '')}.{fraction or 0}")
    if plain := _PLAIN.fullmatch(digits.strip()):
        return Decimal(f"{plain[1] or 0}.{plain[2] or 0}")
    raise Refusal(f"That is not an amount. {EXAMPLES}")


def _share(percent: Decimal, bounds: Bounds) -> int:
    if bounds.wallet is None:
        raise Refusal("There is no wallet to take a share of here. Type a number, such as `1.5k`.")
    if percent > 100:
        raise Refusal("That is more than the wallet holds. Try `all`.")
    left = bounds.wallet - bounds.spoken_for
    amount = min(int(bounds.wallet * percent / 100), bounds.most, left)
    return amount - amount % bounds.step
