"""The one reader of typed amounts, in any script and in each of the bot's languages."""

import re
import unicodedata
from collections.abc import Iterable
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from bot.engine import CHIP, WALLET_LIMIT, Message, Refusal, Rules, Text
from bot.engine.message import READER, Reader

LONGEST = 40

_MIN, _HALF, _ALL = Message("min"), Message("half"), Message("all")
"""Words to type. A catalogue's own are understood too, beside those below."""

NOT_AN_AMOUNT = Message("That is not an amount. Try `250`, `half` or `1.5k`.")

# These are as `tidy` leaves them: in lower case, with no accents.
_LEAST_WORDS = ("min", "minimum", "minimo", "minima")
_HALF_WORDS = (
    *("half", "mitad", "la mitad", "metade"),
    *("halfte", "haelfte", "halb", "moitie", "la moitie"),
)
_ALL_WORDS = (
    *("all", "all in", "all-in", "allin", "a", "max", "maximum", "maximo", "maxima"),
    *("todo", "todas", "tudo", "alles", "alle", "tout", "tapis"),
)
_UNITS = ("chips", "chip", "fichas", "ficha", "jetons", "jeton")
_SCALES = {"k": 3, "к": 3, "mil": 3, "tsd": 3, "m": 6, "м": 6, "mio": 6, "b": 9, "mrd": 9}

_MARKS = str.maketrans("−’\u066b\u066c\u066a", "-'.,%")  # the last three are Arabic
_UNSEEN = ("Sc", "Cf", "Mn")
"""Currency signs, direction marks and accents."""
_NUMBER = re.compile(rf"([+-]?)([0-9.,' ]*[0-9])(?:e([+-]?[0-9]+))? ?({'|'.join(_SCALES)}|%)?")
_GROUPED = re.compile(
    r"([1-9]\d{0,2}(?P<mark>[.,' ])\d{3}(?:(?P=mark)\d{3})*)(?:(?!(?P=mark))[.,](\d+))?"
)
_IN_LAKHS = re.compile(r"[1-9]\d?(?:,\d\d)+,\d{3}(?:\.\d+)?")
_PLAIN = re.compile(r"(\d*)(?:[.,](\d+))?")

_ANY_LIMIT = Message("{amount:chips} is above the limit of {most:chips}.")
_TABLE_LIMIT = Message("{amount:chips} is above the table's limit of {most:chips}.")
_BOX_LIMIT = Message("This box only has room for {most:chips} more.")


