"""Finds out whether a start could use what is in the database's place. Nothing is written."""

import os
from contextlib import closing
from enum import Enum, auto
from pathlib import Path
from urllib.parse import parse_qs

from bot.db import meta, migrations, opening, sqlite
from bot.db.backups import identity, nightly
from bot.db.backups.identity import Label
from bot.db.backups.register import Register
from bot.db.database import Database
from bot.engine import BadSetup

_UNFINISHED = f"SELECT 1 FROM meta WHERE name = '{meta.UNFINISHED}'"
ON_PURPOSE = "`holecard run --new-database`"


class Found(Enum):
    NOTHING = auto()
    """No database, or one that has never been used."""
    DATABASE = auto()
    BACKUP = auto()
    """Or any other copy that is older than what was last played here."""


class WrongDatabase(BadSetup):
    """The database that belongs here is gone, or another is in its place."""


async def examine(place: str) -> int:
    """The database's format, or 0 if it is yet to be set up. Refuses as a start would."""
    if opening.is_postgres(place):
        return await _examine_postgres(place)
    with opening.using_sqlite(place):
        return _examine_file(opening.file_of(place))


def _examine_file(path: Path) -> int:
    folder = next(parent for parent in (*path.parents, path) if parent.exists())
    if not folder.is_dir():
        raise NotADirectoryError(f"{folder} is not a folder")
    if not os.access(folder, os.W_OK | os.X_OK):  # the log and the locks go beside the file
        raise PermissionError(f"this user cannot write in {folder}")
    if not path.exists():
        return 0
    sqlite.check_writable(path)
    tables, version = sqlite.inspect(path)
    migrations.check(tables, version)
    with closing(sqlite.reader(path)) as connection:
        if version and connection.execute(_UNFINISHED).fetchall():
            raise BadSetup(opening.CUT_SHORT)
    return version


async def _examine_postgres(url: str) -> int:
    async with Database(await opening.connect_postgres(url)) as db:
        version = await migrations.version_of(db.driver)
        if version and await db.read(_UNFINISHED):
            raise BadSetup(opening.CUT_SHORT)
        if version < migrations.newest():
            may_write = "has_schema_privilege(current_schema(), 'CREATE')"
        else:
            may_write = "has_table_privilege('transfers', 'INSERT')"
        sql = f"SELECT {may_write}, current_setting('transaction_read_only')"
        [(is_allowed, read_only)] = await db.read(sql)
    if read_only == "on":
        raise BadSetup("Cannot use PostgreSQL: it is read-only. Point the URL at the primary.")
    if not is_allowed:
        raise BadSetup("Cannot use PostgreSQL: this user may not write. Make this user its owner.")
    return version


def register_of(place: str) -> Register:
    if not opening.is_postgres(place):
        file = opening.file_of(place)
        return Register(file.with_name(f"{file.name}.register"))
    start, _, query = place.partition("?")
    options = parse_qs(query)
    address = [start.partition("://")[2].rpartition("@")[2]]  # without the password
    address += [options[name][0] for name in ("host", "port", "dbname") if name in options]
    return Register(opening.postgres_files().with_suffix(".register"), " ".join(address))


async def recognise(place: str, backup_folder: Path | None = None) -> Found:
    """Tell what is in the database's place, and refuse if it is not what belongs there."""
    register = register_of(place)
    # Read first, so that a process that is starting beside this one cannot put it ahead.
    expected = register.expected()
    reached = register.entry(expected).last_transfer if expected else 0
    label = await _label(place)
    is_postgres = opening.is_postgres(place)
    name = "The PostgreSQL database" if is_postgres else f"The database {opening.file_of(place)}"
    has_lost_ledger = label == Label(expected) and reached > 0
    if not label or not label.identity or has_lost_ledger:
        made = _backups(place, backup_folder, expected)
        if expected or any(each.identity or not label for each in made.values()):
            raise WrongDatabase(f"{name} was in use, and is now missing or empty. {_cure(made)}")
        return Found.NOTHING
    if expected and label.identity != expected:
        raise WrongDatabase(
            f"{name} is not the one that was in use here. Check HOLECARD_DATABASE, or put the "
            f"right one back. If you mean to use this one, start once with {ON_PURPOSE}."
        )
    is_behind = label.last_transfer < reached
    return Found.BACKUP if is_behind or label.backup_of is not None else Found.DATABASE


def _cure(made: dict[Path, Label]) -> str:
    wanted = [backup for backup in made if ".replaced-" not in backup.name]
    newest = max(wanted, key=lambda backup: (backup.stat().st_mtime, backup), default=None)
    restore = f'its newest backup: `holecard restore "{newest}"`' if newest else "a backup"
    return (
        f"Check HOLECARD_DATABASE, or restore {restore}. "
        f"To start afresh, with no chips or settings, start once with {ON_PURPOSE}."
    )


async def _label(place: str) -> Label | None:
    if opening.is_postgres(place):
        async with Database(await opening.connect_postgres(place)) as db:
            return await identity.of(db) if await migrations.version_of(db.driver) else None
    with opening.using_sqlite(place):
        file = opening.file_of(place)
        if not file.exists():
            return None
        tables, version = sqlite.inspect(file, thorough=False)
        migrations.check(tables, version)
        return identity.of_file(file) if version else None


def _backups(place: str, folder: Path | None, expected: str | None) -> dict[Path, Label]:
    """Find the backups of the database that was here. With no register, only they show it was."""
    if opening.is_postgres(place):
        made = nightly.find_copies(opening.postgres_files()) if expected else {}
    else:
        file = opening.file_of(place)
        made = nightly.find_copies(file) | nightly.find_nightly(file, nightly.default_folder(file))
        shared = nightly.find_nightly(file, folder.expanduser()) if folder else {}
        others = {b.identity for b in shared.values() if b.backup_of not in (None, "", str(file))}
        made |= {path: b for path, b in shared.items() if expected or b.identity not in others}
    return {path: b for path, b in made.items() if not expected or b.identity == expected}
