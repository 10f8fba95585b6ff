"""Tables as they stand. Their state is the business of `bot.tables`; here it is just text."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import orjson

from bot.engine import Message
from bot.rounds.record import WALLET
from bot.store.database import Database
from bot.store.driver import Row, Statement


class Key(NamedTuple):
    guild: int
    id: int
    """The channel for a shared table, the user for a solo one."""


class Place(NamedTuple):
    """Where a table is shown."""

    channel: int
    message: int | None = None


async def load(db: Database, key: Key) -> tuple[Place, str] | None:
    sql = "SELECT channel, message, state FROM tables WHERE guild = :guild AND id = :id"
    rows = await db.write(Statement(sql, key._asdict(), about=[key]))  # after any write in doubt
    return (Place(rows[0][0], rows[0][1]), rows[0][2]) if rows else None


def save(
    key: Key, place: Place, busy: bool, stakes: Mapping[int, int], state: str, purse: int = WALLET
) -> Statement:
    return Statement(
        """
        INSERT INTO tables VALUES (:guild, :id, :channel, :message, :busy, :stakes, :state, :purse)
        ON CONFLICT (id, guild) DO UPDATE SET
            channel = :channel, message = :message, busy = :busy, stakes = :stakes, state = :state,
            purse = :purse
        """,
        {
            "guild": key.guild,
            "id": key.id,
            "channel": place.channel,
            "message": place.message,
            "busy": int(busy),
            "stakes": orjson.dumps(list(stakes.items())).decode(),
            "state": state,
            "purse": purse,
        },
        about=[key],
    )


def unchanged(key: Key, state: str | None) -> Statement:
    """Refuse unless this is what is stored, and hold the row until the transaction ends."""
    sql = """
        UPDATE tables SET busy = busy WHERE id = :id AND guild = :guild AND state = :state
        RETURNING id
    """
    if state is None:  # only a row can be held, so one is made for `save` to fill
        sql = """
            INSERT INTO tables VALUES (:guild, :id, 0, NULL, 0, '[]', :state, 0)
            ON CONFLICT (id, guild) DO NOTHING RETURNING id
        """
    refusal = Message("That has been done already, so nothing was changed.")
    return Statement(sql, key._asdict() | {"state": state or ""}, or_refuse=refusal, about=[key])


async def move(db: Database, key: Key, place: Place) -> None:
    sql = (
        "UPDATE tables SET channel = :channel, message = :message WHERE id = :id AND guild = :guild"
    )
    await db.write(Statement(sql, key._asdict() | place._asdict(), about=[key]))


def save_change(key: Key, version: int, player: int, staked: int, change: str) -> Statement:
    return Statement(
        "INSERT INTO table_changes VALUES (:id, :guild, :version, :player, :staked, :change)",
        key._asdict() | {"version": version, "player": player, "staked": staked, "change": change},
        about=[key],
    )


def forget_changes(key: Key) -> Statement:
    sql = "DELETE FROM table_changes WHERE id = :id AND guild = :guild"
    return Statement(sql, key._asdict(), about=[key])


async def changes(db: Database, key: Key) -> Sequence[Row]:
    """Each one's version, player, added stake and text, oldest first."""
    sql = """
        SELECT version, player, staked, change FROM table_changes
        WHERE id = :id AND guild = :guild ORDER BY version
    """
    return await db.read_after_writes(sql, **key._asdict())


async def stakes(db: Database, key: Key) -> tuple[int, dict[int, int]]:
    """A table's purse and each player's chips on it, even if its state cannot be read."""
    sql = "SELECT purse, stakes FROM tables WHERE guild = :guild AND id = :id"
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
    """The tables whose timers should be running."""
    return [Key(*row) for row in await db.report("SELECT guild, id FROM tables WHERE busy = 1")]


async def every(db: Database) -> list[tuple[Key, bool, int]]:
    """Each table, whether it is busy, and its purse."""
    rows = await db.report("SELECT guild, id, busy, purse FROM tables")
    return [(Key(guild, id), bool(busy), purse) for guild, id, busy, purse in rows]
