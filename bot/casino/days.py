"""Calendar days in a time zone, numbered from 1 January 1970."""

from datetime import date, datetime, time, timedelta
from typing import NamedTuple
from zoneinfo import ZoneInfo

DAY = 24 * 3600
WEEK = 7
_FIRST = date(1970, 1, 1)


def today(now: float, zone: str = "UTC") -> int:
    if zone == "UTC":
        return int(now) // DAY
    return (datetime.fromtimestamp(int(now), ZoneInfo(zone)).date() - _FIRST).days


def midnight(now: float, zone: str = "UTC") -> int:
    """Give the time at which today began."""
    return start_of(today(now, zone), zone)


def next_day(now: float, zone: str = "UTC") -> int:
    """Give the time at which the next day begins."""
    return start_of(today(now, zone) + 1, zone)


def start_of(day: int, zone: str) -> int:
    return int(datetime.combine(date_of(day), time(), ZoneInfo(zone)).timestamp())


def date_of(day: int) -> date:
    return _FIRST + timedelta(day)


def monday(day: int) -> int:
    """Give the day on which this one's week began."""
    return day - date_of(day).weekday()


def first_of_month(day: int) -> int:
    return day - date_of(day).day + 1


def next_month(day: int) -> int:
    return first_of_month(first_of_month(day) + 31)


class Day(NamedTuple):
    """A day of dailies and gift caps. Each one's number is one more than the last's."""

    number: int
    began: int
    ends: int


class LongDay(NamedTuple):
    """The day on which a server last changed its zone.

    It runs on to a midnight of the new zone and is never cut short, so no change brings a daily
    sooner. The numbers carry on from it, whatever the date, so no streak misses a day.
    """

    number: int
    began: int
    ends: int
    was_to_end: int
    """Before any change, so that changing straight back undoes it all."""


def day_at(now: float, zone: str, long_day: LongDay | None) -> Day:
    number = today(now, zone)
    if long_day:
        if now < long_day.ends:
            return Day(long_day.number, long_day.began, long_day.ends)
        number += long_day.number + 1 - today(long_day.ends, zone)
    return Day(number, midnight(now, zone), next_day(now, zone))


def lengthened(now: float, old_zone: str, new_zone: str, last: LongDay | None) -> LongDay:
    """Work out what becomes of today when the zone changes."""
    day = day_at(now, old_zone, last)
    was_to_end = last.was_to_end if last and now < last.ends else day.ends
    ends = next_day(max(was_to_end - 1, now), new_zone)
    return LongDay(day.number, day.began, ends, was_to_end)
