"""Putting a backup in the database's place. Until the last step, only a draft is changed."""

import shutil
import sqlite3
import tempfile
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager, closing, suppress
from dataclasses import dataclass
from pathlib import Path

from bot.db import migrations, sqlite
from bot.db.backups import copying, identity
from bot.db.database import Database
from bot.db.driver import Row
from bot.db.opening import file_of, is_postgres, open_database
from bot.engine import BadSetup
from bot.runtime.shards import Shards

Read = Callable[[str], Awaitable[Sequence[Row]]]

LOGS = ("-wal", "-journal")


@dataclass
class Restored:
    db: Database
    replaced: Path | None = None
    """Where the old file has been kept, once the restore is over."""


@asynccontextmanager
async def restoring(backup: Path, place: str) -> AsyncIterator[Restored]:
    """Yields an up-to-date copy of the backup, which takes the place if the block ends well."""
    way = _into_postgres if is_postgres(place) else _over_sqlite
    try:
        async with way(file_of(str(backup)), place) as restored:
            yield restored
    except OSError as error:
        raise BadSetup(f"Cannot restore {backup}: {error}.") from None


async def salvage(place: str, copy_out: Callable[[str, Read], Awaitable[None]]) -> None:
    """Call `copy_out` with the identity of the file that is to be replaced, if it can be read."""
    if is_postgres(place) or not (path := file_of(place)).exists():
        return
    with suppress(OSError, sqlite3.DatabaseError), closing(sqlite.reader(path)) as file:

        async def read(sql: str) -> Sequence[Row]:
            return file.execute(sql).fetchall()

        if name := identity.of_file(path).identity:
            await copy_out(name, read)


@asynccontextmanager
async def _over_sqlite(backup: Path, place: str) -> AsyncIterator[Restored]:
    """Restore over a file, which is not opened, since it may be damaged."""
    file = file_of(place)
    if file == backup:
        raise BadSetup(f"{backup} is the database itself. Name a backup of it.")
    _check(backup)
    with copying.drafting(file.parent) as draft, sqlite.claim(file, Shards()):
        async with _opened(backup, draft) as db:
            restored = Restored(db)
            yield restored
        restored.replaced = _replace(file, draft)


@asynccontextmanager
async def _into_postgres(backup: Path, url: str) -> AsyncIterator[Restored]:
    _check(backup)
    async with await open_database(url, shards=Shards()) as target:
        if await copying.count_rows(target):
            raise BadSetup(
                "The PostgreSQL database is not empty, and is kept as it is. Create a new one, "
                "point HOLECARD_DATABASE at that, and restore again."
            )
        with copying.drafting(Path(tempfile.gettempdir())) as draft:
            async with _opened(backup, draft) as db:
                yield Restored(db)
                await copying.copy(db, target, lambda rows: None)


def _check(backup: Path) -> None:
    if not backup.is_file():
        raise BadSetup(f"There is no file {backup}. Name one of Holecard's backups.")
    try:
        tables, version = sqlite.inspect(backup)
    except sqlite3.DatabaseError as error:
        raise _unusable(backup, error) from None
    if not version or "transfers" not in tables:
        raise _unusable(backup, "it does not hold Holecard's data")
    migrations.check(tables, version)


@asynccontextmanager
async def _opened(backup: Path, draft: Path) -> AsyncIterator[Database]:
    try:
        await copying.fill(draft, backup)
    except sqlite3.DatabaseError as error:
        raise _unusable(backup, error) from None
    # An ordinary opening would make a backup of the backup before it migrated.
    async with await open_database(str(draft), migrate=False) as db:
        version = await migrations.version_of(db.driver)
        await migrations.migrate(db.driver, version, migrations.newest())
        yield db


def _unusable(backup: Path, cause: object) -> BadSetup:
    return BadSetup(f"Cannot restore {backup}: {cause}. Nothing was changed.")


def _replace(file: Path, draft: Path) -> Path | None:
    kept = _keep(file) if file.exists() else None
    for ending in (*LOGS, "-shm"):  # SQLite would apply them to the new file
        Path(f"{file}{ending}").unlink(missing_ok=True)
    copying.put_in_place(draft, file)
    return kept


def _keep(file: Path) -> Path:
    """Copy the old file aside. If it were moved, a kill could leave the bot with no database."""
    _fold_log(file)
    kept = file.with_name(f"{file.name}.replaced-{time.time_ns()}")
    for ending in ("", *LOGS):
        if Path(f"{file}{ending}").exists():
            copy = Path(f"{kept}{ending}")
            copy.touch(mode=0o600)
            shutil.copyfile(f"{file}{ending}", copy)
            copying.flush(copy)
    return kept


def _fold_log(file: Path) -> None:
    """Make the file whole by itself, unless it is too damaged. That needs it to be out of use."""
    try:
        with closing(sqlite3.connect(file, timeout=0)) as connection:
            connection.execute("PRAGMA journal_mode = DELETE")
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            raise BadSetup(f"Another program has {file} open. Close it, and try again.") from None
