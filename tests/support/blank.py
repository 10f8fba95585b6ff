"""A new SQLite database, which is quicker to copy than to migrate."""

import asyncio
import tempfile
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path

from bot.db import open_database
from bot.db.opening import is_postgres


def put_at(place):
    """PostgreSQL, and a file that is there already, are left as they are."""
    path = Path(place)
    if not is_postgres(str(place)) and path.parent.exists() and not path.exists():
        path.touch(mode=0o600)
        path.write_bytes(content())


@cache
def content():
    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(1) as thread:
        path = Path(folder, "blank.db")
        thread.submit(asyncio.run, _create(path)).result()  # the caller's loop may be running
        return path.read_bytes()


async def _create(path):
    db = await open_database(str(path))
    await db.close()
