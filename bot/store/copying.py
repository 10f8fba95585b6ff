"""Whole-database copies: backups, and the move between SQLite and PostgreSQL."""

import os
import tempfile
from collections.abc import Callable
from pathlib import Path

from bot.engine import BadSetup
from bot.store import bulk, meta
from bot.store.database import Database
from bot.store.driver import Params, Statement, Unavailable
from bot.store.sqlite import Sqlite

UNFINISHED = "unfinished copy"


async def back_up(db: Database, target: Path) -> None:
    """Write a consistent SQLite copy of either kind of database, while games go on."""
    try:
        _check_new(target)  # before a long wait, and again after it
        target.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=target.parent) as folder:
            draft = Path(folder) / "backup"
            draft.touch(mode=0o600)
            if isinstance(db.driver, Sqlite):
                await db.driver.back_up(draft)
            else:
                await bulk.write_file(db.driver, draft)
            _put_in_place(draft, target)
    except OSError as error:
        raise BadSetup(f"Cannot write the backup {target}: {error.strerror}.") from None
    except Unavailable as failure:
        raise BadSetup(
            f"The backup {target} failed, and is not kept: {failure.__cause__}."
        ) from None


def _check_new(target: Path) -> None:
    if target.exists():
        raise BadSetup(f"{target} exists already. Give the backup a new name.")


def _put_in_place(draft: Path, target: Path) -> None:
    _check_new(target)
    with draft.open("r+b") as file:
        os.fsync(file.fileno())
    draft.rename(target)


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
