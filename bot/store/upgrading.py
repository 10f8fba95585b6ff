"""Backing up and migrating an older database, one process at a time."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from pathlib import Path

from bot.store import copying, migrations
from bot.store.database import Database
from bot.store.driver import Driver
from bot.store.locks import try_lock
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
    path = database.with_name(f"{database.name}.upgrade")
    while not (lock := try_lock(path)):  # noqa: ASYNC110 (no event crosses processes)
        await asyncio.sleep(POLL_SECONDS)
    with closing(lock):
        yield
