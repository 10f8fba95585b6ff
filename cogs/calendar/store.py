"""The agenda of what the bot is to do in each server, and the sums for a week's recap.

The agenda changes in the same transaction as the settings or the season, so they stay in step.
"""

from collections.abc import Iterator
from enum import StrEnum
from typing import NamedTuple

from bot.casino import Casino, breaks, days, outbox
from bot.casino.casinos import Casinos
from bot.casino.log import Actor
from bot.casino.outbox import Intent
from bot.casino.resets import Reset
from bot.casino.tallies import Span
from bot.db import Database, Statement
from bot.engine import Message
from bot.personal import Per, Stored
from cogs.leaderboard.boards import skill_score

TABLES = (Stored("agenda", per=Per.NOBODY),)

WINNERS, RECAP = "season-winners", "recap"
"""Kinds of intent, whose key is the season or the week's Monday."""


class Chore(StrEnum):
    """Something that falls due on a day. The values are stored, so they never change."""

    END_SEASON = "end-season"
    RECAP = "recap"


class Item(NamedTuple):
    guild: int
    chore: str
    season: int
    day: int


class Leader(NamedTuple):
    player: int
    user_id: int
    name: str
    score: int
    right: int
    made: int
    """Their moves without a hint, of which `right` were the best."""


class Recap(NamedTuple):
    monday: int
    players: int
    hands: int
    skill: list[Leader]
    profit: list[Leader]
    biggest_win: list[Leader]
    blackjacks: list[Leader]


async def servers_near_due(db: Database, now: float) -> list[int]:
    """List the servers that may have something due. A zone can be a day ahead of UTC."""
    sql = "SELECT DISTINCT guild FROM agenda WHERE day <= :day"
    return [guild for (guild,) in await db.read(sql, day=days.today(now) + 1)]


async def agenda(db: Database, guild: int) -> list[Item]:
    sql = "SELECT guild, chore, season, day FROM agenda WHERE guild = :guild ORDER BY chore, season"
    return [Item(*row) for row in await db.read(sql, guild=guild)]


async def next_reset(db: Database, guild: int, casino: Casino, now: float) -> int:
    """Find when monthly seasons next reset the wallets, or would if they were turned on now."""
    due = [item.day for item in await agenda(db, guild) if item.chore == Chore.END_SEASON]
    day = due[0] if due else _first_end(days.today(now, casino.timezone))
    return days.start_of(day, casino.timezone)


def _first_end(today: int) -> int:
    return days.next_month(today + 1)  # with a day's notice


async def queue_recap(db: Database, guild: int, today: int) -> None:
    """Queue last week's recap, and put the next one on the agenda."""
    monday = days.monday(today)
    sql = f"UPDATE agenda SET day = :day WHERE guild = :guild AND chore = '{Chore.RECAP}'"
    again = Statement(sql, {"guild": guild, "day": monday + days.WEEK})
    await db.write(again, _announcing(guild, RECAP, monday - days.WEEK))


def follow(casinos: Casinos) -> None:
    """Have the agenda change along with the settings and the seasons."""
    casinos.on_change.append(_after_change)
    casinos.on_season_end.append(_after_season)


def _after_change(actor: Actor, old: Casino, new: Casino) -> Iterator[Statement]:
    guild, today = actor.guild, days.today(actor.at, new.timezone)
    if new.announcements and not old.announcements:
        yield _add(guild, Chore.RECAP, days.monday(today) + days.WEEK)
    if old.announcements and not new.announcements:
        yield _drop(guild, Chore.RECAP)
    if new.monthly_seasons and not old.monthly_seasons:
        yield _add(guild, Chore.END_SEASON, _first_end(today))
    if old.monthly_seasons and not new.monthly_seasons:
        yield _drop(guild, Chore.END_SEASON)
    if new.timezone != old.timezone:
        yield Statement(
            f"""
            SELECT 1 WHERE NOT EXISTS (
                SELECT 1 FROM agenda
                WHERE guild = :guild AND chore = '{Chore.END_SEASON}' AND day <= :today
            )
            """,
            {"guild": guild, "today": today},
            or_refuse=Message(
                "The month is over in that time zone, so the season would end at once. "
                "Try again after this season."
            ),
        )


def _after_season(reset: Reset, casino: Casino) -> Iterator[Statement]:
    """Queue a season's winners. One ended by an owner as the month turns is that month's."""
    guild, today = reset.guild, days.today(reset.at, casino.timezone)
    yield Statement(
        f"UPDATE agenda SET day = :next WHERE guild = :guild AND chore = '{Chore.END_SEASON}'"
        " AND day <= :today",
        {"guild": guild, "today": today, "next": days.next_month(today)},
    )
    if casino.announcements:
        yield _announcing(guild, WINNERS, reset.season)


async def of_week(db: Database, guild: int, monday: int) -> Recap:
    """Add up a server's week. A season may have ended in the middle of it."""
    week = f"span = {Span.WEEK.value} AND since = :monday AND tallies.guild = :guild"
    right, made = "CAST(SUM(unhinted_correct) AS BIGINT)", "CAST(SUM(unhinted) AS BIGINT)"

    async def leaders(score: str, limit: int) -> list[Leader]:
        sql = f"""
            SELECT id, user_id, name, CAST({score} AS BIGINT), {right}, {made}
            FROM tallies JOIN players ON id = player WHERE {week} AND present = 1
                AND id NOT IN ({breaks.BARRED})
            GROUP BY id, user_id, name HAVING {score} > 0 ORDER BY 4 DESC, id LIMIT :limit
        """
        rows = await db.report(sql, guild=guild, monday=monday, limit=limit)
        return [Leader(*row) for row in rows]

    sql = f"SELECT COUNT(DISTINCT player), COALESCE(SUM(hands), 0) FROM tallies WHERE {week}"
    [(players, hands)] = await db.report(sql, guild=guild, monday=monday)
    return Recap(
        monday,
        players,
        int(hands),
        await leaders(skill_score(right, made), 3),
        await leaders("SUM(profit)", 1),
        await leaders("MAX(biggest_win)", 1),
        await leaders("SUM(blackjacks)", 1),
    )


def _announcing(guild: int, kind: str, key: int) -> Statement:
    return outbox.adding(Intent(guild, kind, key, "", destination="announcements"))


def _add(guild: int, chore: Chore, day: int) -> Statement:
    sql = """
        INSERT INTO agenda VALUES (:guild, :chore, :season, :day)
        ON CONFLICT (guild, chore, season) DO UPDATE SET day = :day
    """
    return Statement(sql, Item(guild, chore.value, 0, day)._asdict())


def _drop(guild: int, chore: Chore) -> Statement:
    sql = "DELETE FROM agenda WHERE guild = :guild AND chore = :chore"
    return Statement(sql, {"guild": guild, "chore": chore.value})
