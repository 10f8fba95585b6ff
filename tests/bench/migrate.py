"""The whole upgrade of a large database from format 1, beside a plain copy of its file."""

import os
import shutil
import sqlite3
import tempfile
import time
from contextlib import closing
from pathlib import Path
from unittest.mock import patch

from bot.db import migrations, open_database
from tests.bench import filling, report
from tests.fixtures import older
from tests.support import postgres

LIMIT_SECONDS = 60


async def run(options):
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        file = folder / "holecard.db"
        await older.create_file(file, 1)
        filling.store_history(file, options.members, options.stored)
        megabytes = file.stat().st_size / 1e6
        rows = []
        if options.postgres:
            with postgres.Server(fsync="on", shared_buffers="128MB") as server:
                await older.copy_to_postgres(file, server.url())
                server.execute("VACUUM")  # as the server does by itself, long before an upgrade
                rows.append(await _measure("PostgreSQL", server.url(), file, options.stored))
        rows.insert(0, await _measure("SQLite", str(file), file, options.stored))
    title = f"Upgrading {options.members:,} players and {options.stored:,} rounds from format 1"
    report.table(title, rows, f"The SQLite file is {megabytes:,.0f} MB.")


async def _measure(kind, place, file, rounds):
    copying = _time_a_copy(file)
    with patch("bot.db.opening.DATA_FOLDER", file.parent):
        began = time.perf_counter()
        async with await open_database(place) as db:
            upgrading = time.perf_counter() - began
            assert await migrations.version_of(db.driver) == migrations.newest()
    [backup] = file.parent.glob("*.format-1-*.backup")
    with closing(sqlite3.connect(backup)) as connection:
        assert connection.execute("SELECT COUNT(*) FROM rounds").fetchone() == (rounds,)
    backup.unlink()
    return {
        "Database": kind,
        "Backup and migration, s": upgrading,
        "A plain copy of the file, s": copying,
        "× the copy": report.ratio(upgrading, copying),
        f"Under {LIMIT_SECONDS} s": "yes" if upgrading < LIMIT_SECONDS else "NO",
    }


def _time_a_copy(file):
    """It is flushed to disk, as a backup is."""
    began = time.perf_counter()
    copy = shutil.copyfile(file, file.with_name("copy"))
    with copy.open("r+b") as written:
        os.fsync(written.fileno())
    seconds = time.perf_counter() - began
    copy.unlink()
    return seconds
