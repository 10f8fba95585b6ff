"""Numbers as people type them, in any script and in each of the bot's languages."""

import re
import unicodedata
from collections.abc import Iterable
from decimal import Decimal

from bot.engine import Message, Refusal

NOT_AN_AMOUNT = Message("That is not an amount. Try `100`, `1.5k`, `half`, `25%` or `all`.")

# These are as `tidy` leaves them: in lower case, with no accents.
LEAST = ("min", "minimum", "minimo", "minima")
HALF = ("half", "mitad", "la mitad", "metade", "halfte", "haelfte", "halb", "moitie", "la moitie")
ALL = (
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


def tidy(typed: str, units: Iterable[str] = ()) -> str:
    """In one spelling, and without the name of the currency.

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
    """A power or a fraction would come out as more digits, so it is made unreadable instead."""
    typed = "".join("?" if unicodedata.category(c) == "No" else c for c in typed)
    text = unicodedata.normalize("NFKD", typed).lower().translate(_MARKS)
    seen = (c for c in text if unicodedata.category(c) not in _UNSEEN)
    return " ".join("".join(str(unicodedata.decimal(c, c)) for c in seen).split())


def read(text: str) -> tuple[Decimal, bool]:
    """A tidy number, and whether it is a percentage."""
    found = _NUMBER.fullmatch(text)
    if not found:
        raise Refusal(NOT_AN_AMOUNT)
    sign, digits, exponent, suffix = found.groups()
    if sign == "-":
        raise Refusal("An amount has to be positive. Try `100`, `1.5k`, `half`, `25%` or `all`.")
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
