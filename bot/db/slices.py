"""Cuts long work for the writer into slices, so that no game waits behind more than one."""

import asyncio
import time
from collections.abc import Sequence

from bot.db.database import Database
from bot.db.driver import Row, Statement

ROWS = 100
"""Few enough that a slice takes about as long as a move."""


async def write(db: Database, *statements: Statement) -> Sequence[Row]:
    """Store a slice. If its last statement says it was a full one, rest for as long as it took."""
    began = time.monotonic()
    rows = await db.write(*statements)
    if len(rows) >= ROWS:
        await asyncio.sleep(time.monotonic() - began)
    return rows


def deleting(table: str, key: str, where: str, **params: object) -> Statement:
    """One slice of a delete. `where` has to follow an index."""
    chosen = f"SELECT {key} FROM {table} WHERE {where} LIMIT {ROWS}"
    return Statement(f"DELETE FROM {table} WHERE ({key}) IN ({chosen}) RETURNING 1", params)


async def repeat(db: Database, statement: Statement) -> None:
    """Run a statement that returns a row for each that it changes, until none is left."""
    while len(await write(db, statement)) >= ROWS:
        pass
