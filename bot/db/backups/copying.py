"""Whole-database copies: backups, and the move between SQLite and PostgreSQL.

A file is written as a draft, which gets its name only when it is complete.
"""

import asyncio
import os
import shutil
import sqlite3
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from itertools import chain, groupby
from pathlib import Path

import aiosqlite

from bot.db import meta, migrations, sqlite
from bot.db.backups import identity
from bot.db.database import Database
from bot.db.driver import Driver, Params, Row, Statement, Stream, Unavailable
from bot.db.sqlite import Sqlite, try_lock
from bot.engine import BadSetup

DRAFT_PREFIX = ".holecard-draft-"
LOOK_SECONDS = 0.02

ROWS_A_STATEMENT = 250
"""SQLite takes 32,766 values in one statement, so a table may have 131 columns."""

_SETTINGS = "PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA cache_size = -131072"
_TABLES = """
    SELECT name FROM sqlite_master
    WHERE type = 'table' AND name NOT IN ('migrations', 'meta') AND name NOT LIKE 'sqlite%'
"""
_INDEXES_AND_TRIGGERS = """
    SELECT type, name, sql FROM sqlite_master
    WHERE type IN ('index', 'trigger') AND sql IS NOT NULL
"""


async def back_up(db: Database, target: Path) -> None:
    """Write a consistent SQLite copy of either kind of database, while games go on."""
    try:
        _check_new(target)  # before a long wait, and again after it
        with drafting(target.parent) as draft:
            if isinstance(db.driver, Sqlite):
                await fill(draft, db.driver.path)
                identity.mark_as_backup(draft, str(db.driver.path))
            else:
                await _write_file(db.driver, draft)
                identity.mark_as_backup(draft, identity=await meta.get(db, meta.IDENTITY))
            _check_new(target)
            await asyncio.to_thread(put_in_place, draft, target)
    except OSError as error:
        raise BadSetup(f"Cannot write the backup {target}: {error.strerror}.") from None
    except (Unavailable, sqlite3.DatabaseError) as failure:
        cause = failure.__cause__ or failure
        raise BadSetup(f"The backup {target} failed, and is not kept: {cause}.") from None


def _check_new(target: Path) -> None:
    if target.exists():
        raise BadSetup(f"{target} exists already. Give the backup a new name.")


async def count_rows(db: Database) -> int:
    counts = [await db.report(f"SELECT COUNT(*) FROM {table}") for table in await _tables(db)]
    return sum(rows[0][0] for rows in counts)


async def copy(source: Database, target: Database, advance: Callable[[int], None]) -> None:
    """Fill an empty database of the same format from a snapshot of another."""
    if await count_rows(target):
        raise BadSetup("The database to copy into is not empty. Create a new one for it.")
    await meta.put(target, meta.UNFINISHED, "yes")
    tables = await _tables(source)
    async with source.driver.snapshot() as stream:
        for table in tables:
            async for rows in stream(f"SELECT * FROM {table}"):
                names = [f"c{column}" for column in range(len(rows[0]))]
                sql = f"INSERT INTO {table} VALUES (:{', :'.join(names)})"
                values: list[Params] = [dict(zip(names, row, strict=True)) for row in rows]
                await target.write(Statement(sql, values))
                advance(len(rows))
    await target.driver.renumber()
    if name := await meta.get(source, meta.IDENTITY):
        await meta.put(target, meta.IDENTITY, name)
    await meta.delete(target, meta.UNFINISHED)


async def _tables(db: Database) -> list[str]:
    """List the tables, transfers first: with no players there yet, their trigger moves no chips."""
    names = set(await db.driver.table_names()) - {"migrations", "meta", "transfers"}
    return ["transfers", *sorted(names)]


@contextmanager
def drafting(folder: Path) -> Iterator[Path]:
    """Make an empty draft. If this process is killed, the folder's next draft clears it away."""
    folder.mkdir(parents=True, exist_ok=True)
    clear_abandoned(folder)
    with ExitStack() as held:
        own = Path(held.enter_context(tempfile.TemporaryDirectory(prefix=DRAFT_PREFIX, dir=folder)))
        if lock := try_lock(own / "lock"):
            held.callback(lock.close)
        draft = own.resolve() / "draft"
        draft.touch(mode=0o600)  # after the lock, so that a draft with a free lock is abandoned
        yield draft


