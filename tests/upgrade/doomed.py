"""Upgrade a database, and hang inside the migration's transaction, to be killed there."""

import asyncio
import shutil
import sys
from pathlib import Path

from bot.db import migrations, opening

ENDLESS = {
    # The ballast overflows the cache, so that uncommitted pages reach the disk.
    "sqlite": """
        CREATE TABLE ballast AS SELECT zeroblob(8000000);
        WITH RECURSIVE forever (n) AS (SELECT 1 UNION ALL SELECT n FROM forever)
        SELECT COUNT(*) FROM forever;
    """,
    "postgres": "SELECT pg_sleep(60);",
}


def main(place, folder):
    opening.DATA_FOLDER = folder
    migrations.FOLDER = shutil.copytree(migrations.FOLDER, folder / "migrations")
    for dialect, sql in ENDLESS.items():
        with (migrations.FOLDER / f"0002.{dialect}.sql").open("a", encoding="utf-8") as file:
            file.write(sql)
    asyncio.run(opening.open_database(place))


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
