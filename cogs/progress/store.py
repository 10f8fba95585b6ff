"""Experience and badges, which outlast seasons."""

from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

from bot.casino import Casino, days
from bot.db import Database, Params, Statement
from bot.personal import BOOKKEEPING, Field, Stored, as_stored
from cogs.progress.rules import DAILY_CAP, Badge, level_of

_LEVELS = {
    "experience": Field("experience"),
    "last_earned.day": Field("day"),
    "last_earned.experience": Field("earned"),
}
_TOLD = {"told": BOOKKEEPING}
TABLES = (
    Stored("progress", "progress", _LEVELS, is_one_row=True, otherwise=(0, 0, 0), left_out=_TOLD),
    Stored(
        "badges", "progress.badges", as_stored("badge", "at"), order="at, badge", left_out=_TOLD
    ),
)
STILL_A_PERSON = "EXISTS (SELECT 1 FROM players WHERE id = :player AND user_id IS NOT NULL)"

# A round that is graded late counts against the newer day, so going back never renews the cap.
_EARNED = "CASE WHEN excluded.day > progress.day THEN 0 ELSE progress.earned END"
_GAIN = f"""CASE WHEN {_EARNED} + excluded.earned > {DAILY_CAP}
    THEN {DAILY_CAP} - {_EARNED} ELSE excluded.earned END"""
_EARN = f"""
    INSERT INTO progress (player, experience, day, earned)
    SELECT :player, :points, :day, :points WHERE {STILL_A_PERSON}
    ON CONFLICT (player) DO UPDATE SET
        experience = progress.experience + {_GAIN},
        earned = {_EARNED} + {_GAIN},
        day = CASE WHEN excluded.day > progress.day THEN excluded.day ELSE progress.day END
"""
_AWARD = f"""
    INSERT INTO badges (player, badge, at) SELECT :player, :badge, :at WHERE {STILL_A_PERSON}
    ON CONFLICT (player, badge) DO NOTHING
"""


class Progress(NamedTuple):
    experience: int
    earned_today: int
    badges: dict[Badge, int]
    """When each was won, oldest first."""


class News(NamedTuple):
    """What a player has earned and not been told."""

    player: int
    experience: int
    is_new_level: bool
    badges: list[Badge]


def earning(casino: Casino, player_id: int, good_decisions: int, now: float) -> list[Statement]:
    """Add experience, up to the day's cap. Use it in a transaction that happens only once."""
    if good_decisions <= 0:
        return []
    return [earning_all({(days.today(now, casino.timezone), player_id): good_decisions})]


def earning_all(good_decisions: Mapping[tuple[int, int], int]) -> Statement:
    """Add experience for many, by calendar day and player."""
    rows: list[Params] = [
        {"player": player, "day": day, "points": min(count, DAILY_CAP)}
        for (day, player), count in sorted(good_decisions.items())
        if count > 0
    ]
    return Statement(_EARN, rows)


def awarding(player_id: int, badge: Badge, now: float) -> Statement:
    """Award a badge, unless the player has it."""
    return awarding_all([(player_id, badge, now)])


def awarding_all(won: Iterable[tuple[int, Badge, float]]) -> Statement:
    rows: list[Params] = [
        {"player": player, "badge": badge.value, "at": int(at)} for player, badge, at in won
    ]
    return Statement(_AWARD, rows)


async def untold(db: Database, players: Collection[int]) -> list[News]:
    sql = f"""
        SELECT progress.player, experience, progress.told, badge FROM progress
        LEFT JOIN badges ON badges.player = progress.player AND badges.told = 0
        WHERE progress.player IN ({", ".join(f"{player:d}" for player in players)})
        ORDER BY at, badge
    """
    found: dict[int, News] = {}
    for player, experience, told, badge in await db.read(sql):
        is_new_level = level_of(experience).number > level_of(told).number
        news = found.setdefault(player, News(player, experience, is_new_level, []))
        if badge:
            news.badges.append(Badge(badge))
    return [news for news in found.values() if news.is_new_level or news.badges]


def telling(told: Collection[News]) -> list[Statement]:
    levels: list[Params] = [{"player": news.player, "told": news.experience} for news in told]
    badges: list[Params] = [
        {"player": news.player, "badge": badge.value} for news in told for badge in news.badges
    ]
    return [
        Statement("UPDATE progress SET told = :told WHERE player = :player", levels),
        Statement("UPDATE badges SET told = 1 WHERE player = :player AND badge = :badge", badges),
    ]


async def read(db: Database, casino: Casino, player: int, now: float) -> Progress:
    sql = "SELECT experience, day, earned FROM progress WHERE player = :player"
    [(experience, day, earned)] = await db.read(sql, player=player) or [(0, 0, 0)]
    sql = "SELECT badge, at FROM badges WHERE player = :player ORDER BY at, badge"
    badges = {Badge(badge): at for badge, at in await db.read(sql, player=player)}
    return Progress(experience, earned if day >= days.today(now, casino.timezone) else 0, badges)
