"""A tournament that repeats: when each one starts, and its SQL. A channel has one at most."""

from datetime import datetime, timedelta
from typing import NamedTuple
from zoneinfo import ZoneInfo

from bot.casino import outbox
from bot.casino.days import DAY
from bot.casino.outbox import Intent
from bot.db import Database, Statement
from bot.engine import Message
from cogs.tournament.rules import Terms

REPEATS = {"daily": 1, "weekly": 7}
LONGEST_LOBBY = 3600
LATE_LOBBY = 10 * 60
"""How long a lobby stays open if an outage has eaten up its time."""
LIST, UNLIST, NOTICE = "list-event", "unlist-event", "series-notice"
"""Kinds of intent. These are stored, so they never change."""

_THIS = "guild = :guild AND channel = :channel AND first_at = :first_at"


class Series(NamedTuple):
    guild: int
    channel: int
    parent: int
    host: int
    rounds: int
    buy_in: int
    prize: int
    role: int
    every: int
    """In days."""
    first_at: int
    wait: int
    next_at: int
    """The first start whose lobby has not been opened."""
    contest: int
    """The last one that it opened."""
    listed_at: int = 0
    event: int = 0

    @property
    def opens_at(self) -> int:
        """When the next lobby is due."""
        return self.next_at - self.wait

    def start_after(self, start: int, zone: str) -> int:
        """Find the next start: the first one's time of day, in the server's present zone."""
        first = datetime.fromtimestamp(self.first_at, ZoneInfo(zone))
        passed = round((start - self.first_at) / (self.every * DAY))
        return int((first + timedelta(days=(passed + 1) * self.every)).timestamp())

    def due_start(self, now: float, zone: str) -> int:
        """Find the latest start whose lobby should have opened. Any before it are dropped."""
        start = self.next_at
        while (following := self.start_after(start, zone)) - self.wait <= now:
            start = following
        return start

    def terms(self, start: int, now: float) -> Terms:
        least = min(self.wait, LATE_LOBBY)
        starts_at = start if start - now >= least / 2 else int(now) + least
        return Terms(
            self.host, starts_at, self.rounds, self.buy_in, self.prize, self.role, capped=False
        )


def beginning(series: Series) -> Statement:
    return Statement(
        f"INSERT INTO series VALUES (:{', :'.join(Series._fields)})"
        " ON CONFLICT DO NOTHING RETURNING guild",
        series._asdict(),
        or_refuse=Message(
            "A tournament repeats here already. Use `/tournament cancel` or another channel."
        ),
    )


def moving_on(series: Series, next_at: int, contest: int) -> Statement:
    """Set the next start, only from the state that was read, so that each lobby opens once."""
    return Statement(
        f"UPDATE series SET next_at = :later, contest = :opened"
        f" WHERE {_THIS} AND next_at = :next_at RETURNING guild",
        series._asdict() | {"later": next_at, "opened": contest},
        or_refuse=Message("That has been done already, so nothing was changed."),
    )


def listing(series: Series, start: int, event: int) -> Statement:
    sql = f"UPDATE series SET listed_at = :start, event = :event WHERE {_THIS} RETURNING guild"
    return Statement(sql, series._asdict() | {"start": start, "event": event})


def queuing_event(series: Series, start: int) -> list[Statement]:
    """Queue the listing of a start among the server's events."""
    intent = Intent(series.guild, LIST, series.channel, str(start), f"event {series.channel}")
    return [outbox.adding(intent), listing(series, start, 0)]


def unlisting(series: Series) -> list[Statement]:
    """Queue the deletion of a series' event, if it has one."""
    intent = Intent(series.guild, UNLIST, series.event, "", UNLIST)
    return [outbox.adding(intent)] if series.event else []


def telling(series: Series, notice: str) -> Statement:
    """Queue one of the view's notices, about the series' next start."""
    detail = f"{notice} {series.next_at}"
    return outbox.adding(Intent(series.guild, NOTICE, series.channel, detail, str(series.channel)))


def ending(series: Series) -> list[Statement]:
    return [Statement(f"DELETE FROM series WHERE {_THIS}", series._asdict()), *unlisting(series)]


def skipping_to(series: Series, next_at: int) -> list[Statement]:
    """Drop the starts before this one, and any server event that lists one of them."""
    statements = [moving_on(series, next_at, series.contest)]
    if series.listed_at < next_at:  # the next run lists this one
        statements += [listing(series, 0, 0), *unlisting(series)]
    return statements


async def due(db: Database, now: float) -> list[Series]:
    """List those with a lobby to open or an event to list."""
    return await _where(db, "next_at - wait <= :now OR listed_at <= :now", now=int(now))


async def in_server(db: Database, guild: int) -> list[Series]:
    return await _where(db, "guild = :guild", guild=guild)


async def in_channel(db: Database, guild: int, channel: int) -> Series | None:
    found = await _where(db, "guild = :guild AND channel = :channel", guild=guild, channel=channel)
    return found[0] if found else None


async def _where(db: Database, test: str, **params: int) -> list[Series]:
    return [Series(*row) for row in await db.read(f"SELECT * FROM series WHERE {test}", **params)]
