"""Time zones, as people type them."""

import re
import unicodedata
from difflib import get_close_matches
from functools import cache
from importlib.resources import files

from bot.engine import Refusal

_OFFSET = re.compile(r"(?:utc|gmt)? *([-+]) *(\d\d?)(?::?00)?", re.ASCII | re.IGNORECASE)
_REGIONS = ("Africa", "America", "Asia", "Atlantic", "Australia", "Europe", "Indian", "Pacific")
_COMMON = (
    "UTC",
    "America/Los_Angeles",
    "America/Chicago",
    "America/New_York",
    "America/Sao_Paulo",
    "Europe/London",
    "Europe/Berlin",
    "Asia/Kolkata",
    "Asia/Singapore",
    "Asia/Tokyo",
    "Australia/Sydney",
)


def read_zone(typed: str) -> str:
    """The zone's proper name, from that name, its city or a whole number of hours from UTC.

    >>> [read_zone(typed) for typed in ("europe/paris", "são paulo", "utc", "UTC+2")]
    ['Europe/Paris', 'America/Sao_Paulo', 'UTC', 'Etc/GMT-2']
    """
    if zone := _find(typed):
        return zone
    if close := get_close_matches(_folded(typed), _zones(), n=1, cutoff=0.8):
        raise Refusal(
            "I do not know that time zone. Did you mean `{zone}`?", zone=_zones()[close[0]]
        )
    raise Refusal(
        "I do not know that time zone. Type a large city that keeps your time, such as "
        "`Berlin` or `New York`, and pick it from the list."
    )


def suggest(typed: str) -> list[str]:
    """The zones that someone may be typing, likeliest first."""
    if not (part := _folded(typed)):
        return list(_COMMON)
    names = sorted((n for n in _zones() if part in n), key=lambda n: (not n.startswith(part), n))
    return list(dict.fromkeys(filter(None, [_find(typed), *(_zones()[n] for n in names)])))


def label(zone: str) -> str:
    """The database's names for fixed offsets have their signs reversed.

    >>> label("Etc/GMT-2"), label("America/New_York")
    ('UTC+2', 'America/New York')
    """
    if zone.startswith(("Etc/GMT+", "Etc/GMT-")):
        return f"UTC{-int(zone.removeprefix('Etc/GMT')):+}"
    return zone.replace("_", " ")


def _find(typed: str) -> str | None:
    if offset := _OFFSET.fullmatch(typed.strip()):
        hours = int("".join(offset.groups()))
        return _zones().get(f"etc/gmt{-hours:+}") if hours else "UTC"
    return _zones().get(_folded(typed))


@cache
def _zones() -> dict[str, str]:
    """Each zone, by its folded name and its city. The list is tzdata's, so every host agrees."""
    names = files("tzdata").joinpath("zones").read_text(encoding="ascii").split()
    names.remove("Factory")
    places = [name for name in sorted(names) if name.partition("/")[0] in _REGIONS]
    cities = {_folded(name.rpartition("/")[2]): name for name in places}
    return {_folded(name): name for name in names} | cities


def _folded(text: str) -> str:
    letters = (c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    return " ".join("".join(letters).casefold().replace("_", " ").split())
