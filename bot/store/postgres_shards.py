"""Who owns which shards on PostgreSQL.

An advisory lock says who owns a shard now. A row in `meta` says who claimed it last, so that a
process that was cut off can tell whether another has played at its tables in the meantime.
"""

from typing import Any

import asyncpg

from bot.engine import BadSetup
from bot.runtime.shards import Shards
from bot.store.driver import TAKEN, Evicted, Unavailable


async def claim(connection: "asyncpg.Connection[Any]", shards: Shards, owner: str) -> None:
    if not await _lock(connection, shards):
        raise BadSetup(TAKEN)
    titles = [f"shard {shard} of {shards.total}" for shard in shards.ids]
    await connection.execute(
        "DELETE FROM meta WHERE name LIKE 'shard %' AND (name = ANY($1) OR name NOT LIKE $2)",
        titles,
        f"% of {shards.total}",
    )
    await connection.execute("INSERT INTO meta SELECT unnest($1::text[]), $2", titles, owner)


async def reclaim(connection: "asyncpg.Connection[Any]", shards: Shards, owner: str) -> None:
    # Once our old connection is gone, any commit in doubt has either landed or never will.
    await connection.execute(
        "SELECT pg_terminate_backend(pid, 2000) FROM pg_stat_activity"
        " WHERE application_name = $1 AND pid <> pg_backend_pid()",
        owner,
    )
    locked = await _lock(connection, shards)
    ours = await connection.fetchval("SELECT COUNT(*) FROM meta WHERE value = $1", owner)
    if ours != len(shards.ids):
        raise Evicted("Another Holecard has taken over these shards, so this one is stopping.")
    if not locked:
        raise Unavailable("the shards are still locked")


async def _lock(connection: "asyncpg.Connection[Any]", shards: Shards) -> bool:
    """Take the shards' locks. Shards of another count overlap ours in ways that are not tracked."""
    got_all = await connection.fetchval(
        "SELECT bool_and(pg_try_advisory_lock($1::int, id)) FROM unnest($2::int[]) AS id",
        shards.total,
        shards.ids,
    )
    other_count = await connection.fetchval(
        "SELECT 1 FROM pg_locks JOIN pg_database ON pg_database.oid = database"
        " WHERE datname = current_database() AND locktype = 'advisory'"
        " AND objsubid = 2 AND classid::bigint <> $1",
        shards.total,
    )
    return got_all and not other_count
