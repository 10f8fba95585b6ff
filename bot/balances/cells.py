"""One cell at a time: an id, an amount or a name, as people and spreadsheets write them."""

import re
import unicodedata
from collections.abc import Sequence
from decimal import Decimal
from functools import lru_cache

from bot.engine import CHIP, WALLET_LIMIT, Message, Refusal

LONGEST_NAME = 32
LONGEST_NUMBER = 100

SPACERS = " \u00a0\u2009\u202f'’_"
"""Marks that can only be there to group thousands."""

SNOWFLAKE = re.compile(
    rf"([1-9]\d{{16,18}}|[1-9]\d{{0,2}}(?:[,.{SPACERS}]\d{{3}}){{5,6}})(?:(?<!000)[.,]00?)?"
)
ROUNDED_ID = re.compile(r"\d([.,]\d+)?e\+?1[678]|\d{14,16}000[.,]0+", re.IGNORECASE)
WRAPPED = re.compile(r"""="(.*)"|<@!?(\d+)>|'(.*?)'?""")
CONTROLS = re.compile(r"[\s\x00-\x1f\x7f-\x9f\ud800-\udfff]+")

PLAIN = re.compile(r"(\d{1,13})(?:[.,](\d\d?))?")
THREE_PLACES = re.compile(r"[.,]\d{3}(?![\d.,])")
AROUND_THE_DIGITS = re.compile(r"([^\d.,]*+)(.*\d[.,]?)(\D*)")
CURRENCY = re.compile(r"chips?|coins?|credits?|usd|eur|gbp|chf|kr\.?|zł|(?:r|us|ca?|au?)\$")
NUMBERS = {
    point: re.compile(
        rf"(?P<whole>\d*|[1-9]\d{{0,2}}(?P<mark>[{other}{SPACERS}])(?:\d{{2,3}}(?P=mark))*\d{{3}})"
        rf"(?:[{point}](?P<fraction>\d*))?(?:e(?P<power>[+-]?\d{{1,3}}))?"
    )
    for point, other in (".,", ",.")
}
"""What a number looks like, by its decimal mark."""


def quoted(cell: str) -> str:
    """A cell, short enough for a message."""
    return repr(cell if len(cell) <= 30 else cell[:29] + "…")


def read_name(cell: str) -> str:
    return CONTROLS.sub(" ", cell[:1000]).strip()[:LONGEST_NAME].rstrip()


def read_id(cell: str) -> int:
    """A Discord id.

    >>> read_id('="810000000000000001"'), read_id("<@!810000000000000001>")
    (810000000000000001, 810000000000000001)
    """
    text = _unwrapped(cell)
    if (snowflake := SNOWFLAKE.fullmatch(text)) and (number := int(_digits(snowflake[1]))) < 2**63:
        return number
    if not text:
        raise Refusal("The id is missing. Fill it in, or delete the row.")
    if ROUNDED_ID.fullmatch(text):
        raise rounded_id(text)
    raise Refusal(
        "{text} is not a Discord id, which has 17 to 19 digits and is below 2^63. "
        "Copy the id from Discord.",
        text=quoted(text),
    )


def rounded_id(cell: str) -> Refusal:
    return Refusal(
        "A spreadsheet has rounded the id to {cell}, and its last digits are lost. "
        "Format the column as text, then paste the ids in again.",
        cell=quoted(cell),
    )


def looks_like_id(cell: str) -> bool:
    """Whether a cell is an id, or was one before a spreadsheet rounded it."""
    text = _unwrapped(cell)
    return bool(SNOWFLAKE.fullmatch(text) or ROUNDED_ID.fullmatch(text))


def looks_like_amount(cell: str) -> bool:
    return bool(_readings(cell))


def decimal_mark(cells: Sequence[str], usual: str) -> str | None:
    """The decimal mark of a file, if an amount such as 1.500 needs it and it can be told.

    Chips have two decimals at most, so three digits are thousands where the file's `usual` mark
    or its other amounts say so, and are decimals only where both do.

    >>> decimal_mark(["1.500", "250,5"], "."), decimal_mark(["1,500"], ".")
    (',', '.')
    >>> decimal_mark(["1.500"], "."), decimal_mark(["1.500", "2.5"], ",")
    (None, None)
    """
    before_three = {found[0][0] for cell in cells if (found := THREE_PLACES.search(cell))}
    if not before_three:
        return None
    marked = (_readings(cell) for cell in set(cells) if "." in cell or "," in cell)
    shown = {next(iter(readings)) for readings in marked if len(readings) == 1}
    if len(shown) > 1:
        return None
    mark = next(iter(shown), usual)
    return mark if mark not in before_three or shown == {usual} else None


