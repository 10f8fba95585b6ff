"""One cell at a time: an id, an amount or a name, as people and spreadsheets write them."""

import re
from collections.abc import Sequence
from decimal import Decimal
from itertools import islice
from unicodedata import category

from bot.engine import CHIP, WALLET_LIMIT, Refusal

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

PLAIN = {
    point: re.compile(
        rf"\$?(\d{{1,13}}|[1-9]\d?\d?(?:[{mark}]\d{{3}}){{1,4}})(?:[{point}](\d\d?))? ?€?"
    )
    for point, mark in (".,", ",.")
}
THREE_PLACES = re.compile(r"[.,]\d{3}(?![\d.,])")
SIGNED = re.compile(r"\+?(?P<minus>[-−–]|\((?=.*\)))? *(?P<digits>.*?\d[.,]?) *\)?")
CURRENCY = re.compile(r"chips?|coins?|credits?|usd|eur|gbp|chf|kr\.?|zł|(?:r|us|ca?|au?)\$")
MARK = re.compile(r"[^\w.,]")
SYMBOLS = ("Sc", "So", "Zs", "Mn", "Cf")
"""Unicode's categories of currency signs, emojis and spaces."""
NUMBERS = {
    point: re.compile(
        rf"(?P<whole>\d*|[1-9]\d{{0,2}}(?P<mark>[{other}{SPACERS}])(?:\d{{2,3}}(?P=mark))*\d{{3}})"
        rf"(?:[{point}](?P<fraction>\d*))?(?:e(?P<power>[+-]?\d{{1,3}}))?"
    )
    for point, other in (".,", ",.")
}
"""What a number looks like, by its decimal mark."""


def quoted(cell: str, longest: int = 30) -> str:
    """A cell, short enough for a message."""
    return repr(cell if len(cell) <= longest else cell[: longest - 1] + "…")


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
        raise Refusal("The id is missing. Fill it in.")
    if ROUNDED_ID.fullmatch(text):
        raise rounded_id(text)
    raise Refusal("{text} is not a Discord id. Copy it from Discord.", text=quoted(text))


def rounded_id(cell: str) -> Refusal:
    return Refusal(
        "The id was rounded to {cell}. Export the ids as text.",
        cell=quoted(cell),
    )


def looks_like_id(cell: str) -> bool:
    """Whether a cell is an id, or was one before a spreadsheet rounded it."""
    text = _unwrapped(cell)
    return bool(SNOWFLAKE.fullmatch(text) or ROUNDED_ID.fullmatch(text))


def looks_like_amount(cell: str) -> bool:
    return bool(_readings(cell))


def decimal_mark(cells: Sequence[str], delimiter: str) -> str | None:
    """The decimal mark of a file, if an amount such as 1.500 needs it and it can be told.

    Three digits are thousands where the delimiter or the other amounts say so, and are decimals
    only where both do.

    >>> decimal_mark(["1.500", "250,5"], ","), decimal_mark(["1.500", "2.5"], ";")
    (',', None)
    """
    usual = "," if delimiter == ";" else "."
    before_three = {found[0][0] for cell in cells if (found := THREE_PLACES.search(cell))}
    marked = (_readings(cell) for cell in cells if before_three and ("." in cell or "," in cell))
    shown = {next(iter(readings)) for readings in islice(marked, 10_000) if len(readings) == 1}
    mark = next(iter(shown), usual)
    return mark if len(shown) < 2 and (mark not in before_three or shown == {usual}) else None


def read_balance(cells: Sequence[str], point: str | None, divisor: int) -> tuple[int, bool]:
    """The sum of some amounts, such as cash and bank, and whether it was rounded down.

    >>> read_balance(["-$500", "", "$2,000.25"], ".", 1), read_balance(["1.500,125 €"], ",", 1)
    ((150025, False), (150012, True))
    """
    if not (cells := [cell for cell in cells if cell]):
        raise Refusal("The balance is missing. Fill it in.")
    total = sum(_amount(cell, point) for cell in cells)
    if 0 <= total <= WALLET_LIMIT * divisor:
        return int(total // divisor), bool(total % divisor)
    written = " + ".join(map(quoted, cells))
    if total < 0:
        raise Refusal("The balance {written} is negative. Use 0 or more.", written=written)
    raise Refusal("The balance {written} is over {most:chips}.", written=written, most=WALLET_LIMIT)


def _amount(cell: str, point: str | None) -> int | Decimal:
    if point and (plain := PLAIN[point].fullmatch(cell)):  # most cells, and far quicker
        return int(_digits(plain[1]) + (plain[2] or "").ljust(2, "0"))
    if not (readings := _readings(cell)):
        raise Refusal("The balance {cell} is not a number like 1500 or 250.5.", cell=quoted(cell))
    numbers = {readings[point]} if point in readings else set(readings.values())
    if len(numbers) > 1:
        small, large = (f"{number.normalize():f}" for number in sorted(numbers))
        raise Refusal(
            "The balance {cell} could be {large} or {small}. Remove thousands separators.",
            cell=quoted(cell),
            large=large,
            small=small,
        )
    number = numbers.pop()
    if "E+" in cell and "E" in str(number):  # the digits stop short of the units
        raise Refusal(
            "The balance was shortened to {cell}. Format its column as numbers.",
            cell=quoted(cell),
        )
    return number * CHIP


def _readings(cell: str) -> dict[str, Decimal]:
    """What a cell comes to under each decimal mark with which it makes sense."""
    text = CURRENCY.sub(" ", _unwrapped(cell).lower()) if len(cell) <= LONGEST_NUMBER else ""
    text = MARK.sub(lambda c: " " if category(c[0]) in SYMBOLS else c[0], text).strip()
    if text == "-" != cell:  # Excel's "$ -"
        text = "0"
    if not (signed := SIGNED.fullmatch(text)):
        return {}
    sign = "-" if signed["minus"] else ""
    return {
        point: Decimal(f"{sign}0{_digits(n['whole'])}.{n['fraction'] or ''}e{n['power'] or 0}")
        for point, pattern in NUMBERS.items()
        if (n := pattern.fullmatch(signed["digits"]))
    }


def _unwrapped(cell: str) -> str:
    """Strip the marks that keep a spreadsheet's hands off a number, or make it a mention."""
    wrapped = WRAPPED.fullmatch(cell)
    return (wrapped[1] or wrapped[2] or wrapped[3] or "").strip() if wrapped else cell


def _digits(text: str) -> str:
    return text if text.isdecimal() else "".join(filter(str.isdecimal, text))
