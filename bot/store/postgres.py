"""The PostgreSQL driver.

All writes go down the one connection that holds the shards' advisory locks. A process that
loses that connection loses its locks and its means of writing in the same instant.
"""

import secrets
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager, suppress
from pathlib import Path
from typing import Any, Self, cast

import asyncpg

from bot.engine import BadSetup, Refusal
from bot.runtime.shards import Shards
from bot.store import postgres_batches, postgres_shards
from bot.store.driver import (
    STREAM_ROWS,
    Conflict,
    Evicted,
    Outcome,
    Params,
    Row,
    Stream,
    Transaction,
    Unavailable,
)
from bot.store.postgres_batches import Connection
from bot.store.postgres_failures import OUTAGES, why_not
from bot.store.quick_reads import Query, QuickReads

CONNECT_SECONDS = 3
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


class Postgres:
    dialect = "postgres"

    def __init__(
        self, url: str, backups: Path, quick: "asyncpg.Pool[Any]", slow: "asyncpg.Pool[Any]"
    ) -> None:
        self.backups = backups
        self._url, self._quick, self._slow = url, quick, slow
        self._quick_reads = QuickReads(self._fetch_all)
        self._writer: Connection | None = None
        self._name = f"holecard-{secrets.token_hex(8)}"
        self._shards: Shards | None = None

    @classmethod
    async def open(cls, url: str, backups: Path) -> Self:
        def pool(size: int) -> "asyncpg.Pool[Any]":
            return asyncpg.create_pool(
                url,
                min_size=0,
                max_size=size,
                timeout=CONNECT_SECONDS,
                command_timeout=STATEMENT_SECONDS,
                reset=_nothing_to_reset,
            )

        driver = cls(url, backups, await pool(1), await pool(2))
        try:
            await driver._connected()
        except (ValueError, OverflowError, *OUTAGES, asyncpg.PostgresError) as error:
            raise BadSetup(f"Cannot use PostgreSQL: {why_not(url, error)}") from None
        return driver

    async def read(self, sql: str, params: Params, *, slow: bool = False) -> Sequence[Row]:
        if not slow:
            return await self._quick_reads.read(sql, params)
        text, names = postgres_batches.numbered(sql)
        with _outages():
            rows = await self._slow.fetch(text, *map(params.get, names))
        return cast(Sequence[Row], rows)

    async def _fetch_all(self, queries: Sequence[Query]) -> list[Sequence[Row]]:
        with _outages():
            async with self._quick.acquire() as connection:
                return await postgres_batches.read(cast(Connection, connection), queries)

    async def commit(self, group: Sequence[Transaction]) -> list[Outcome]:
        async with self._transaction(postgres_batches.BEGIN) as connection:
            return await postgres_batches.write(connection, group)

    async def script(self, sql: str) -> None:
        # SQLite's integers are 64 bits wide, and PostgreSQL's tables are never clustered.
        sql = sql.replace(" INTEGER", " BIGINT").replace(" WITHOUT ROWID", "")
        turn = "SET LOCAL lock_timeout = 0; SET LOCAL enable_seqscan = on;"
        turn += "SELECT pg_advisory_xact_lock(21);"
        try:
            async with self._transaction() as connection:
                await connection.execute(turn + sql, timeout=MIGRATION_SECONDS)
        except asyncpg.IntegrityConstraintViolationError as error:
            raise Conflict.over(error) from error

    @asynccontextmanager
    async def snapshot(self) -> AsyncIterator[Stream]:
        async def stream(sql: str, /, **params: object) -> AsyncIterator[Sequence[Row]]:
            text, names = postgres_batches.numbered(sql)
            cursor = await connection.cursor(text, *map(params.get, names))
            while rows := await cursor.fetch(STREAM_ROWS, timeout=MIGRATION_SECONDS):
                yield cast(Sequence[Row], rows)

        with _outages():
            # It may be held for minutes, so it is not one of the slow queries' connections.
            connection = await asyncpg.connect(
                self._url, timeout=CONNECT_SECONDS, command_timeout=STATEMENT_SECONDS
            )
            try:
                async with connection.transaction(isolation="repeatable_read", readonly=True):
                    yield stream
            finally:
                connection.terminate()

    async def table_names(self) -> list[str]:
        sql = "SELECT tablename FROM pg_tables WHERE schemaname = current_schema()"
        return [name for (name,) in await self.read(sql, {})]

    async def claim(self, shards: Shards) -> None:
        async with self._transaction() as connection:
            await postgres_shards.claim(connection, shards, self._name)
        self._shards = shards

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
                await self._writer.close(timeout=CONNECT_SECONDS)

    @asynccontextmanager
    async def _transaction(self, begin: str = "BEGIN") -> AsyncIterator[Connection]:
        try:
            with _outages():
                connection = await self._connected()
                await connection.execute(begin)
                try:
                    yield connection
                except Refusal:
                    await connection.execute("ROLLBACK")
                    raise
                await connection.execute("COMMIT")
        except Evicted:
            raise
        except BaseException:
            if self._writer:  # its state is unknown, so the next write starts on a fresh one
                self._writer.terminate()
            raise

    async def _connected(self) -> Connection:
        if self._writer and not self._writer.is_closed():
            return self._writer
        connection = await asyncpg.connect(
            self._url,
            timeout=CONNECT_SECONDS,
            command_timeout=STATEMENT_SECONDS,
            server_settings={"application_name": self._name},
        )
        try:
            await connection.execute(_WRITER_SETTINGS)
            if self._shards:
                await postgres_shards.reclaim(connection, self._shards, self._name)
        except BaseException:
            connection.terminate()
            raise
        self._writer = connection
        return connection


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


async def _nothing_to_reset(connection: object) -> None:
    """Readers change no session state, so the pool's round trip to reset it is saved."""
