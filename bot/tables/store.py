"""The SQL for tables. Their state is just text here."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import orjson

from bot.casino.ledger import WALLET
from bot.db.database import Database
from bot.db.driver import Row, Statement
from bot.engine import Message

_AT_KEY = "WHERE id = :id AND guild = :guild"
_SAVE = """
    INSERT INTO tables VALUES (:guild, :id, :channel, :message, :busy, :stakes, :state, :purse)
    ON CONFLICT (id, guild) DO UPDATE SET
        channel = :channel, message = :message, busy = :busy, stakes = :stakes, state = :state,
        purse = :purse
"""
_DONE_ALREADY = Message("That has been done already, so nothing was changed.")


class Key(NamedTuple):
    """Which table is meant."""

    guild: int
    id: int
    """The channel for a shared table, the user for a solo one, or a game's own id."""


class Place(NamedTuple):
    """Where a table is shown."""

    channel: int
    message: int | None = None


def _about(key: Key, sql: str, **params: object) -> Statement:
    return Statement(sql, {"guild": key.guild, "id": key.id, **params}, about=[key])


async def load(db: Database, key: Key) -> tuple[Place, str] | None:
    sql = f"SELECT channel, message, state FROM tables {_AT_KEY}"
    rows = await db.write(_about(key, sql))  # after any write in doubt
    return (Place(rows[0][0], rows[0][1]), rows[0][2]) if rows else None


def save(
    key: Key, place: Place, busy: bool, stakes: Mapping[int, int], state: str, purse: int = WALLET
) -> Statement:
    listed = orjson.dumps(list(stakes.items())).decode()
    where = place._asdict()
    return _about(key, _SAVE, **where, busy=int(busy), stakes=listed, state=state, purse=purse)


def unchanged(key: Key, state: str | None) -> Statement:
    """Refuse unless this is what is stored, and hold the row until the transaction ends."""
    sql = f"UPDATE tables SET busy = busy {_AT_KEY} AND state = :state RETURNING id"
    if state is None:  # only a row can be held, so one is made for `save` to fill
        sql = """
            INSERT INTO tables VALUES (:guild, :id, 0, NULL, 0, '[]', :state, 0)
            ON CONFLICT (id, guild) DO NOTHING RETURNING id
        """
    return _about(key, sql, state=state or "")._replace(or_refuse=_DONE_ALREADY)


async def move(db: Database, key: Key, place: Place) -> None:
    sql = f"UPDATE tables SET channel = :channel, message = :message {_AT_KEY}"
    await db.write(_about(key, sql, **place._asdict()))


def save_change(key: Key, version: int, player: int, staked: int, change: str) -> Statement:
    sql = "INSERT INTO table_changes VALUES (:id, :guild, :version, :player, :staked, :change)"
    return _about(key, sql, version=version, player=player, staked=staked, change=change)


def forget_changes(key: Key) -> Statement:
    return _about(key, f"DELETE FROM table_changes {_AT_KEY}")


async def changes(db: Database, key: Key) -> Sequence[Row]:
    """Fetch each change's version, player, added stake and text, oldest first."""
    sql = f"SELECT version, player, staked, change FROM table_changes {_AT_KEY} ORDER BY version"
    return await db.read_after_writes(sql, **key._asdict())


async def stakes(db: Database, key: Key) -> tuple[int, dict[int, int]]:
    """Fetch a table's purse and each player's chips on it, even if its state cannot be read."""
    sql = f"SELECT purse, stakes FROM tables {_AT_KEY}"
    if not (rows := await db.read_after_writes(sql, **key._asdict())):
        return WALLET, {}
    [(purse, text)] = rows
    stakes = Counter(dict(orjson.loads(text)))
    for _, player, staked, _ in await changes(db, key):
        stakes[player] += staked
    return purse, +stakes


async def busy_in(db: Database, guild: int) -> list[Key]:
    sql = "SELECT guild, id FROM tables WHERE busy = 1 AND guild = :guild"
    return [Key(*row) for row in await db.read(sql, guild=guild)]


async def busy(db: Database) -> list[Key]:
    """List the tables whose timers should be running."""
    return [Key(*row) for row in await db.report("SELECT guild, id FROM tables WHERE busy = 1")]


async def every(db: Database) -> list[tuple[Key, bool, int]]:
    """List each table, whether it is busy, and its purse."""
    rows = await db.report("SELECT guild, id, busy, purse FROM tables")
    return [(Key(guild, id), bool(busy), purse) for guild, id, busy, purse in rows]
