"""The SQLite driver."""

import asyncio
import glob
import os
import sqlite3
import time
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import AsyncExitStack, ExitStack, asynccontextmanager, closing
from functools import partial
from pathlib import Path
from typing import Any, Self, TypeVar

import aiosqlite

from bot.db.driver import (
    STREAM_ROWS,
    TAKEN,
    Conflict,
    Outcome,
    Params,
    Row,
    Stream,
    Transaction,
    Unavailable,
    explain_violation,
)
from bot.db.grouping import Query, grouped_reads
from bot.engine import BadSetup
from bot.runtime.shards import Shards

T = TypeVar("T")

LOCK_WAIT = 3.0
SLOW_READERS = 2
CHECKED_AT_START = 16 * 2**20
"""Bytes. A larger file would take too long to check in full, and is left to `holecard audit`."""

_CHECK_MODES = " Check the owner and mode of it and its folder."
_TABLE_NAMES = "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'"


class _Connection(aiosqlite.Connection):
    """A connection that hops to its thread once for a whole function, not for each statement."""

    def __init__(self, path: Path) -> None:
        def connect() -> sqlite3.Connection:
            connection = sqlite3.connect(path, timeout=LOCK_WAIT, isolation_level=None)
            connection.execute("PRAGMA synchronous = FULL")
            connection.execute("PRAGMA fullfsync = ON")  # on macOS, fsync stops short of the disk
            connection.execute("PRAGMA secure_delete = FAST")  # erased names leave the file
            return connection

        super().__init__(connect, iter_chunk_size=STREAM_ROWS)

    async def run(self, work: Callable[..., T], *args: Any) -> T:
        try:
            result: T = await self._execute(work, self._conn, *args)  # type: ignore[no-untyped-call]
        except sqlite3.IntegrityError as error:
            raise explain_violation(error) from error
        except sqlite3.DatabaseError as error:
            if _is_our_fault(error):
                raise
            raise Unavailable(error) from error
        return result


class Sqlite:
    dialect = "sqlite"

    def __init__(self, path: Path) -> None:
        self.path = self.backups = path
        self._connections = [_Connection(path) for _ in range(2 + SLOW_READERS)]
        self._writer, self._quick, *slow = self._connections
        self._quick_reads = grouped_reads(partial(self._quick.run, _fetch_all))
        self._slow: asyncio.Queue[_Connection] = asyncio.Queue()
        for connection in slow:
            self._slow.put_nowait(connection)
        self._held = AsyncExitStack()
        self._claims = ExitStack()

    @classmethod
    async def open(cls, path: Path) -> Self:
        driver = cls(path)
        async with AsyncExitStack() as held:
            for connection in driver._connections:
                await held.enter_async_context(connection)
            await _switch_to_wal(driver._writer)
            # Each statement with a trigger keeps a journal, which would otherwise be a file.
            await driver._writer.execute("PRAGMA temp_store = MEMORY")
            driver._held = held.pop_all()
        return driver

    async def read(self, sql: str, params: Params, *, slow: bool = False) -> Sequence[Row]:
        if not slow:
            return await self._quick_reads.submit((sql, params))
        connection = await self._slow.get()
        try:
            return await connection.run(_fetch, sql, params)
        finally:
            self._slow.put_nowait(connection)

    async def commit(self, group: Sequence[Transaction]) -> list[Outcome]:
        return await self._writer.run(_commit, group)

    async def script(self, sql: str) -> None:
        await self._writer.run(_script, sql)

    @asynccontextmanager
    async def snapshot(self) -> AsyncIterator[Stream]:
        connection = _Connection(self.path)
        async with connection:

            async def stream(sql: str, /, **params: object) -> AsyncIterator[Sequence[Row]]:
                cursor = await connection.run(sqlite3.Connection.execute, sql, params)
                while rows := await connection.run(lambda _: cursor.fetchmany(STREAM_ROWS)):
                    yield rows

            await connection.execute("BEGIN")
            yield stream

    async def table_names(self) -> list[str]:
        return [name for (name,) in await self.read(_TABLE_NAMES, {})]

    async def claim(self, shards: Shards) -> None:
        check_writable(self.path)
        self._claims.enter_context(claim(self.path, shards))

    async def release(self) -> None:
        self._claims.close()

    async def damage(self) -> list[str]:
        try:
            found = await self.read("PRAGMA integrity_check", {}, slow=True)
        except Unavailable as failure:  # bad enough damage stops the check itself
            return [str(failure.__cause__)]
        return [line for (line,) in found if line != "ok"]

    async def renumber(self) -> None:
        """Do nothing, as SQLite always follows on from the highest id."""

    async def close(self) -> None:
        with self._claims:
            await self._held.aclose()


def check_writable(path: Path) -> None:
    if not os.access(path, os.W_OK):  # SQLite would open it read-only, and say nothing
        raise BadSetup(f"Cannot write to the database {path}. Check its owner and mode.")


