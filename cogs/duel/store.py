"""Finished duels, who is in an open one, and the house's account."""

import msgspec

from bot.db import Database, Statement
from bot.personal import Stored
from bot.tables import Key
from cogs.duel.review import store as reviews
from cogs.duel.rules import Duel

_IN_DOWNLOAD = "A download has the duel and its rounds, without the other player's part."
TABLES = (
    Stored("duels", left_out=dict.fromkeys(("id", "guild", "record"), _IN_DOWNLOAD), erase=()),
    *reviews.TABLES,
)

_OPEN = "FROM entries JOIN contests ON contests.id = contest WHERE is_duel = 1 AND place IS NULL"
_HOUSE = "FROM players WHERE user_id IS NULL AND guild = :guild AND name = 'house'"


def finishing(key: Key, duel: Duel) -> Statement:
    record = msgspec.json.encode(duel).decode()
    sql = "INSERT INTO duels VALUES (:id, :guild, :record)"
    return Statement(sql, key._asdict() | {"record": record}, about=[key])


async def finished(db: Database, id: int) -> Duel | None:
    rows = await db.read("SELECT record FROM duels WHERE id = :id", id=id)
    return msgspec.json.decode(rows[0][0], type=Duel) if rows else None


async def open_duel(db: Database, player: int) -> int | None:
    """Find the duel that a player has offered or is playing."""
    rows = await db.read(f"SELECT contest {_OPEN} AND player = :player", player=player)
    return rows[0][0] if rows else None


async def channel_of(db: Database, id: int) -> int | None:
    """Find where a duel was played, if the id is a duel's."""
    rows = await db.read("SELECT channel FROM contests WHERE id = :id AND is_duel = 1", id=id)
    return rows[0][0] if rows else None


async def users_playing(db: Database, id: int) -> list[int]:
    """List the users in a duel, unless it is over."""
    sql = """
        SELECT user_id FROM entries JOIN players ON id = player
        WHERE contest = :id AND place IS NULL AND user_id IS NOT NULL ORDER BY at, player
    """
    return [user for (user,) in await db.read(sql, id=id)]


async def wins(db: Database, player: int, season: int) -> tuple[int, int]:
    """Count a season's duels against people: those won, and all. The house has no entry."""
    sql = """
        SELECT COALESCE(SUM(own.won), 0), COUNT(*) FROM entries AS own
        JOIN entries AS other ON other.contest = own.contest AND other.player <> own.player
        JOIN contests ON id = own.contest
        WHERE own.player = :player AND own.season = :season
            AND own.place IS NOT NULL AND is_duel = 1
    """
    [(won, played)] = await db.read(sql, player=player, season=season)
    return int(won), played


async def is_playing(db: Database, user: int) -> bool:
    """Whether a user is in the middle of a duel, in any server or DM."""
    sql = f"""
        SELECT 1 {_OPEN} AND state = 'running'
            AND player IN (SELECT id FROM players WHERE user_id = :user)
    """
    return bool(await db.read(sql, user=user))


async def house(db: Database, guild: int) -> int:
    """Find or make the account that holds the house's duel chips. It has no user or wallet."""
    find = f"SELECT id {_HOUSE} ORDER BY id LIMIT 1"
    make = f"""
        INSERT INTO players (guild, name, has_wallet, listed, present)
        SELECT :guild, 'house', 0, 0, 0 WHERE NOT EXISTS (SELECT 1 {_HOUSE})
    """
    if not (rows := await db.read(find, guild=guild)):
        rows = await db.write(Statement(make, {"guild": guild}), Statement(find, {"guild": guild}))
    return int(rows[0][0])
