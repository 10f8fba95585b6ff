"""Whole-database copies: backups, and the move between SQLite and PostgreSQL."""

import asyncio
import sqlite3
from collections.abc import Callable
from pathlib import Path

from bot.engine import BadSetup
from bot.store import bulk, drafts, meta
from bot.store.database import Database
from bot.store.driver import Params, Statement, Unavailable
from bot.store.sqlite import Sqlite

UNFINISHED = "unfinished copy"


async def back_up(db: Database, target: Path) -> None:
    """Write a consistent SQLite copy of either kind of database, while games go on."""
    try:
        _check_new(target)  # before a long wait, and again after it
        with drafts.drafting(target.parent) as draft:
            if isinstance(db.driver, Sqlite):
                await drafts.fill(draft, db.driver.path)
            else:
                await bulk.write_file(db.driver, draft)
            _check_new(target)
            await asyncio.to_thread(drafts.put_in_place, draft, target)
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
    await meta.put(target, UNFINISHED, "yes")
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
    await target.write(Statement("DELETE FROM meta WHERE name = :name", {"name": UNFINISHED}))


async def _tables(db: Database) -> list[str]:
    """Transfers go first: with no players there yet, their trigger moves no chips a second time."""
    names = set(await db.driver.table_names()) - {"migrations", "meta", "transfers"}
    return ["transfers", *sorted(names)]
