"""Each player's running totals for the day, the week, the month and the season."""

from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from bot.casino import days
from bot.engine import Outcome
from bot.rounds.record import Record
from bot.store import slices
from bot.store.database import Database
from bot.store.driver import Statement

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


_ROWS = ", ".join(
    f"({span.value}, :{span.name.lower()}, :guild, :season, :player, :net, :gain, :hands, :wins,"
    " :blackjacks, :won, 1, :pushes, :wagered, :won)"
    for span in Span
)
_STREAK = "(tallies.streak * :unbeaten + :won)"  # a push neither adds to a streak nor ends it
_COUNT = f"""
    INSERT INTO tallies (span, since, guild, season, player, profit, biggest_win, hands, wins,
        blackjacks, longest_streak, rounds, pushes, wagered, streak)
    VALUES {_ROWS}
    ON CONFLICT (span, since, guild, season, player) DO UPDATE SET
        profit = tallies.profit + :net,
        biggest_win = CASE WHEN :gain > tallies.biggest_win THEN :gain ELSE tallies.biggest_win END,
        hands = tallies.hands + :hands,
        wins = tallies.wins + :wins,
        blackjacks = tallies.blackjacks + :blackjacks,
        longest_streak = CASE WHEN {_STREAK} > tallies.longest_streak
            THEN {_STREAK} ELSE tallies.longest_streak END,
        rounds = tallies.rounds + 1,
        pushes = tallies.pushes + :pushes,
        wagered = tallies.wagered + :wagered,
        streak = {_STREAK}
"""


def count(record: Record, player: int, zone: str = "UTC") -> Statement:
    boxes = record.boxes_of(player).values()
    hands = [hand for box in boxes for hand in box.hands]
    net = record.net_of(player)
    return Statement(
        _COUNT,
        {
            **first_days(days.today(record.at, zone)),
            "guild": record.guild,
            "season": record.season,
            "player": player,
            "net": net,
            "gain": max(net, 0),
            "hands": len(hands),
            "wins": sum(hand.net > 0 for hand in hands),
            "pushes": sum(hand.outcome is Outcome.PUSH for hand in hands),
            "blackjacks": sum(box.has_blackjack for box in boxes),
            "wagered": sum(box.stake for box in boxes),
            "won": int(net > 0),
            "unbeaten": int(net >= 0),
        },
        about=[player],
    )


async def of_season(db: Database, guild: int, season: int, player: int) -> Tally:
    rows = await db.read(
        f"""
        SELECT {", ".join(Tally._fields)} FROM tallies
        WHERE span = 0 AND since = 0 AND guild = :guild AND season = :season AND player = :player
        """,
        guild=guild,
        season=season,
        player=player,
    )
    return Tally(*rows[0]) if rows else Tally()


async def prune(db: Database, now: float) -> None:
    """Drop the days, weeks and months that have passed, a little at a time."""
    key, passed = "span, since, guild, season, player", "span = :span AND since < :since"
    for span in (Span.DAY, Span.WEEK, Span.MONTH):
        oldest = min(kept(span, now))
        await slices.repeat(
            db, slices.deleting("tallies", key, passed, span=span.value, since=oldest)
        )
