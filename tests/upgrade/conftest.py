import asyncio
import sqlite3
from contextlib import closing

import pytest

from bot.store import opening
from tests.fixtures import midgame, older
from tests.loopback.clock import FakeClockLoop


@pytest.fixture
def database(either_database, tmp_path, monkeypatch):
    """Release 3189829's database, in the middle of its games and still in format 1."""
    monkeypatch.setattr(opening, "DATA_FOLDER", tmp_path)
    is_postgres = opening.is_postgres(either_database)
    file = tmp_path / "source.db" if is_postgres else either_database
    with closing(sqlite3.connect(file)) as connection:
        connection.executescript(midgame.DUMP.read_text("utf-8"))
    if is_postgres:
        with asyncio.Runner(loop_factory=asyncio.new_event_loop) as runner:
            runner.run(older.copy_to_postgres(file, either_database))
    return either_database


def pytest_asyncio_loop_factories(config, item):
    if item.path.name in ("test_midgame.py", "test_restored.py"):
        return {"fake-clock": FakeClockLoop}
    return {"real-clock": asyncio.new_event_loop}
