"""Experience and badges, which outlast seasons."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from bot.casino import Casino, days
from bot.casino.progress import DAILY_CAP, Badge
from bot.store.database import Database
from bot.store.driver import Statement

STILL_A_PERSON = "EXISTS (SELECT 1 FROM players WHERE id = :player AND user_id IS NOT NULL)"

# A round that is graded late counts against the newer day, so going back never renews the cap.
_EARNED = "CASE WHEN excluded.day > progress.day THEN 0 ELSE progress.earned END"
_GAIN = f"""CASE WHEN {_EARNED} + excluded.earned > {DAILY_CAP}
    THEN {DAILY_CAP} - {_EARNED} ELSE excluded.earned END"""
_EARN = f"""
    INSERT INTO progress SELECT :player, :points, :day, :points WHERE {STILL_A_PERSON}
    ON CONFLICT (player) DO UPDATE SET
        experience = progress.experience + {_GAIN},
        earned = {_EARNED} + {_GAIN},
        day = CASE WHEN excluded.day > progress.day THEN excluded.day ELSE progress.day END
"""
_AWARD = f"""
    INSERT INTO badges SELECT :player, :badge, :at WHERE {STILL_A_PERSON}
    ON CONFLICT (player, badge) DO NOTHING
"""


class Progress(NamedTuple):
    experience: int
    earned_today: int
    badges: dict[Badge, int]
    """When each was won, oldest first."""


def earning(casino: Casino, player_id: int, good_decisions: int, now: float) -> list[Statement]:
    """Experience, up to the day's cap. Put it in a transaction that can happen only once."""
    if good_decisions <= 0:
        return []
    return [earning_all({(days.today(now, casino.timezone), player_id): good_decisions})]


def earning_all(good_decisions: Mapping[tuple[int, int], int]) -> Statement:
    """The same for many, by calendar day and player."""
    return Statement(
        _EARN,
        [
            {"player": player, "day": day, "points": min(count, DAILY_CAP)}
            for (day, player), count in sorted(good_decisions.items())
            if count > 0
        ],
    )


def awarding(player_id: int, badge: Badge, now: float) -> Statement:
    """A badge, unless they have it."""
    return awarding_all([(player_id, badge, now)])


def awarding_all(won: Iterable[tuple[int, Badge, float]]) -> Statement:
    return Statement(
        _AWARD,
        [{"player": player, "badge": badge.value, "at": int(at)} for player, badge, at in won],
    )


async def stored(db: Database, player_id: int) -> tuple[int, int, int]:
    """Their experience, the last day on which they earned any, and how much that was."""
    sql = "SELECT experience, day, earned FROM progress WHERE player = :player"
    [(experience, day, earned)] = await db.read(sql, player=player_id) or [(0, 0, 0)]
    return experience, day, earned


async def badges_of(db: Database, player_id: int) -> dict[Badge, int]:
    sql = "SELECT badge, at FROM badges WHERE player = :player ORDER BY at, badge"
    return {Badge(badge): at for badge, at in await db.read(sql, player=player_id)}


async def read(db: Database, casino: Casino, player_id: int, now: float) -> Progress:
    experience, day, earned = await stored(db, player_id)
    is_today = day >= days.today(now, casino.timezone)
    return Progress(experience, earned if is_today else 0, await badges_of(db, player_id))
