"""Whether a start could use a database, found without creating, migrating or claiming it."""

import os
from contextlib import closing
from pathlib import Path

from bot.engine import BadSetup
from bot.store import copying, migrations, opening, sqlite

_UNFINISHED = "SELECT 1 FROM meta WHERE name = :name", {"name": copying.UNFINISHED}


async def examine(place: str) -> int:
    """The database's format, or 0 if it is yet to be set up. Refuses as a start would."""
    if opening.is_postgres(place):
        return await _postgres(place)
    with opening.using_sqlite(place):
        return _sqlite(place)


def _sqlite(place: str) -> int:
    path = Path(place).expanduser().resolve()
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
        if version and connection.execute(*_UNFINISHED).fetchall():
            raise BadSetup(opening.CUT_SHORT)
    return version


async def _postgres(url: str) -> int:
    driver = await opening.connect_postgres(url)
    try:
        version = await migrations.version_of(driver)
        if version and await driver.read(*_UNFINISHED):
            raise BadSetup(opening.CUT_SHORT)
        if version < migrations.newest():
            may_write = "has_schema_privilege(current_schema(), 'CREATE')"
        else:
            may_write = "has_table_privilege('transfers', 'INSERT')"
        sql = f"SELECT {may_write}, current_setting('transaction_read_only')"
        [(is_allowed, read_only)] = await driver.read(sql, {})
    finally:
        await driver.close()
    if read_only == "on":
        raise BadSetup("Cannot use PostgreSQL: it is read-only. Point the URL at the primary.")
    if not is_allowed:
        raise BadSetup("Cannot use PostgreSQL: this user may not write. Make this user its owner.")
    return version
