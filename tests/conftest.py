import compileall
import gc
import logging
import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from bot.runtime.worker import Worker
from bot.store import open_database
from bot.store.audit import audit
from tests import blank, postgres
from tests.stacking import stacked_shoes
from tests.windows import IS_WINDOWS

PROJECT = Path(__file__).parents[1]


def pytest_configure():
    gc.set_threshold(100_000)  # as the bot does
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # as the worker does, since spare threads spin
    # Where Python saves no bytecode, each bot would compile its cogs, and each process the bot.
    for package in ("bot", "cogs"):
        compileall.compile_dir(PROJECT / package, quiet=2)


def pytest_collection_finish():
    blank.content()  # before any test can change the migrations
    gc.freeze()


@pytest.fixture(autouse=True)
def no_outside_settings(monkeypatch, tmp_path):
    """A developer's own token, database and .env file must never reach a test."""
    for name in os.environ:
        if name == "DISCORD_TOKEN" or name.startswith("HOLECARD_"):
            monkeypatch.delenv(name)
    monkeypatch.setenv("HOLECARD_DATABASE", str(tmp_path / "holecard.db"))
    monkeypatch.chdir(tmp_path)


@pytest.fixture(autouse=True)
def no_logged_errors(caplog, request):
    """The bot logs what it cannot raise. A test that expects an error is marked `logs_errors`."""
    yield
    errors = [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
    if not request.node.get_closest_marker("logs_errors"):
        assert not errors, [logging.Formatter().format(record) for record in errors]


@pytest.fixture(scope="session")
def postgres_server():
    """One server for each test process. Its tests run one at a time, so any may restart it."""
    if IS_WINDOWS:
        pytest.skip("the throwaway PostgreSQL is stopped by a POSIX signal")
    if not postgres.programs():
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(postgres.MISSING)
    with postgres.Server() as server:
        yield server


@pytest.fixture
def postgres_database(postgres_server):
    """The URL of a new, empty PostgreSQL database."""
    with postgres_server.database() as url:
        yield url


@pytest.fixture(params=["sqlite", "postgres"])
def either_database(request, tmp_path):
    """An SQLite path, then a PostgreSQL URL."""
    if request.param == "postgres":
        return request.getfixturevalue("postgres_database")
    return str(tmp_path / "holecard.db")


@pytest.fixture
def database(tmp_path):
    """Where `db` is kept. Override this with `either_database` to run on PostgreSQL too."""
    return str(tmp_path / "holecard.db")


@pytest.fixture
async def db(database):
    """A new database, whose books must balance when the test ends."""
    blank.put_at(database)
    async with await open_database(database) as db:
        yield db
        assert (await audit(db)).faults == []


@pytest.fixture
def stack():
    with stacked_shoes() as stack:
        yield stack


@pytest.fixture
def worker():
    """A thread starts faster than a process, and sees stacked shoes."""
    worker = Worker(lambda: ThreadPoolExecutor(1))
    yield worker
    worker.stop()
