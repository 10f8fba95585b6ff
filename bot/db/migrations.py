"""Numbered migrations: `N.sql`, any `N-topic.sql`, then a dialect's `N.sqlite.sql` or the like."""

from contextlib import suppress
from importlib.resources import files
from importlib.resources.abc import Traversable

from bot.db.driver import Broken, Conflict, Driver, Failure
from bot.engine import BadSetup, Refusal

FOLDER: Traversable = files("data") / "migrations"


def newest() -> int:
    return max(int(file.name[:4]) for file in FOLDER.iterdir() if file.name.endswith(".sql"))


def check(tables: list[str], version: int) -> None:
    """Refuse a database that is not ours to touch."""
    if tables and not {"migrations", "transfers"} <= set(tables):
        raise BadSetup(
            "That database holds something other than Holecard's data. "
            "Point HOLECARD_DATABASE at Holecard's own, or at a new one."
        )
    if version > newest():
        raise BadSetup(
            f"The database is in format {version}, from a newer Holecard; this one reads up to "
            f"{newest()}. Upgrade Holecard, or restore the backup made before the migration."
        )


async def version_of(driver: Driver) -> int:
    tables, version = await driver.table_names(), 0
    if "migrations" in tables:
        [(version,)] = await driver.read("SELECT COUNT(*) FROM migrations", {})
    check(tables, version)
    return version


async def migrate(driver: Driver, version: int, target: int) -> None:
    for number in range(version + 1, target + 1):
        topics = sorted(f.name for f in FOLDER.iterdir() if f.name.startswith(f"{number:04}-"))
        names = (f"{number:04}.sql", *topics, f"{number:04}.{driver.dialect}.sql")
        parts = [FOLDER / name for name in names]
        sql = "\n".join(part.read_text("utf-8") for part in parts if part.is_file())
        try:
            await driver.script(
                "CREATE TABLE IF NOT EXISTS migrations (version INTEGER PRIMARY KEY);"
                f"INSERT INTO migrations VALUES ({number}); {sql}"
            )
        except (Conflict, Broken):  # another process may have got there first
            with suppress(Refusal, Failure):
                if await version_of(driver) >= number:
                    continue
            raise BadSetup(
                f"The data does not fit format {number}; nothing was changed. Go back to the "
                "version that you had, and run `holecard audit`."
            ) from None
