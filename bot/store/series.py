"""Tournaments that repeat. A channel has one series at most."""

from bot.casino.series import Series
from bot.engine import Message
from bot.store.database import Database
from bot.store.driver import Statement

_THIS = "guild = :guild AND channel = :channel AND first_at = :first_at"


def beginning(series: Series) -> Statement:
    return Statement(
        f"INSERT INTO series VALUES (:{', :'.join(Series._fields)})"
        " ON CONFLICT DO NOTHING RETURNING guild",
        series._asdict(),
        or_refuse=Message(
            "A tournament repeats in this channel already. End it with `/tournament cancel`, "
            "or use another channel."
        ),
    )


def moving_on(series: Series, next_at: int, contest: int) -> Statement:
    """It is stored with the lobby, and only from the state that was read, so each opens once."""
    return Statement(
        f"UPDATE series SET next_at = :later, contest = :opened"
        f" WHERE {_THIS} AND next_at = :next_at RETURNING guild",
        series._asdict() | {"later": next_at, "opened": contest},
        or_refuse=Message("That has been done already, so nothing was changed."),
    )


async def note_listing(db: Database, series: Series, start: int, event: int) -> bool:
    """False if the series has ended."""
    sql = f"UPDATE series SET listed_at = :start, event = :event WHERE {_THIS} RETURNING guild"
    return bool(await db.write(Statement(sql, series._asdict() | {"start": start, "event": event})))


async def end(db: Database, series: Series) -> None:
    await db.write(Statement(f"DELETE FROM series WHERE {_THIS}", series._asdict()))


async def due(db: Database, now: float) -> list[Series]:
    """Those with a lobby to open or an event to list."""
    return await _where(db, "next_at - wait <= :now OR listed_at <= :now", now=int(now))


async def in_server(db: Database, guild: int) -> list[Series]:
    return await _where(db, "guild = :guild", guild=guild)


async def in_channel(db: Database, guild: int, channel: int) -> Series | None:
    found = await _where(db, "guild = :guild AND channel = :channel", guild=guild, channel=channel)
    return found[0] if found else None


async def _where(db: Database, test: str, **params: int) -> list[Series]:
    return [Series(*row) for row in await db.read(f"SELECT * FROM series WHERE {test}", **params)]
