"""Each player's running totals for the day, the week, the month and the season."""

from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from bot.casino import days
from bot.db import Database, slices

_FIRST_ZONE, _LAST_ZONE = "Etc/GMT-14", "Etc/GMT+12"


class Span(IntEnum):
    ALL = 0
    DAY = 1
    WEEK = 2
    MONTH = 3


class Tally(NamedTuple):
    profit: int = 0
    biggest_win: int = 0
    hands: int = 0
    wins: int = 0
    blackjacks: int = 0
    longest_streak: int = 0
    rounds: int = 0
    pushes: int = 0
    wagered: int = 0
    decisions: int = 0
    correct: int = 0
    edge_cost: float = 0
    mistake_cost: float = 0


@lru_cache(maxsize=16)
def first_days(day: int) -> dict[str, int]:
    """The day that each span began, with weeks from Monday, as SQL parameters."""
    return {"all": 0, "day": day, "week": days.monday(day), "month": days.first_of_month(day)}


def since(span: Span, now: float, zone: str = "UTC") -> int:
    return first_days(days.today(now, zone))[span.name.lower()]


def kept(span: Span, now: float) -> set[int]:
    """The periods that are running in some zone. A week stays for one more, for its recap."""
    oldest = days.today(now, _LAST_ZONE) - (days.WEEK if span is Span.WEEK else 0)
    newest = days.today(now, _FIRST_ZONE)
    return {first_days(day)[span.name.lower()] for day in range(oldest, newest + 1)}


async def of_season(db: Database, guild: int, season: int, player: int) -> Tally:
    sql = f"""
        SELECT {", ".join(Tally._fields)} FROM tallies
        WHERE span = 0 AND since = 0 AND guild = :guild AND season = :season AND player = :player
    """
    rows = await db.read(sql, guild=guild, season=season, player=player)
    return Tally(*rows[0]) if rows else Tally()


async def prune(db: Database, now: float) -> None:
    """Drop the days, weeks and months that have passed, a little at a time."""
    key, passed = "span, since, guild, season, player", "span = :span AND since < :since"
    for span in (Span.DAY, Span.WEEK, Span.MONTH):
        oldest = min(kept(span, now))
        await slices.repeat(
            db, slices.deleting("tallies", key, passed, span=span.value, since=oldest)
        )
