"""Reads a length of time, as people type it in any of the bot's languages."""

import re
from functools import cache

from babel.units import format_unit

from bot.text.names import LOCALES, folded

MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR
WEEK, MONTH, YEAR = 7 * DAY, 30 * DAY, 365 * DAY

_UNITS = {"minute": MINUTE, "hour": HOUR, "day": DAY, "week": WEEK}
# Their short forms clash: "m" is a month in English, and "J" a year in German but a day in French.
_IN_FULL_ONLY = {"month": MONTH, "year": YEAR}
_INFORMAL = {"mins": MINUTE, "hrs": HOUR, "mo": MONTH, "y": YEAR, "yr": YEAR}
_PART = re.compile(r"(\d{1,5}(?:[.,]\d\d?)?)(?!\d) ?([^\W\d]*)\.?,? ?(?:(?:and|und|et|e|y) )?")
_LEAD_IN = re.compile("^(in|en|em|dans|for|fur|por|pour) ?")


def read_length(typed: str, bare: int = 0) -> int | None:
    """Read a length in seconds, or None if it is unclear.

    A number with no unit is of minutes after hours, and of the unit `bare` if it stands alone.

    >>> [read_length(typed) // 60 for typed in ("2H", "1h 30", "1,5 Stunden", "1 day 5min")]
    [120, 90, 90, 1445]
    >>> read_length("10"), read_length("10", bare=MINUTE)
    (None, 600)
    """
    text = _LEAD_IN.sub("", folded(typed))
    parts = _PART.findall(text)
    units = [_unit(name) for _, name in parts]
    if parts and not parts[-1][1] and units[-2:-1] in ([], [HOUR]):
        units[-1] = MINUTE if units[:-1] else bare
    is_in_order = units == sorted(set(units), reverse=True)
    if not parts or _PART.sub("", text) or not all(units) or not is_in_order:
        return None
    numbers = [float(number.replace(",", ".")) for number, _ in parts]
    return round(sum(number * unit for number, unit in zip(numbers, units, strict=True)))


def _unit(name: str) -> int:
    """Give a unit's seconds, or 0 if no language has it. Each language is loaded only if needed."""
    found = (_units_in(locale).get(name) for locale in LOCALES if name)
    return _INFORMAL.get(name) or next(filter(None, found), 0)


@cache
def _units_in(locale: str) -> dict[str, int]:
    return {
        folded(format_unit(count, f"duration-{unit}", length, locale=locale)).strip("12 ."): seconds
        for unit, seconds in (_UNITS | _IN_FULL_ONLY).items()
        for length in (("long", "short", "narrow") if unit in _UNITS else ("long",))
        for count in (1, 2)
    }
