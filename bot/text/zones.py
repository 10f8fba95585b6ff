"""Time zones, as people type them."""

import re
from collections.abc import Iterator
from datetime import datetime, timedelta
from difflib import get_close_matches
from functools import cache
from importlib.resources import files
from zoneinfo import ZoneInfo

from bot.engine import Refusal
from bot.text.names import LOCALES, folded

_OFFSET = re.compile(r"(?:utc|gmt)? ?([-+\N{MINUS SIGN}]) ?(\d\d?)(?::?([0-5]\d))?", re.ASCII)
_REGIONS = ("Africa", "America", "Asia", "Atlantic", "Australia", "Europe", "Indian", "Pacific")
_COMMON = (
    "UTC",
    *(f"America/{city}" for city in ("Los_Angeles", "Denver", "Chicago", "New_York", "Sao_Paulo")),
    *(f"Europe/{city}" for city in ("London", "Lisbon", "Berlin", "Athens", "Moscow")),
    *(f"Asia/{city}" for city in ("Kolkata", "Singapore", "Shanghai", "Tokyo", "Seoul")),
    "Australia/Sydney",
    "Pacific/Auckland",
)
"""An abbreviation such as CST stands for the first of these that uses it."""
_LARGE_CITIES = {
    "America/Los_Angeles": ("San Francisco", "Seattle"),
    "America/Chicago": ("Dallas", "Houston"),
    "America/New_York": ("Atlanta", "Boston", "Miami", "Philadelphia"),
    "America/Sao_Paulo": ("Brasília", "Rio de Janeiro"),
    "Europe/Berlin": ("Frankfurt", "Hamburg", "Köln", "München", "Munich"),
    "Europe/Madrid": ("Barcelona",),
    "Asia/Kolkata": ("Bangalore", "Bengaluru", "Chennai", "Delhi", "Mumbai", "New Delhi"),
    "Asia/Shanghai": ("Beijing", "Peking", "Shenzhen"),
}
"""Babel and tzdata name only one city in each zone."""


def read_zone(typed: str) -> str:
    """The zone's proper name, from that name, a place, an abbreviation or an offset from UTC.

    >>> [read_zone(typed) for typed in ("são paulo", "EST", "utc", "UTC+2")]
    ['America/Sao_Paulo', 'America/New_York', 'UTC', 'Etc/GMT-2']
    """
    if zone := _find(typed):
        return zone
    if close := get_close_matches(folded(typed), _zones(), n=1, cutoff=0.8):
        raise Refusal("Unknown time zone. Did you mean `{zone}`?", zone=_zones()[close[0]])
    raise Refusal("Unknown time zone. Try a large city near you, such as `Berlin`.")


def suggest(typed: str) -> list[str]:
    """The zones that someone may be typing, likeliest first."""
    if not (part := folded(typed)):
        return list(_COMMON)
    names = sorted((n for n in _zones() if part in n), key=lambda n: (not n.startswith(part), n))
    return list(dict.fromkeys(filter(None, [_find(typed), *(_zones()[n] for n in names)])))


def label(zone: str) -> str:
    """A zone's name for people. The database's names for fixed offsets have their signs reversed.

    >>> label("Etc/GMT-2"), label("America/New_York")
    ('UTC+2', 'America/New York')
    """
    if zone.startswith(("Etc/GMT+", "Etc/GMT-")):
        return f"UTC{-int(zone.removeprefix('Etc/GMT')):+}"
    return zone.replace("_", " ")


def _find(typed: str) -> str | None:
    name = folded(typed)
    if found := _OFFSET.fullmatch(name):
        sign = 1 if found[1] == "+" else -1
        return _at_offset(sign * int(found[2]), sign * int(found[3] or 0))
    return _zones().get(name) or next(filter(None, (_in(each).get(name) for each in LOCALES)), None)


def _at_offset(hours: int, minutes: int) -> str | None:
    """An offset's zone. If it is not whole hours, that is a place on that time all year."""
    if not minutes:
        return _zones().get(f"etc/gmt{-hours:+}") if hours else "UTC"
    wanted = {timedelta(hours=hours, minutes=minutes)}
    return next((zone for zone in (*_COMMON, *_places()) if _offsets(zone) == wanted), None)


@cache
def _zones() -> dict[str, str]:
    """Each zone, by its folded name, its cities and its abbreviations."""
    names = {zone: zone for zone in _all()}
    names |= {zone.rpartition("/")[2]: zone for zone in _places()}
    names |= {city: zone for zone, cities in _LARGE_CITIES.items() for city in cities}
    names |= {time.tzname() or "": zone for zone in _COMMON[::-1] for time in _seasons(zone)}
    return {folded(name): zone for name, zone in (names | {"GMT": "GMT"}).items() if name}


@cache
def _in(language: str) -> dict[str, str]:
    """Each zone, by what one language calls it. Babel's data is large, so it is loaded late."""
    return {folded(name): zone for name, zone in reversed(list(_names_in(language)))}


def _names_in(language: str) -> Iterator[tuple[str, str]]:
    from babel import Locale
    from babel.core import get_global

    locale = Locale(language)
    for zone in _COMMON:
        for names in locale.meta_zones.get(get_global("meta_zones").get(zone), {}).values():
            yield from ((name, zone) for name in names.values())
    for zone, names in locale.time_zones.items():
        if "city" in names and zone in _places():
            yield names["city"], zone
    for country, zones in get_global("territory_zones").items():
        zones = sorted(zone for zone in zones if zone in _places())
        if country in locale.territories and len(set(map(_offsets, zones))) == 1:
            yield locale.territories[country], zones[0]


def _seasons(zone: str) -> list[datetime]:
    """A moment of this year's winter and one of its summer."""
    now = datetime.now(ZoneInfo(zone))
    return [now.replace(month=month, day=15) for month in (1, 7)]


def _offsets(zone: str) -> frozenset[timedelta | None]:
    return frozenset(time.utcoffset() for time in _seasons(zone))


@cache
def _places() -> list[str]:
    return [zone for zone in _all() if zone.partition("/")[0] in _REGIONS]


def _all() -> list[str]:
    """Every zone's name, from tzdata, so that all hosts agree."""
    names = files("tzdata").joinpath("zones").read_text(encoding="ascii").split()
    return sorted(set(names) - {"Factory"})
