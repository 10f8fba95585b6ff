import asyncio
import logging
import sqlite3
import threading
from contextlib import closing

import pytest

from bot.db import Unavailable, meta, sqlite
from tests.support.books import START, again, enter, play, settle
from tests.support.windows import posix_only


@pytest.fixture
def database(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite, "LOCK_WAIT", 0.05)
    return str(tmp_path / "holecard.db")


async def test_a_full_disk_refuses_a_write_whole_and_play_goes_on_once_there_is_room(db):
    ann = await enter(db)
    await db.read_after_writes("PRAGMA max_page_count = 1")  # which means: no more than now
    with pytest.raises(Unavailable, match=r"disk is full.*No chips are lost"):
        await play(db, ann, 100, cards="Th " * 5000)
    assert (await again(db, ann))[4:6] == (START - 100, 100)
    await db.read_after_writes("PRAGMA max_page_count = 1000")
    await settle(db, ann, 100, 100, cards="Th " * 5000)
    assert (await again(db, ann)).balance == START + 100


@posix_only
async def test_a_disk_that_fails_during_the_commit_itself_is_survived_too(db):
    import resource

    ann, limits = await enter(db), resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (1, limits[1]))
    logging.disable()  # pytest's capture is a file too
    try:
        with pytest.raises(Unavailable, match="disk I/O error"):
            await play(db, ann, 100)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
        logging.disable(logging.NOTSET)
    await play(db, ann, 7)
    assert (await again(db, ann)).balance == START + 7


async def test_a_locked_database_can_be_read_but_refuses_writes_until_it_is_let_go(db, database):
    ann = await enter(db)
    with closing(sqlite3.connect(database)) as other:
        other.execute("BEGIN IMMEDIATE")
        for write in (play(db, ann, 100), meta.ping(db)):
            with pytest.raises(Unavailable, match="database is locked"):
                await write
        assert await again(db, ann) == ann
    await play(db, ann, 7)
    assert (await again(db, ann)).balance == START + 7


async def test_two_reports_run_side_by_side_and_a_failed_one_frees_its_connection(db):
    both = threading.Barrier(2, timeout=5)
    for connection in db.driver._connections:
        await connection.create_function("meet", 0, both.wait)
    for _ in range(sqlite.SLOW_READERS):
        with pytest.raises(sqlite3.OperationalError):
            await db.report("SELECT no_such_column FROM players")
    async with asyncio.timeout(10):
        met = await asyncio.gather(db.report("SELECT meet()"), db.report("SELECT meet()"))
    assert sorted(met) == [[(0,)], [(1,)]]
