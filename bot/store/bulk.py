"""Filling a new SQLite file from a snapshot, fast. A file that is cut short is of no use."""

import asyncio
import sqlite3
from collections.abc import Sequence
from itertools import chain
from pathlib import Path

import aiosqlite

from bot.store import migrations
from bot.store.database import Database
from bot.store.driver import Driver, Row, Stream, Unavailable
from bot.store.sqlite import Sqlite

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


async def write_file(source: Driver, path: Path) -> None:
    """Copy a database into an empty file, in the same format. The caller flushes it to disk."""
    async with Database(await Sqlite.open(path)) as empty:
        await migrations.migrate(empty.driver, 0, await migrations.version_of(source))
    try:
        async with aiosqlite.connect(path) as file, source.snapshot() as stream:
            await _fill(file, stream)
    except sqlite3.OperationalError as error:
        raise Unavailable(error) from error


async def _fill(file: aiosqlite.Connection, stream: Stream) -> None:
    """Indexes are quicker to build last, and the triggers would move chips a second time."""
    await file.executescript(f"{_SETTINGS}; BEGIN")
    set_aside = await file.execute_fetchall(_INDEXES_AND_TRIGGERS)
    for kind, name, _ in set_aside:
        await file.execute(f"DROP {kind} {name}")
    for (table,) in await file.execute_fetchall(_TABLES):
        await _fill_table(file, stream, table)
    for _, _, definition in set_aside:
        await file.execute(definition)
    await file.commit()


async def _fill_table(file: aiosqlite.Connection, stream: Stream, table: str) -> None:
    """Each batch is written while the next is read."""
    batches = stream(f"SELECT * FROM {table}")
    rows = await anext(batches, None)
    while rows:
        writing = asyncio.create_task(_insert(file, table, rows))
        try:
            rows = await anext(batches, None)
        finally:
            await writing


async def _insert(file: aiosqlite.Connection, table: str, rows: Sequence[Row]) -> None:
    one_row = f"({', '.join('?' for _ in rows[0])})"

    def statement(count: int) -> str:
        return f"INSERT INTO {table} VALUES {', '.join(one_row for _ in range(count))}"

    values = [
        tuple(chain.from_iterable(rows[start : start + ROWS_A_STATEMENT]))
        for start in range(0, len(rows), ROWS_A_STATEMENT)
    ]
    if left_over := len(rows) % ROWS_A_STATEMENT:
        await file.execute(statement(left_over), values.pop())
    if values:
        await file.executemany(statement(ROWS_A_STATEMENT), values)