class Bounds(NamedTuple):
    """The limits of a typed amount. Shares such as `half` are of the wallet, and stop at `most`."""

    wallet: int | None = None
    least: int = CHIP
    most: int = WALLET_LIMIT
    step: int = CHIP
    limit: Message = _ANY_LIMIT
    """The sentence that refuses an `amount` above `most`."""
    off_step: Text = Message("Use whole {currency}.")
    spoken_for: int = 0
    """The part of the wallet that earlier boxes of the same bet take."""

    @classmethod
    def of_bet(cls, rules: Rules, wallet: int, on_box: int = 0) -> "Bounds":
        """The bounds of chips put on a box, which may hold some already."""
        least = max(CHIP, rules.min_bet * CHIP - on_box)
        limit = _BOX_LIMIT if on_box else _TABLE_LIMIT
        most = rules.max_bet * CHIP - on_box
        return cls(wallet, least, most, CHIP, limit, Message("Bets are whole {currency}."))

    def check(self, amount: int) -> int:
        if self.most < self.least:
            raise Refusal("That is at its limit already.")
        if self.wallet is not None and self.wallet < self.least:
            raise Refusal(
                "You have {wallet:chips}, and the minimum is {least:chips}. Try `/daily`.",
                wallet=self.wallet,
                least=self.least,
            )
        needed = self.spoken_for + max(amount, self.least)
        if self.spoken_for and self.wallet is not None and needed > self.wallet:
            raise Refusal(
                "Those bets come to {needed:chips}. You have {wallet:chips}.",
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
            raise Refusal(self.limit.template, amount=amount, most=self.most)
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


def read_amount(typed: str, bounds: Bounds, unit: Text = "chips") -> int:
    """What someone means by an amount, in hundredths of a chip.

    >>> [read_amount(text, Bounds(wallet=500_100)) // CHIP for text in ("1,5k", "£25", "half")]
    [1500, 25, 2500]
    """
    if len(typed) > LONGEST:
        raise Refusal(
            "Type {longest} characters at most.",
            longest=LONGEST,
        )
    number, is_percent = _meaning(typed, str(unit), READER.get())
    if number is None:
        return bounds.check(bounds.least)
    if is_percent:
        return bounds.check(_share(number, bounds))
    amount = number * CHIP
    if amount > WALLET_LIMIT:
        raise Refusal("That is too large: the limit is {most:chips}.", most=bounds.most)
    if amount % 1:
        raise Refusal(bounds.off_step)
    return bounds.check(int(amount))


@lru_cache(maxsize=1024)  # most people type the same few amounts
def _meaning(typed: str, unit: str, _: Reader) -> tuple[Decimal | None, bool]:
    """The number that was typed, or None for the minimum, and whether it is a percentage."""
    text = tidy(typed, map(str, (unit, Message("chips"), Message("chip"))))
    if text in (*_LEAST_WORDS, tidy(str(_MIN))):
        return None, False
    if text in (*_HALF_WORDS, tidy(str(_HALF))):
        return Decimal(50), True
    if text in (*_ALL_WORDS, tidy(str(_ALL))):
        return Decimal(100), True
    return _read_number(text)


def suggestions(typed: str, bounds: Bounds, unit: Text) -> dict[str, str]:
    """Things to type, each with what it comes to; or what was typed, with what is wrong with it.

    >>> suggestions("h", Bounds(wallet=100_100), "chips")
    {'half': 'half = 500'}
    """
    text = typed.strip()[:100]
    every = map(str, (_MIN, "10%", _HALF, _ALL))
    words = [word for word in every if word.lower().startswith(text.lower())]
    if not words or text.isdigit():
        words.insert(0, text)
    found = {}
    for option in words:
        try:
            amount = str(Message("{amount:chips}", amount=read_amount(option, bounds, unit)))
            found[option] = amount if amount == option else f"{option} = {amount}"
        except Refusal as refusal:
            found[option] = f"{option}: {refusal.message}".replace("`", "")[:100]
    return found


def _share(percent: Decimal, bounds: Bounds) -> int:
    if bounds.wallet is None:
        raise Refusal("Type a number here, such as `250`.")
    if percent > 100:
        raise Refusal("That is more than the wallet holds. Try `all`.")
    left = bounds.wallet - bounds.spoken_for
    amount = min(int(bounds.wallet * percent / 100), bounds.most, left)
    return amount - amount % bounds.step


def tidy(typed: str, units: Iterable[str] = ()) -> str:
    """Put an amount in one spelling, without the name of the currency.

    >>> tidy("Moitié"), tidy("\u200f\u0661\u0662 fichas"), tidy("%25")
    ('moitie', '12', '25%')
    """
    typed = typed.rpartition(" = ")[2]  # a suggestion that was picked, then edited
    text = _spelt_plainly(typed)
    if text.startswith("%"):
        return f"{text[1:].strip()}%"
    for unit in (*map(_spelt_plainly, units), *_UNITS):
        rest = text.removesuffix(unit).strip()
        if unit not in _SCALES and rest != text and _NUMBER.fullmatch(rest):  # 1k is a thousand
            return rest
    return text


def _spelt_plainly(typed: str) -> str:
    """Fold text to plain digits and letters. A power or a fraction is made unreadable."""
    typed = "".join("?" if unicodedata.category(c) == "No" else c for c in typed)
    text = unicodedata.normalize("NFKD", typed).lower().translate(_MARKS)
    seen = (c for c in text if unicodedata.category(c) not in _UNSEEN)
    return " ".join("".join(str(unicodedata.decimal(c, c)) for c in seen).split())


def _read_number(text: str) -> tuple[Decimal, bool]:
    """A tidy number, and whether it is a percentage."""
    found = _NUMBER.fullmatch(text)
    if not found:
        raise Refusal(NOT_AN_AMOUNT)
    sign, digits, exponent, suffix = found.groups()
    if sign == "-":
        raise Refusal("Type a positive amount.")
    power = max(-99, min(99, int(exponent or 0)))
    number = _number(digits, _SCALES.get(suffix, 0))
    return number.scaleb(power), suffix == "%"


def _number(digits: str, scale: int) -> Decimal:
    if _IN_LAKHS.fullmatch(digits):
        return Decimal(digits.replace(",", "")).scaleb(scale)
    if plain := _PLAIN.fullmatch(digits.strip()):
        as_fraction = Decimal(f"{plain[1] or 0}.{plain[2] or 0}").scaleb(scale)
    grouped = _GROUPED.fullmatch(digits)
    if not grouped:
        if not plain:
            raise Refusal(NOT_AN_AMOUNT)
        return as_fraction
    whole, mark, fraction = grouped.groups()
    number = Decimal(f"{whole.replace(mark, '')}.{fraction or 0}").scaleb(scale)
    # Nobody means one and a half by 1,500. But they may well mean 2,125 by 2,125k.
    if plain and (mark == "." or scale):
        raise Refusal(
            "`{digits}` could mean {small:f} or {large}. Type the one you mean.",
            digits=digits,
            small=as_fraction.normalize(),
            large=int(number),
        )
    return number
