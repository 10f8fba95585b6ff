"""What the bot is to do for each server, and on which day.

It changes in the same transaction as the settings or the season, so it cannot fall out of step.
"""

from collections.abc import Iterator
from enum import StrEnum
from typing import NamedTuple

from bot.casino import Casino, days
from bot.engine import Message
from bot.store.database import Database
from bot.store.driver import Statement
from bot.store.owners import Deed


class Chore(StrEnum):
    """These are stored, so they never change."""

    END_SEASON = "end-season"
    NAME_WINNERS = "name-winners"
    RECAP = "recap"


class Item(NamedTuple):
    guild: int
    chore: str
    season: int
    day: int


async def servers_near_due(db: Database, now: float) -> list[int]:
    """The servers that may have something due. A zone can be a day ahead of UTC."""
    sql = "SELECT DISTINCT guild FROM agenda WHERE day <= :day"
    return [guild for (guild,) in await db.read(sql, day=days.today(now) + 1)]


async def of(db: Database, guild: int) -> list[Item]:
    sql = "SELECT guild, chore, season, day FROM agenda WHERE guild = :guild ORDER BY chore, season"
    return [Item(*row) for row in await db.read(sql, guild=guild)]


async def tick_off(db: Database, item: Item, again: int | None = None) -> None:
    """`again` is the day on which it is next due."""
    change = "UPDATE agenda SET day = :again" if again else "DELETE FROM agenda"
    this = "guild = :guild AND chore = :chore AND season = :season AND day = :day"
    await db.write(Statement(f"{change} WHERE {this}", item._asdict() | {"again": again}))


def following(deed: Deed, old: Casino, new: Casino) -> Iterator[Statement]:
    """What a change of settings does to the agenda."""
    guild, today = deed.guild, days.today(deed.at, new.timezone)
    if new.announcements and not old.announcements:
        yield _add(guild, Chore.RECAP, days.monday(today) + days.WEEK)
    if old.announcements and not new.announcements:
        yield _drop(guild, Chore.RECAP)
        yield _drop(guild, Chore.NAME_WINNERS)
    if new.monthly_seasons and not old.monthly_seasons:
        yield _add(guild, Chore.END_SEASON, days.next_month(today + 1))  # with a day's notice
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
                "The month has turned in that time zone, so the season would end at once. "
                "Nothing was changed. Try again once the season has ended here."
            ),
        )


def after_season(guild: int, at: int, casino: Casino, season: int) -> Iterator[Statement]:
    """An owner who ends a season just as the month turns has ended that month's."""
    today = days.today(at, casino.timezone)
    yield Statement(
        f"UPDATE agenda SET day = :next WHERE guild = :guild AND chore = '{Chore.END_SEASON}'"
        " AND day <= :today",
        {"guild": guild, "today": today, "next": days.next_month(today)},
    )
    if casino.announcements:
        yield _add(guild, Chore.NAME_WINNERS, day=0, season=season)


def _add(guild: int, chore: Chore, day: int, season: int = 0) -> Statement:
    sql = """
        INSERT INTO agenda VALUES (:guild, :chore, :season, :day)
        ON CONFLICT (guild, chore, season) DO UPDATE SET day = :day
    """
    return Statement(sql, Item(guild, chore.value, season, day)._asdict())


def _drop(guild: int, chore: Chore) -> Statement:
    sql = "DELETE FROM agenda WHERE guild = :guild AND chore = :chore"
    return Statement(sql, {"guild": guild, "chore": chore.value})
