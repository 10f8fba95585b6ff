import os
import shutil

import pytest

from bot.db import meta, migrations, open_database
from bot.db.backups import copying
from bot.db.examining import examine
from bot.engine import Refusal
from bot.runtime.shards import Shards
from tests.support.books import enter

TODAY = migrations.newest()


def files(folder):
    return {f.name: f.read_bytes() for f in folder.glob("*.db*") if not f.name.endswith("-shm")}


async def test_it_sets_nothing_up_claims_no_shard_and_migrates_nothing(
    database, tmp_path, monkeypatch
):
    assert [await examine(database), await examine(database)] == [0, 0]
    assert list(tmp_path.iterdir()) == []
    async with await open_database(database, shards=Shards()):
        assert await examine(database) == TODAY
    monkeypatch.setattr(migrations, "newest", lambda: TODAY + 1)
    before = files(tmp_path)
    assert [await examine(database), await examine(database)] == [TODAY, TODAY]
    assert files(tmp_path) == before


async def test_it_refuses_a_copy_that_was_cut_short(database):
    async with await open_database(database) as db:
        await meta.put(db, meta.UNFINISHED, "yes")
    with pytest.raises(Refusal, match="cut short"):
        await examine(database)


async def test_a_backup_and_what_a_crash_left_keep_their_bytes(tmp_path):
    kept = tmp_path / "kept"
    async with await open_database("live.db") as db:
        await enter(db)
        await copying.back_up(db, kept / "backup.db")
        for name in ("live.db", "live.db-wal"):
            shutil.copy(name, kept)
    before = files(kept)
    assert [await examine(str(kept / name)) for name in ("backup.db", "live.db")] == [TODAY] * 2
    assert files(kept) == before


async def test_a_file_that_a_start_could_not_use_is_refused(tmp_path, monkeypatch):
    (tmp_path / "text.db").write_bytes(b"user_id,balance\n" * 100)
    for place, cause in {"text.db": "damaged", "text.db/a/b.db": "is not a folder"}.items():
        with pytest.raises(Refusal, match=cause):
            await examine(place)
    # Modes do not bind root, whom the tests may run as.
    monkeypatch.setattr(os, "access", lambda path, mode: path.is_dir())
    with pytest.raises(Refusal, match="Check its owner and mode"):
        await examine("text.db")
    monkeypatch.setattr(os, "access", lambda path, mode: False)
    with pytest.raises(Refusal, match="this user cannot write in"):
        await examine("new/holecard.db")


async def test_a_postgresql_that_takes_no_writes_is_refused(postgres_server, postgres_database):
    postgres_server.execute(
        f"CREATE ROLE reader LOGIN PASSWORD '{postgres_server.password}';"
        "REVOKE CREATE ON SCHEMA public FROM PUBLIC",
        postgres_database,
    )
    with pytest.raises(Refusal, match="Make this user its owner"):
        await examine(postgres_database.replace("//holecard", "//reader"))
    with pytest.raises(Refusal, match="read-only"):
        await examine(f"{postgres_database}?default_transaction_read_only=on")
