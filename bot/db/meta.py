"""Small facts that the bot keeps about itself."""

from bot.db.database import Database
from bot.db.driver import Statement

IDENTITY = "identity"
"""Tells this database, and its backups, from any other."""
BACKUP_OF = "backup of"
"""Marks a backup, until it is made fit to play on. Its value is the file that was copied."""
UNFINISHED = "unfinished copy"


async def get(db: Database, name: str) -> str | None:
    rows = await db.read("SELECT value FROM meta WHERE name = :name", name=name)
    return rows[0][0] if rows else None


async def put(db: Database, name: str, value: str) -> None:
    sql = "INSERT INTO meta VALUES (:name, :value) ON CONFLICT (name) DO UPDATE SET value = :value"
    await db.write(Statement(sql, {"name": name, "value": value}))


async def delete(db: Database, name: str) -> None:
    await db.write(Statement("DELETE FROM meta WHERE name = :name", {"name": name}))


async def ping(db: Database) -> None:
    """Raise unless the writer's connection is up and this process still owns its shards."""
    await db.read_after_writes("SELECT 1")