def claim(path: Path, shards: Shards) -> ExitStack:
    """Lock an empty file per shard. The system frees them if the process dies."""
    prefix = f"{path.name}.shard-"
    with ExitStack() as held:
        for shard in shards.ids:
            held.callback(_lock(path.with_name(f"{prefix}{shard}-of-{shards.total}")).close)
        for other in path.parent.glob(f"{glob.escape(prefix)}*[0-9]"):
            if not other.name.endswith(f"-of-{shards.total}"):
                _lock(other).close()
        return held.pop_all()


def reader(path: Path, *, any_thread: bool = False) -> sqlite3.Connection:
    """A connection that leaves the file and its folder as they were last committed."""
    # On closing, "rw" would fold an existing log into the file, and "ro" would leave a new one.
    # Only "rw" can roll back the journal that a kill leaves while a file turns to WAL.
    mode = "ro" if Path(f"{path}-wal").exists() and not Path(f"{path}-journal").exists() else "rw"
    uri = f"{path.as_uri()}?mode={mode}"
    return sqlite3.connect(uri, uri=True, check_same_thread=not any_thread)


def inspect(path: Path, *, thorough: bool = True) -> tuple[list[str], int]:
    """A file's tables and format version, found without writing to it. Raises if it is damaged."""
    with closing(reader(path)) as connection:
        tables = [name for (name,) in connection.execute(_TABLE_NAMES)]
        if thorough and path.stat().st_size <= CHECKED_AT_START:
            (verdict,) = connection.execute("PRAGMA quick_check(1)").fetchone()
            if verdict != "ok":
                raise sqlite3.DatabaseError("database disk image is malformed")
        if "migrations" not in tables:
            return tables, 0
        return tables, connection.execute("SELECT COUNT(*) FROM migrations").fetchone()[0]


async def _switch_to_wal(connection: aiosqlite.Connection) -> None:
    """When two processes switch a new file at once, SQLite fails one without waiting."""
    deadline = time.monotonic() + LOCK_WAIT
    while True:
        try:
            await connection.execute_fetchall("PRAGMA journal_mode = WAL")
            return
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise


def _fetch(connection: sqlite3.Connection, sql: str, params: Params) -> Sequence[Row]:
    return connection.execute(sql, params).fetchall()


def _fetch_all(connection: sqlite3.Connection, queries: Sequence[Query]) -> list[Sequence[Row]]:
    with connection:
        cursor = connection.execute("BEGIN")  # so that the file is locked once for them all
        return [cursor.execute(sql, params).fetchall() for sql, params in queries]


def _commit(connection: sqlite3.Connection, group: Sequence[Transaction]) -> list[Outcome]:
    """Commit a group. Savepoints cost, and most groups need none, so they are for a second try."""
    with connection:
        cursor = connection.execute("BEGIN IMMEDIATE")
        try:
            return [_run(cursor, transaction) for transaction in group]
        except Exception as error:
            refusal = _refusal(error)
        connection.rollback()
        if len(group) == 1:
            return [refusal]
        cursor.execute("BEGIN IMMEDIATE")
        return [_run_or_undo(cursor, transaction) for transaction in group]


def _run_or_undo(cursor: sqlite3.Cursor, transaction: Transaction) -> Outcome:
    outcome: Outcome
    cursor.execute("SAVEPOINT one")
    try:
        outcome = _run(cursor, transaction)
    except Exception as error:
        outcome = _refusal(error)
        cursor.execute("ROLLBACK TO one")
    cursor.execute("RELEASE one")
    return outcome


def _refusal(error: Exception) -> Exception:
    """What to tell the transaction that failed. A failure of the disk is raised, for them all."""
    if isinstance(error, sqlite3.IntegrityError):
        return explain_violation(error)
    if isinstance(error, sqlite3.DatabaseError) and not _is_our_fault(error):
        raise error
    return error


def _run(cursor: sqlite3.Cursor, transaction: Transaction) -> Sequence[Row]:
    rows: Sequence[Row] = ()
    for sql, params, refusal, _ in transaction:
        if isinstance(params, list):
            rows = cursor.executemany(sql, params).fetchall()
        else:
            rows = cursor.execute(sql, params).fetchall()
        if refusal and not rows:
            raise Conflict(refusal)
    return rows


def _script(connection: sqlite3.Connection, sql: str) -> None:
    with connection:
        connection.executescript(f"BEGIN IMMEDIATE; {sql}")


def _is_our_fault(error: sqlite3.DatabaseError) -> bool:
    """Whether it is bad SQL or parameters, as against a disk that is full, locked or failing."""
    return getattr(error, "sqlite_errorcode", sqlite3.SQLITE_ERROR) == sqlite3.SQLITE_ERROR


def try_lock(path: Path, advice: str = _CHECK_MODES) -> sqlite3.Connection | None:
    """Lock an empty file until the result is closed, or return None if another process has it."""
    lock = None
    try:
        lock = sqlite3.connect(path, timeout=0, isolation_level=None)
        lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
    except sqlite3.OperationalError as error:
        if lock:
            lock.close()
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            return None
        raise BadSetup(f"Cannot lock {path}: {error}.{advice}") from None
    return lock


def _lock(path: Path) -> sqlite3.Connection:
    if lock := try_lock(path, advice=""):
        return lock
    raise BadSetup(TAKEN)
