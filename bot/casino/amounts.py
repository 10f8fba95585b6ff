"""The one reader of typed amounts."""

import re
import unicodedata
from decimal import Decimal
from typing import NamedTuple, Self

from bot.engine import CHIP, WALLET_LIMIT, Message, Refusal, Rules, figure

LONGEST = 40
NOT_AN_AMOUNT = Message("That is not an amount. Try `100`, `1.5k`, `half`, `25%` or `all`.")

_NUMBER = re.compile(r"([+-]?)([\d.,' ]*\d)(?:e([+-]?\d+))? ?(k|m|b|%)?", re.ASCII)
_GROUPED = re.compile(
    r"([1-9]\d{0,2}(?P<mark>[.,' ])\d{3}(?:(?P=mark)\d{3})*)(?:(?!(?P=mark))[.,](\d+))?"
)
_PLAIN = re.compile(r"(\d*)(?:[.,](\d+))?")
_SCALES = {None: 1, "k": 10**3, "m": 10**6, "b": 10**9}
_SHARES = {"all": 100, "all in": 100, "all-in": 100, "allin": 100, "a": 100, "max": 100, "half": 50}


class Limit(str):
    """A limit's name, with the whole sentence that refuses an `amount` above its `most`."""

    refusal: Message

    def __new__(cls, name: str, refusal: Message) -> Self:
        limit = super().__new__(cls, name)
        limit.refusal = refusal
        return limit

    def __reduce__(self) -> tuple[type[Self], tuple[str, Message]]:
        return type(self), (str(self), self.refusal)


_ANY_LIMIT = Limit("the limit", Message("{amount:chips} is above the limit of {most:chips}."))
_TABLE_LIMIT = Limit(
    "the table's limit", Message("{amount:chips} is above the table's limit of {most:chips}.")
)
_BOX_LIMIT = Limit(
    "this box's remaining room",
    Message("{amount:chips} is above this box's remaining room of {most:chips}."),
)


class Bounds(NamedTuple):
    """What an amount is for. Shares such as `half` are of the wallet, and stop at `most`."""

    wallet: int | None = None
    least: int = CHIP
    most: int = WALLET_LIMIT
    step: int = CHIP
    limit: str = _ANY_LIMIT
    """A `Limit`, or just a name in English, such as "the prize fund"."""
    off_step: str = Message("Use whole chips.")
    spoken_for: int = 0
    """The part of the wallet that earlier boxes of the same bet take."""

    @classmethod
    def of_bet(cls, rules: Rules, wallet: int, on_box: int = 0) -> "Bounds":
        """For chips put on a box, which may hold some already."""
        least = max(CHIP, rules.min_bet * CHIP - on_box)
        limit = _BOX_LIMIT if on_box else _TABLE_LIMIT
        most = rules.max_bet * CHIP - on_box
        return cls(wallet, least, most, CHIP, limit, Message("Bets are whole chips."))

    def check(self, amount: int) -> int:
        if self.most < self.least:
            raise Refusal("That is at its limit already.")
        if self.wallet is not None and self.wallet < self.least:
            raise Refusal(
                "You have {wallet:chips}, too few chips for the minimum of "
                "{least:chips}. `/daily` gives you more, or says when it can.",
                wallet=self.wallet,
                least=self.least,
            )
        needed = self.spoken_for + max(amount, self.least)
        if self.spoken_for and self.wallet is not None and needed > self.wallet:
            raise Refusal(
                "Those bets come to {needed:chips}, more than the {wallet:chips} in the wallet.",
                needed=needed,
                wallet=self.wallet,
            )
        if amount < self.least:
            raise Refusal(
                "{amount:chips} is below the minimum of {least:chips}.",
                amount=amount,
                least=self.least,
            )
        if amount > self.most:
            raise self._above_the_limit(amount)
        if self.wallet is not None and amount > self.wallet:
            raise Refusal(
                "{amount:chips} is more than the {wallet:chips} in the wallet.",
                amount=amount,
                wallet=self.wallet,
            )
        if amount % self.step:
            raise Refusal(
                "{why} Try {lower:chips}.", why=self.off_step, lower=amount - amount % self.step
            )
        return amount

    def _above_the_limit(self, amount: int) -> Refusal:
        if isinstance(self.limit, Limit):
            return Refusal(self.limit.refusal.template, amount=amount, most=self.most)
        return Refusal(
            "{amount:chips} is above {limit} of {most:chips}.",
            amount=amount,
            limit=self.limit,
            most=self.most,
        )


def read_amount(typed: str, bounds: Bounds, unit: str = "chips") -> int:
    """What someone means by an amount, in hundredths of a chip.

    >>> [read_amount(text, Bounds(wallet=500_100)) // CHIP for text in ("1,5k", "£25", "half")]
    [1500, 25, 2500]
    """
    if len(typed) > LONGEST:
        raise Refusal(
            "An amount is {longest} characters at most. Try `100`, `1.5k`, `half`, `25%` or `all`.",
            longest=LONGEST,
        )
    text = _tidy(typed, unit)
    if text == "min":
        return bounds.check(bounds.least)
    if text in _SHARES:
        return bounds.check(_share(Decimal(_SHARES[text]), bounds))
    found = _NUMBER.fullmatch(text)
    if not found:
        raise Refusal(NOT_AN_AMOUNT)
    sign, digits, exponent, suffix = found.groups()
    if sign == "-":
        raise Refusal("An amount has to be positive. Try `100`, `1.5k`, `half`, `25%` or `all`.")
    number = _number(digits).scaleb(max(-99, min(99, int(exponent or 0))))
    if suffix == "%":
        return bounds.check(_share(number, bounds))
    amount = number * _SCALES[suffix] * CHIP
    if amount > WALLET_LIMIT:
        raise Refusal("That is too large: the limit is {most:chips}.", most=bounds.most)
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
    if not words or text.isdigit():
        words.insert(0, text)
    found = {}
    for option in words:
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
            raise Refusal(
                "`{digits}` could mean {small:f} or {large}. Type the one you mean.",
                digits=digits,
                small=small,
                large=large,
            )
        return Decimal(f"{whole.replace(mark, '')}.{fraction or 0}")
    if plain := _PLAIN.fullmatch(digits.strip()):
        return Decimal(f"{plain[1] or 0}.{plain[2] or 0}")
    raise Refusal(NOT_AN_AMOUNT)


def _share(percent: Decimal, bounds: Bounds) -> int:
    if bounds.wallet is None:
        raise Refusal("There is no wallet to take a share of here. Type a number, such as `1.5k`.")
    if percent > 100:
        raise Refusal("That is more than the wallet holds. Try `all`.")
    left = bounds.wallet - bounds.spoken_for
    amount = min(int(bounds.wallet * percent / 100), bounds.most, left)
    return amount - amount % bounds.step
