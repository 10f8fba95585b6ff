import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.db import Statement, examining, open_database
from bot.runtime.shards import Shards
from bot.tables import storage
from bot.tables import store as stored
from tests.bot.cli.test_database import holecard
from tests.fixtures import midgame
from tests.support import blank
from tests.support.books import contents, enter, stake


@pytest.fixture
def backup(tmp_path):
    """Release 3189829's, with open hands, open bets and a lasting shoe."""
    with closing(sqlite3.connect(tmp_path / "backup.db")) as file:
        file.executescript(midgame.DUMP.read_text("utf-8"))
    return tmp_path / "backup.db"


def query(file, sql):
    with closing(sqlite3.connect(file)) as connection:
        return connection.execute(sql).fetchall()


async def test_a_first_release_backup_is_restored_with_no_secret_that_it_held(
    backup, either_database, monkeypatch
):
    monkeypatch.setenv("HOLECARD_DATABASE", either_database)
    before, worth = backup.read_bytes(), "SELECT id, balance + staked FROM players ORDER BY id"
    old = [json.loads(state) for (state,) in query(backup, "SELECT state FROM tables")]
    assert any(state["lasting"] and state["shoe_is_live"] for state in old)
    result = await holecard("restore", backup)
    assert (result.exit_code, "Called off" in result.stdout) == (0, True), result.output
    async with await open_database(either_database, create=False) as db:
        assert list(map(tuple, await db.read(worth))) == query(backup, worth)
        keys = [key for key, _, _ in await stored.every(db)]
        tables = [await storage.read(db, key, (await stored.load(db, key))[1]) for key in keys]
    assert len(tables) == len(old)
    assert any(table.stacks for table in tables)
    for table in tables:
        assert table.next_secret.hex() not in str(old)
        assert not any([table.hashes.live, table.in_play, table.announced, table.bet_was_informed])
    assert backup.read_bytes() == before


async def test_it_waits_for_the_bot_to_stop_and_keeps_what_it_replaces(database, backup, tmp_path):
    blank.put_at(database)
    async with await open_database(database, shards=Shards(2, (1,))) as db:
        await enter(db)
        replaced = await contents(db)
        assert "already running" in (await holecard("restore", backup)).stderr
    async with await open_database(database):
        assert "Another program" in (await holecard("restore", backup)).stderr
    result = await holecard("restore", backup)
    [kept] = tmp_path.glob("*.replaced-*")
    assert kept.name in result.stdout
    async with await open_database(str(kept)) as db:
        assert await contents(db) == replaced


async def test_a_damaged_database_is_replaced_and_so_is_a_jammed_table(tmp_path):
    blank.put_at("backup.db")
    async with await open_database("backup.db") as db:
        await stake(db, await enter(db), 100)
        await db.write(
            Statement("INSERT INTO challenges VALUES (1, 1, 'done', ''), (1, 2, 'new', '')", {}),
            Statement("INSERT INTO attempts VALUES (1, 1, 1, 0, 'hit', 5, 0, 0)", {}),
            Statement("INSERT INTO attempts VALUES (1, 2, 1, 0, 'hit', NULL, 0, 0)", {}),
        )
    for name in ("holecard.db", "holecard.db-wal"):
        (tmp_path / name).write_bytes(b"rubbish" * 999)
    assert (await holecard("restore", "backup.db")).exit_code == 0
    assert query("holecard.db", "SELECT staked FROM players") == [(0,)]
    assert query("holecard.db", "SELECT day FROM challenges UNION SELECT day FROM attempts") == [
        (1,)
    ]
    assert b"rubbish" * 999 in [kept.read_bytes() for kept in tmp_path.glob("*.replaced-*")]


async def test_what_is_no_sound_backup_changes_nothing(database, backup, tmp_path):
    blank.put_at(database)
    (tmp_path / "text").write_text("user_id,balance" * 99)
    (tmp_path / "empty").touch()
    with closing(sqlite3.connect(backup)) as file, file:
        file.execute("UPDATE players SET balance = 1")
    for name, cause in {
        "missing": "There is no file",
        "text": "not a database",
        "empty": "does not hold Holecard's data",
        "holecard.db": "the database itself",
        "backup.db": "Nothing was changed",
    }.items():
        result = await holecard("restore", name)
        assert (result.exit_code, cause in result.stderr) == (1, True), result.output
    assert (tmp_path / "holecard.db").read_bytes() == blank.content()
    assert not list(tmp_path.glob(".holecard-*"))


@pytest.mark.parametrize("is_new", [True, False])
async def test_a_kill_that_leaves_a_journal_does_not_stop_the_next_start(is_new, backup, database):
    """A file turns to WAL in one last transaction that has a journal."""
    source = Path("new.db") if is_new else backup
    with closing(sqlite3.connect(source, isolation_level=None)) as file:
        file.executescript("PRAGMA cache_size = 1; BEGIN; CREATE TABLE spill (pages)")
        file.execute("INSERT INTO spill VALUES (zeroblob(200000))")
        for copy in (database, "examined.db"):
            for ending in ("", "-journal"):
                shutil.copy(f"{source}{ending}", f"{copy}{ending}")
    assert await examining.examine("examined.db") == (0 if is_new else 1)
    async with await open_database(database, shards=Shards()) as db:
        assert bool(await db.read("SELECT 1 FROM players")) != is_new
