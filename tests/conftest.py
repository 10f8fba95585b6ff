import asyncio
import compileall
import gc
import logging
import os
import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from hypothesis import settings

from bot.casino.audit import audit
from bot.db import open_database
from bot.runtime.worker import Worker
from tests.loopback.clock import FakeClockLoop
from tests.support import blank, postgres
from tests.support.stacking import stacked_shoes
from tests.support.windows import IS_WINDOWS

PROJECT = Path(__file__).parents[1]
ON_THE_FAKE_CLOCK = {"rig", "room"}
SLOW_ON_POSTGRESQL = {
    "tests/bot/cli/test_balances.py",
    "tests/bot/cli/test_identity.py",
    "tests/bot/db/test_slices.py",
    "tests/bot/rounds/test_shares.py",
    "tests/cogs/calendar/test_agenda.py",
    "tests/cogs/leaderboard/test_listing.py",
    "tests/upgrade/test_midgame.py",
    "tests/upgrade/test_migrating.py",
}
"""These always run on SQLite, and on PostgreSQL with the soak."""

pytest_plugins = ["tests.support.room", "tests.support.simulated", "tests.support.venue"]


def pytest_asyncio_loop_factories(config, item):
    if ON_THE_FAKE_CLOCK & {*item.fixturenames} or item.get_closest_marker("fake_clock"):
        return {"fake-clock": FakeClockLoop}
    return {"real-clock": asyncio.new_event_loop}


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        is_slow = item.path.relative_to(PROJECT).as_posix() in SLOW_ON_POSTGRESQL
        if is_slow and re.search(r"\[.*postgres", item.name):
            item.add_marker("soak")


def pytest_configure():
    settings.register_profile("untimed", deadline=None)
    settings.load_profile("untimed")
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
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    monkeypatch.setattr("bot.db.opening.DATA_FOLDER", tmp_path / "holecard")
    monkeypatch.chdir(tmp_path)


@pytest.fixture(autouse=True)
def no_logged_errors(caplog, request):
    """The bot logs what it cannot raise. A test that expects an error is marked `logs_errors`."""
    yield
    errors = [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
    if not request.node.get_closest_marker("logs_errors"):
        assert not errors, [logging.Formatter().format(record) for record in errors]


@pytest.fixture(autouse=True)
def commands_in_english(monkeypatch, request):
    """Most of a bot's start goes on translating its commands, which few tests look at."""
    if "locales" not in request.path.parts:
        monkeypatch.setattr("bot.chat.commands._languages", dict)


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
