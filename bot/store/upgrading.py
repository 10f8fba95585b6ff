"""Backing up and migrating an older database, one process at a time."""

import asyncio
import logging
import sqlite3
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from pathlib import Path

from bot.engine import BadSetup
from bot.store import copying, migrations
from bot.store.database import Database
from bot.store.driver import Driver
from bot.store.sqlite import Sqlite

log = logging.getLogger(__name__)

POLL_SECONDS = 0.05


async def upgrade(db: Database) -> None:
    """The caller closes the database if this fails, which ends its turn."""
    driver = db.driver
    turn = _file_turn(driver.path) if isinstance(driver, Sqlite) else _postgres_turn(driver)
    async with turn:
        version = await migrations.version_of(driver)
        if version == migrations.newest():  # another process had its turn first
            return
        name = f"{driver.backups.name}.format-{version}-{time.time_ns()}.backup"
        backup = driver.backups.with_name(name)
        log.info("Backing up the database to %s", backup)
        await copying.back_up(db, backup)
        log.info("Migrating the database; a backup is in %s", backup)
        await migrations.migrate(driver, version, migrations.newest())


@asynccontextmanager
async def _postgres_turn(driver: Driver) -> AsyncIterator[None]:
    await driver.script("SELECT pg_advisory_lock(21)")  # the lock that each script waits for
    yield
    await driver.script("SELECT pg_advisory_unlock(21)")


@asynccontextmanager
async def _file_turn(database: Path) -> AsyncIterator[None]:
    """Lock an empty file. The system frees it if the process dies."""
    path = database.with_name(f"{database.name}.upgrade")
    while not (lock := _try_lock(path)):  # noqa: ASYNC110 (no event crosses processes)
        await asyncio.sleep(POLL_SECONDS)
    with closing(lock):
        yield


def _try_lock(path: Path) -> sqlite3.Connection | None:
    lock = None
    try:
        lock = sqlite3.connect(path, timeout=0, isolation_level=None)
        lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
    except sqlite3.OperationalError as error:
        if lock:
            lock.close()
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            return None
        raise BadSetup(
            "Cannot lock {path}: {error}. Check the owner and mode of it and its folder.",
            path=str(path),
            error=str(error),
        ) from None
    return lock
