"""What keeps someone from play: their own break, in every server, or a bar by one's staff."""

from collections.abc import Collection
from typing import NamedTuple

from bot.db import Database, Statement, slices
from bot.engine import Message

NOT_BARRED = Message("They are not barred. `/staff log` lists who is.")

NO_END = 2**62
"""The end of a bar that lasts until it is lifted."""

BARRED = "SELECT id FROM bars JOIN players USING (guild, user_id) WHERE bars.guild = :guild"
"""SQL for the players whom boards leave out, until `forget_ended_bars` or staff lift their bar."""

JOINS = """
    LEFT JOIN breaks ON breaks.user_id = players.user_id
    LEFT JOIN bars ON bars.guild = players.guild AND bars.user_id = players.user_id
"""
ENDS = """
    CASE WHEN bars.until > COALESCE(breaks.until, 0) THEN bars.until
        ELSE COALESCE(breaks.until, 0) END,
    COALESCE(bars.until, 0)
"""
"""SQL for a player's `break_until` and `barred_until`, from the tables that `JOINS` adds."""

_BARS = """
    SELECT user_id, COALESCE(name, ''), until, reason
    FROM bars LEFT JOIN players USING (guild, user_id) WHERE bars.guild = :guild AND until > :now
"""


class Bar(NamedTuple):
    user: int
    name: str
    """Empty if they have erased their data."""
    until: int
    reason: str


async def take_break(db: Database, user: int, until: int) -> int:
    """Start or lengthen a break, and return when it ends. Nothing shortens one."""
    sql = """
        INSERT INTO breaks VALUES (:user, :until) ON CONFLICT (user_id) DO UPDATE SET
            until = CASE WHEN breaks.until > :until THEN breaks.until ELSE :until END
        RETURNING until
    """
    [(ends,)] = await db.write(Statement(sql, {"user": user, "until": until}))
    return int(ends)


async def break_until(db: Database, user: int) -> int:
    rows = await db.read("SELECT until FROM breaks WHERE user_id = :user", user=user)
    return rows[0][0] if rows else 0


async def away(db: Database, ids: Collection[int], now: float) -> dict[int, int | None]:
    """Find the players who are on a break or barred, with their users, or erased, with None."""
    sql = f"""
        SELECT id, players.user_id FROM players {JOINS}
        WHERE id IN ({", ".join(f"{id:d}" for id in ids)})
            AND (players.user_id IS NULL OR breaks.until > :now OR bars.until > :now)
    """
    return {row[0]: row[1] for row in await db.report(sql, now=int(now))} if ids else {}


async def forget_ended_breaks(db: Database, now: float) -> None:
    await slices.repeat(db, slices.deleting("breaks", "user_id", "until < :now", now=int(now)))


def barring(guild: int, bar: Bar) -> Statement:
    """Store a bar, in place of any that they had."""
    sql = """
        INSERT INTO bars VALUES (:guild, :user, :until, :reason)
        ON CONFLICT (guild, user_id) DO UPDATE SET until = :until, reason = :reason
    """
    return Statement(sql, bar._asdict() | {"guild": guild})


def unbarring(guild: int, user: int) -> Statement:
    sql = "DELETE FROM bars WHERE guild = :guild AND user_id = :user RETURNING 1"
    return Statement(sql, {"guild": guild, "user": user}, or_refuse=NOT_BARRED)


async def bar_of(db: Database, guild: int, user: int, now: float) -> Bar | None:
    rows = await db.read(f"{_BARS} AND user_id = :user", guild=guild, user=user, now=int(now))
    return Bar(*rows[0]) if rows else None


async def bars(db: Database, guild: int, now: float, limit: int, offset: int = 0) -> list[Bar]:
    """List some of a server's bars, the soonest to end first."""
    sql = f"{_BARS} ORDER BY until, user_id LIMIT :limit OFFSET :offset"
    rows = await db.report(sql, guild=guild, now=int(now), limit=limit, offset=offset)
    return [Bar(*row) for row in rows]


async def forget_ended_bars(db: Database, now: float) -> None:
    """Delete the bars that have run out, which puts their players back on the boards."""
    ended, at = "until <= :now", int(now)
    if await db.report(f"SELECT 1 FROM bars WHERE {ended} LIMIT 1", now=at):  # spares a commit
        await slices.repeat(db, slices.deleting("bars", "guild, user_id", ended, now=at))
