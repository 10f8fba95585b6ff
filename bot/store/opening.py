"""From a setting to a database that is ready for use."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from bot.engine import BadSetup
from bot.runtime.folders import DATA_FOLDER
from bot.runtime.shards import Shards
from bot.store import copying, meta, migrations, sqlite
from bot.store.database import Database
from bot.store.driver import Driver
from bot.store.upgrading import upgrade

CUT_SHORT = "A copy into this database was cut short. Recreate it and copy again."


def is_postgres(place: str) -> bool:
    return place.startswith(("postgresql://", "postgres://"))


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
        if await meta.get(db, copying.UNFINISHED):
            raise BadSetup(CUT_SHORT)
        must_migrate = migrate and version < migrations.newest()
        if shards or must_migrate:  # first, so that a running bot's format is not changed under it
            await driver.claim(shards or Shards())
        if must_migrate:
            await upgrade(db)
    except BaseException:
        await db.close()
        raise
    return db


async def _sqlite(place: str, create: bool) -> Driver:
    with using_sqlite(place):
        return await sqlite.Sqlite.open(_prepare(place, create))


@contextmanager
def using_sqlite(place: str) -> Iterator[None]:
    """Refuse in plain words if the file cannot be used."""
    if "://" in place:
        raise BadSetup("HOLECARD_DATABASE is a file's path or a postgresql:// URL.")
    if sqlite3.sqlite_version_info < (3, 35):
        raise BadSetup(
            "Holecard needs SQLite 3.35; this Python has {version}.", version=sqlite3.sqlite_version
        )
    try:
        yield
    except (OSError, sqlite3.OperationalError) as error:
        raise BadSetup(
            "Cannot use the database {place}: {error}. Set HOLECARD_DATABASE to a file that "
            "can be written.",
            place=place,
            error=str(error),
        ) from None
    except sqlite3.DatabaseError as error:
        raise BadSetup(
            "The database {place} is damaged ({error}) and was left untouched. Restore a backup.",
            place=place,
            error=str(error),
        ) from None


def _prepare(place: str, create: bool) -> Path:
    path = Path(place).expanduser().resolve()
    if path.exists():
        migrations.check(*sqlite.inspect(path))
    elif create:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch(mode=0o600)  # it holds the secrets of live shoes
    else:
        raise BadSetup("There is no database at {path}. Check HOLECARD_DATABASE.", path=str(path))
    return path


async def connect_postgres(url: str) -> Driver:
    try:
        from bot.store.postgres import Postgres
    except ModuleNotFoundError:
        raise BadSetup('PostgreSQL needs the postgres extra: pip install ".[postgres]".') from None
    return await Postgres.open(url, DATA_FOLDER / "postgres")
