"""The PostgreSQL driver.

All writes go down the one connection that holds the shards' advisory locks. A process that
loses that connection loses its locks and its means of writing in the same instant.

An advisory lock says who owns a shard now. A row in `meta` says who claimed it last, so that a
process that was cut off can tell whether another has played at its tables in the meantime.
"""

import secrets
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any, Self, TypeAlias, cast

import asyncpg

from bot.db.driver import (
    STREAM_ROWS,
    TAKEN,
    Evicted,
    Failure,
    Outcome,
    Params,
    Row,
    Stream,
    Transaction,
    Unavailable,
    explain_violation,
)
from bot.db.grouping import Query, grouped_reads
from bot.db.postgres import batching, connecting
from bot.db.postgres.batching import Connection
from bot.db.postgres.connecting import OUTAGES, Address, why_not
from bot.engine import BadSetup, Refusal
from bot.runtime.shards import Shards

Pool: TypeAlias = "asyncpg.Pool[Any]"

DEADLOCK_RETRIES = 3
STATEMENT_SECONDS = 20
MIGRATION_SECONDS = 24 * 3600

_WRITER_SETTINGS = """
    SET lock_timeout = '3s'; SET synchronous_commit = on;
    -- Every write can follow an index, and a plan made for a small table is kept as it grows.
    SET enable_seqscan = off; SET jit = off;
    -- These free a vanished host's shards within half a minute.
    SET tcp_keepalives_idle = 10; SET tcp_keepalives_interval = 5; SET tcp_keepalives_count = 3;
    SET tcp_user_timeout = '25s'
"""
_DROP_CLAIMS = "DELETE FROM meta WHERE name LIKE 'shard %' AND (name = ANY($1) OR name NOT LIKE $2)"
_ADD_CLAIMS = "INSERT INTO meta SELECT unnest($1::text[]), $2"
_TRY_LOCKS = "SELECT bool_and(pg_try_advisory_lock($1::int, id)) FROM unnest($2::int[]) AS id"
_UNLOCK = "SELECT pg_advisory_unlock($1::int, id) FROM unnest($2::int[]) AS id"
_OTHER_COUNT = """
    SELECT 1 FROM pg_locks JOIN pg_database ON pg_database.oid = database
    WHERE datname = current_database() AND locktype = 'advisory'
        AND objsubid = 2 AND classid::bigint <> $1
"""
_END_OLD_WRITER = """
    SELECT pg_terminate_backend(pid, 2000) FROM pg_stat_activity
    WHERE application_name = $1 AND pid <> pg_backend_pid()
"""