def clear_abandoned(folder: Path) -> None:
    for other in folder.glob(f"{DRAFT_PREFIX}*"):
        with suppress(OSError, BadSetup):  # it is another user's, or has just gone
            if (other / "draft").exists() and (lock := try_lock(other / "lock")):
                lock.close()
                shutil.rmtree(other)


async def fill(draft: Path, source: Path) -> None:
    """Copy an SQLite file as of one moment, and check the copy.

    It has a thread and connections of its own, so play waits for none of it. The copy is flushed
    as it grows, since one large flush at the end would hold up every commit on the same disk.
    """
    with (
        closing(sqlite.reader(source, any_thread=True)) as original,
        closing(sqlite3.connect(draft, check_same_thread=False)) as copy,
    ):
        filling = asyncio.ensure_future(asyncio.to_thread(_fill, original, copy, draft))
        try:
            while not filling.done():
                await asyncio.wait([filling], timeout=LOOK_SECONDS)
                await asyncio.to_thread(flush, draft)
            filling.result()
        finally:
            while not filling.done():  # the bot may be stopping, and a large copy takes minutes
                original.interrupt()
                copy.interrupt()
                await asyncio.wait([filling], timeout=LOOK_SECONDS)
            filling.exception()


def _fill(original: sqlite3.Connection, copy: sqlite3.Connection, draft: Path) -> None:
    original.execute("VACUUM INTO ?", [str(draft)])
    [(verdict,)] = copy.execute("PRAGMA integrity_check(1)").fetchall()
    if verdict != "ok":
        raise sqlite3.DatabaseError(f"the database is damaged ({verdict})")


def flush(path: Path) -> None:
    with path.open("r+b") as file:
        os.fsync(file.fileno())


def put_in_place(draft: Path, target: Path) -> None:
    """Rename a draft, so that both the file and its new name outlast a power cut."""
    flush(draft)
    draft.replace(target)
    with suppress(OSError):  # Windows cannot open a folder
        folder = os.open(target.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


async def _write_file(source: Driver, path: Path) -> None:
    """Copy a database into an empty file, in the same format. The caller flushes it to disk.

    Indexes are quicker to build last, and the triggers would move chips a second time.
    """
    async with Database(await Sqlite.open(path)) as empty:
        await migrations.migrate(empty.driver, 0, await migrations.version_of(source))
    try:
        async with aiosqlite.connect(path) as file, source.snapshot() as stream:
            await file.executescript(f"{_SETTINGS}; BEGIN")
            set_aside = await file.execute_fetchall(_INDEXES_AND_TRIGGERS)
            for kind, name, _ in set_aside:
                await file.execute(f"DROP {kind} {name}")
            for (table,) in await file.execute_fetchall(_TABLES):
                await _fill_table(file, stream, table)
            for _, _, definition in set_aside:
                await file.execute(definition)
            await file.commit()
    except sqlite3.OperationalError as error:
        raise Unavailable(error) from error


async def _fill_table(file: aiosqlite.Connection, stream: Stream, table: str) -> None:
    """Copy one table, writing each batch while the next is read."""
    batches = stream(f"SELECT * FROM {table}")
    rows = await anext(batches, None)
    while rows:
        writing = asyncio.create_task(_insert(file, table, rows))
        try:
            rows = await anext(batches, None)
        finally:
            await writing


async def _insert(file: aiosqlite.Connection, table: str, rows: Sequence[Row]) -> None:
    """Insert many rows with each statement, which is quicker than one by one."""
    one_row = f"({', '.join('?' for _ in rows[0])})"
    batches = [rows[at : at + ROWS_A_STATEMENT] for at in range(0, len(rows), ROWS_A_STATEMENT)]
    for count, alike in groupby(batches, len):
        sql = f"INSERT INTO {table} VALUES {', '.join([one_row] * count)}"
        await file.executemany(sql, [tuple(chain.from_iterable(batch)) for batch in alike])
