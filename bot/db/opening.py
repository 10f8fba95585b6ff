"""Opens the database that a setting names, and upgrades it one process at a time."""

import asyncio
import logging
import sqlite3
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, closing, contextmanager
from pathlib import Path

from bot.db import meta, migrations, sqlite
from bot.db.backups import copying, identity
from bot.db.database import Database
from bot.db.driver import Driver
from bot.engine import BadSetup
from bot.runtime.files import DATA_FOLDER
from bot.runtime.shards import Shards

log = logging.getLogger(__name__)

CUT_SHORT = "A copy into this database was cut short. Recreate it and copy again."
POLL_SECONDS = 0.05


def is_postgres(place: str) -> bool:
    return place.startswith(("postgresql://", "postgres://"))


def file_of(place: str) -> Path:
    with using_sqlite(place):
        return Path(place).expanduser().resolve()


def postgres_files() -> Path:
    """What the files that are kept for a PostgreSQL database are named after."""
    return DATA_FOLDER / "postgres"


def keep_backup_marked(place: str) -> None:
    """Mark a backup that has no mark, as opening it would wipe out the signs that it is one."""
    if not is_postgres(place):
        with using_sqlite(place):
            file = file_of(place)
            is_set_up = file.exists() and sqlite.inspect(file, thorough=False)[1]
            if is_set_up and identity.of_file(file).backup_of == "":
                sqlite.inspect(file)  # a damaged file is left untouched
                identity.mark_as_backup(file)


async def open_database(
    place: str, *, create: bool = True, migrate: bool = True, shards: Shards | None = None
) -> Database:
    """Open an SQLite file or a PostgreSQL URL, bring it up to date, and claim any shards."""
    driver = await (connect_postgres(place) if is_postgres(place) else _sqlite(place, create))
    db = Database(driver)
    try:
        version = await migrations.version_of(driver)
        if version == 0 and not create:
            raise BadSetup("The database is empty. Check HOLECARD_DATABASE.")
        if version == 0:
            await migrations.migrate(driver, 0, version := migrations.newest())
        if await meta.get(db, meta.UNFINISHED):
            raise BadSetup(CUT_SHORT)
        if shards or (migrate and version < migrations.newest()):
            async with turn(driver):  # a migration holds every shard for a while
                if migrate:
                    await _upgrade(db)
                if shards:
                    await driver.claim(shards)
    except BaseException:
        await db.close()
        raise
    return db


@contextmanager
def using_sqlite(place: str) -> Iterator[None]:
    """Refuse in plain words if the file cannot be used."""
    if "://" in place:
        raise BadSetup("HOLECARD_DATABASE is a file's path or a postgresql:// URL.")
    if sqlite3.sqlite_version_info < (3, 35):
        raise BadSetup(f"Holecard needs SQLite 3.35; this Python has {sqlite3.sqlite_version}.")
    try:
        yield
    except (OSError, sqlite3.OperationalError) as error:
        cure = "Set HOLECARD_DATABASE to a file that can be written."
        raise BadSetup(f"Cannot use the database {place}: {error}. {cure}") from None
    except sqlite3.DatabaseError as error:
        raise BadSetup(
            f"The database {place} is damaged ({error}) and was left untouched. Restore a backup."
        ) from None


async def _sqlite(place: str, create: bool) -> Driver:
    path = file_of(place)
    with using_sqlite(place):
        if path.exists():
            migrations.check(*sqlite.inspect(path))
        elif create:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.touch(mode=0o600)  # it holds the secrets of live shoes
        else:
            raise BadSetup(f"There is no database at {path}. Check HOLECARD_DATABASE.")
        return await sqlite.Sqlite.open(path)


async def connect_postgres(url: str) -> Driver:
    try:
        from bot.db.postgres.driver import Postgres
    except ModuleNotFoundError:
        raise BadSetup('PostgreSQL needs the postgres extra: pip install ".[postgres]".') from None
    return await Postgres.open(url, postgres_files())


async def _upgrade(db: Database) -> None:
    """Back up and migrate an older database. Call it during this process's turn."""
    driver = db.driver
    version = await migrations.version_of(driver)
    if version == migrations.newest():  # another process had its turn first
        return
    async with alone(driver):
        name = f"{driver.backups.name}.format-{version}-{time.time_ns()}.backup"
        backup = driver.backups.with_name(name)
        log.info("Backing up the database to %s", backup)
        await copying.back_up(db, backup)
        log.info("Migrating the database; a backup is in %s", backup)
        await migrations.migrate(driver, version, migrations.newest())


@asynccontextmanager
async def alone(driver: Driver) -> AsyncIterator[None]:
    """Hold every shard, or refuse if a bot is running. After a failure, close the database."""
    await driver.claim(Shards())
    yield
    await driver.release()


@asynccontextmanager
async def turn(driver: Driver) -> AsyncIterator[None]:
    """Wait for other processes that are starting. After a failure, close the database."""
    if isinstance(driver, sqlite.Sqlite):
        path = driver.path.with_name(f"{driver.path.name}.upgrade")
        while not (lock := sqlite.try_lock(path)):  # noqa: ASYNC110 (no event crosses processes)
            await asyncio.sleep(POLL_SECONDS)
        with closing(lock):
            yield
    else:
        await driver.script("SELECT pg_advisory_lock(21)")  # the lock that each script waits for
        yield
        await driver.script("SELECT pg_advisory_unlock(21)")
