import asyncio
import sqlite3
from contextlib import closing

import pytest

from bot.db import opening
from tests.fixtures import midgame, older


@pytest.fixture
def dump():
    """Release 3189829's, in format 1."""
    return midgame.DUMP


@pytest.fixture
def database(dump, either_database, tmp_path, monkeypatch):
    """A release's database, in the middle of its games and not yet migrated."""
    monkeypatch.setattr(opening, "DATA_FOLDER", tmp_path)
    is_postgres = opening.is_postgres(either_database)
    file = tmp_path / "source.db" if is_postgres else either_database
    with closing(sqlite3.connect(file)) as connection:
        connection.executescript(dump.read_text("utf-8"))
    if is_postgres:
        with asyncio.Runner(loop_factory=asyncio.new_event_loop) as runner:
            runner.run(older.copy_to_postgres(file, either_database))
    return either_database