class Postgres:
    dialect = "postgres"

    def __init__(self, address: Address, backups: Path, quick: Pool, slow: Pool) -> None:
        self.backups = backups
        self._address, self._quick, self._slow = address, quick, slow
        self._quick_reads = grouped_reads(self._fetch_all)
        self._writer: Connection | None = None
        self._name = f"holecard-{secrets.token_hex(8)}"
        self._shards: Shards | None = None

    @classmethod
    async def open(cls, url: str, backups: Path) -> Self:
        address = connecting.read_address(url)
        connecting.avoid_closed_home(backups.parent)
        limits: dict[str, Any] = {"timeout": address.timeout, "command_timeout": STATEMENT_SECONDS}
        pool = partial(asyncpg.create_pool, address.url, min_size=0, reset=_no_reset, **limits)
        driver = cls(address, backups, await pool(max_size=1), await pool(max_size=2))
        try:
            await driver._connected()
        except (ValueError, OverflowError, *OUTAGES, asyncpg.PostgresError) as error:
            raise BadSetup(f"Cannot use PostgreSQL: {why_not(url, error)}") from None
        return driver

    async def read(self, sql: str, params: Params, *, slow: bool = False) -> Sequence[Row]:
        if not slow:
            return await self._quick_reads.submit((sql, params))
        text, names = batching.numbered(sql)
        with _outages():
            rows = await self._slow.fetch(text, *map(params.get, names))
        return cast(Sequence[Row], rows)

    async def _fetch_all(self, queries: Sequence[Query]) -> list[Sequence[Row]]:
        with _outages():
            async with self._quick.acquire() as connection:
                return await batching.read(cast(Connection, connection), queries)

    async def commit(self, group: Sequence[Transaction]) -> list[Outcome]:
        async with self._transaction(batching.BEGIN) as connection:
            for _ in range(DEADLOCK_RETRIES):
                try:
                    return await batching.write(connection, group)
                except asyncpg.DeadlockDetectedError:  # two processes lock players in any order
                    await connection.execute(f"ROLLBACK; {batching.BEGIN}")
            return await batching.write(connection, group)

    async def script(self, sql: str) -> None:
        # SQLite's integers are 64 bits wide, and PostgreSQL's tables are never clustered.
        sql = sql.replace(" INTEGER", " BIGINT").replace(" WITHOUT ROWID", "")
        turn = "SET LOCAL lock_timeout = 0; SET LOCAL enable_seqscan = on;"
        turn += "SELECT pg_advisory_xact_lock(21);"
        try:
            async with self._transaction() as connection:
                await connection.execute(turn + sql, timeout=MIGRATION_SECONDS)
        except asyncpg.IntegrityConstraintViolationError as error:
            raise explain_violation(error) from error

    @asynccontextmanager
    async def snapshot(self) -> AsyncIterator[Stream]:
        async def stream(sql: str, /, **params: object) -> AsyncIterator[Sequence[Row]]:
            text, names = batching.numbered(sql)
            cursor = await connection.cursor(text, *map(params.get, names))
            while rows := await cursor.fetch(STREAM_ROWS, timeout=MIGRATION_SECONDS):
                yield cast(Sequence[Row], rows)

        with _outages():
            # It may be held for minutes, so it is not one of the slow queries' connections.
            connection = await self._connect()
            try:
                async with connection.transaction(isolation="repeatable_read", readonly=True):
                    yield stream
            finally:
                connection.terminate()

    async def table_names(self) -> list[str]:
        sql = "SELECT tablename FROM pg_tables WHERE schemaname = current_schema()"
        return [name for (name,) in await self.read(sql, {})]

    async def claim(self, shards: Shards) -> None:
        titles = [f"shard {shard} of {shards.total}" for shard in shards.ids]
        async with self._transaction() as connection:
            if not await _lock(connection, shards):
                raise BadSetup(TAKEN)
            await connection.execute(_DROP_CLAIMS, titles, f"% of {shards.total}")
            await connection.execute(_ADD_CLAIMS, titles, self._name)
        self._shards = shards

    async def release(self) -> None:
        if self._shards:
            async with self._transaction() as connection:
                await connection.execute("DELETE FROM meta WHERE value = $1", self._name)
                await connection.execute(_UNLOCK, self._shards.total, self._shards.ids)
            self._shards = None

    async def damage(self) -> list[str]:
        return []  # the server's own tools check its files

    async def renumber(self) -> None:
        await self.script(
            "SELECT setval(pg_get_serial_sequence('players', 'id'), MAX(id)) FROM players;"
            "SELECT setval(pg_get_serial_sequence('transfers', 'id'), MAX(id)) FROM transfers;"
            "ANALYZE"
        )

    async def close(self) -> None:
        self._quick.terminate()
        self._slow.terminate()
        if self._writer:
            with suppress(*OUTAGES):  # wait for the server, so that the shards are free on return
                await self._writer.close(timeout=self._address.timeout)

    @asynccontextmanager
    async def _transaction(self, begin: str = "BEGIN") -> AsyncIterator[Connection]:
        try:
            with _outages():
                connection = await self._connected()
                await connection.execute(begin)
                try:
                    yield connection
                except (Refusal, Failure):
                    await connection.execute("ROLLBACK")
                    raise
                await connection.execute("COMMIT")
        except Evicted:
            raise
        except BaseException:
            if self._writer:  # its state is unknown, so the next write starts on a fresh one
                self._writer.terminate()
            raise

    async def _connect(self, **settings: str) -> Connection:
        url, timeout = self._address
        return await asyncpg.connect(
            url, timeout=timeout, command_timeout=STATEMENT_SECONDS, server_settings=settings
        )

    async def _connected(self) -> Connection:
        if self._writer and not self._writer.is_closed():
            return self._writer
        connection = await self._connect(application_name=self._name)
        try:
            await connection.execute(_WRITER_SETTINGS)
            if self._shards:
                await self._reclaim(connection, self._shards)
        except BaseException:
            connection.terminate()
            raise
        self._writer = connection
        return connection

    async def _reclaim(self, connection: Connection, shards: Shards) -> None:
        # Once our old connection is gone, any commit in doubt has either landed or never will.
        await connection.execute(_END_OLD_WRITER, self._name)
        locked = await _lock(connection, shards)
        ours = await connection.fetchval("SELECT COUNT(*) FROM meta WHERE value = $1", self._name)
        if ours != len(shards.ids):
            raise Evicted("Another Holecard has taken over these shards, so this one is stopping.")
        if not locked:
            raise Unavailable("the shards are still locked")


async def _lock(connection: Connection, shards: Shards) -> bool:
    """Take the shards' locks. Shards of another count overlap ours in ways that are not tracked."""
    got_all = await connection.fetchval(_TRY_LOCKS, shards.total, shards.ids)
    other_count = await connection.fetchval(_OTHER_COUNT, shards.total)
    return got_all and not other_count


@contextmanager
def _outages() -> Iterator[None]:
    try:
        yield
    except OUTAGES as error:
        # The error may name the host, which is no business of a player's.
        raise Unavailable("the database is not answering") from error
    except asyncpg.InsufficientPrivilegeError as error:
        raise BadSetup(
            f"Cannot use PostgreSQL: {error.message}. Make this user its owner."
        ) from None


async def _no_reset(connection: object) -> None:
    """Skip the pool's round trip to reset a connection, as readers change no session state."""