def read_balance(cells: Sequence[str], point: str | None, divisor: int = 1) -> int:
    """The sum of some amounts, such as cash and bank. Only the sum has to be in credit.

    >>> read_balance(["-$500", "$2,000.25"], "."), read_balance(["1.500 €"], ",")
    (150025, 150000)
    """
    balance = sum(_amount(cell, point) for cell in cells) // divisor
    if 0 <= balance <= WALLET_LIMIT:
        return balance
    written = " + ".join(map(quoted, cells))
    if balance < 0:
        raise Refusal("The balance {written} is negative. Make it 0 or more.", written=written)
    raise Refusal(
        "The balance {written} is over {most:chips} chips. Lower it.",
        written=written,
        most=WALLET_LIMIT,
    )


def _amount(cell: str, point: str | None) -> int:
    if plain := PLAIN.fullmatch(cell):  # nearly every cell, and several times quicker
        return int(plain[1] + (plain[2] or "").ljust(2, "0"))
    readings = _readings(cell)
    if not readings:
        raise Refusal(_why_not_an_amount(cell))
    numbers = {readings[point]} if point in readings else set(readings.values())
    if len(numbers) > 1:
        small, large = (f"{number.normalize():f}" for number in sorted(numbers))
        raise Refusal(
            "The balance {cell} could be {large} or {small}, and the rest of the file "
            "does not settle it. Write it without thousands marks, to two decimals at most.",
            cell=quoted(cell),
            large=large,
            small=small,
        )
    number = numbers.pop()
    if "E+" in cell and "E" in str(number):  # the digits stop short of the units
        raise Refusal(
            "A spreadsheet has shortened the balance to {cell}, so digits may be lost. "
            "Format the column as a number and save it again.",
            cell=quoted(cell),
        )
    numerator, denominator = number.as_integer_ratio()
    if CHIP % denominator:
        raise Refusal(
            "The balance {cell} is finer than a hundredth of a chip. Round it.", cell=quoted(cell)
        )
    return numerator * CHIP // denominator


def _readings(cell: str) -> dict[str, Decimal]:
    """What a cell comes to under each decimal mark with which it makes sense."""
    if len(cell) > LONGEST_NUMBER:
        return {}
    text = _unwrapped(cell).lower()
    parts = AROUND_THE_DIGITS.fullmatch(text)
    if not parts:
        is_accountants_zero = text != "-" and _sign(text) == "-"  # Excel's "$ -"
        return dict.fromkeys(NUMBERS, Decimal(0)) if is_accountants_zero else {}
    sign = _sign(parts[1] + parts[3])
    if sign is None:
        return {}
    return {
        point: Decimal(f"{sign}0{_digits(n['whole'])}.{n['fraction'] or ''}e{n['power'] or 0}")
        for point, pattern in NUMBERS.items()
        if (n := pattern.fullmatch(parts[2]))
    }


@lru_cache(maxsize=64)
def _sign(trimmings: str) -> str | None:
    """The sign in what surrounds a number, or None if more than a currency is there ("k")."""
    rest = "".join(
        char
        for char in CURRENCY.sub("", trimmings)
        if unicodedata.category(char) not in ("Sc", "So", "Zs", "Mn", "Cf")
    )
    return {"": "+", "+": "+", "-": "-", "−": "-", "–": "-", "()": "-"}.get(rest)


def _why_not_an_amount(cell: str) -> Message:
    if not cell:
        return Message("The balance is missing. Fill it in, or delete the row.")
    if cell.lower().lstrip("+-") in ("inf", "infinity", "∞"):
        return Message("The balance {cell} is infinite. Give it a number.", cell=quoted(cell))
    return Message(
        "The balance {cell} is not a number of chips. Write it like 1500 or 250.5.",
        cell=quoted(cell),
    )


def _unwrapped(cell: str) -> str:
    """Without the marks that keep a spreadsheet's hands off a number, or make it a mention."""
    wrapped = WRAPPED.fullmatch(cell)
    return (wrapped[1] or wrapped[2] or wrapped[3] or "").strip() if wrapped else cell


def _digits(text: str) -> str:
    return text if text.isdecimal() else re.sub(r"\D", "", text)
