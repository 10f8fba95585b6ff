"""What a host finds in the backups' folder, in the log and at /health."""

import asyncio
import logging
import shutil
import sqlite3
import threading
from contextlib import closing
from datetime import datetime

import aiohttp
import pytest

from bot.app import upkeep
from bot.app.monitor import monitoring
from bot.app.upkeep import Upkeep
from bot.client import Holecard
from bot.db import open_database
from bot.db.backups import copying
from bot.db.backups.nightly import Nightly
from bot.engine import Refusal
from bot.runtime.settings import Settings
from tests.interface.surface import free_port
from tests.support.books import contents, enter

DAY = 24 * 3600
NOON = datetime(2040, 1, 1, 12).timestamp()


def dates(folder):
    return sorted(file.stem[-5:] for file in folder.glob("*.db"))


async def test_each_night_has_one_backup_and_the_oldest_go(db, caplog):
    caplog.set_level(logging.INFO, "bot")
    one, other = (Nightly(db, db.driver.path, kept=2) for _ in range(2))
    await enter(db)
    await one.back_up(NOON + 100 * DAY)  # under a clock that was ahead
    await copying.back_up(db, one.folder / "by-hand.db")
    for day in range(3):
        await asyncio.gather(one.back_up(NOON + day * DAY), other.back_up(NOON + day * DAY))
        await other.back_up(NOON + day * DAY + 15 * 3600)  # three in the morning
    assert dates(one.folder) == ["-hand", "01-02", "01-03", "04-10"]
    assert caplog.text.count("Backed up the database") == 4
    async with await open_database(str(one.folder / "holecard-nightly-2040-01-03.db")) as backup:
        assert await contents(backup) == await contents(db)


async def test_a_backup_that_fails_its_check_pushes_out_no_good_one(tmp_path):
    file = tmp_path / "holecard.db"
    async with await open_database(str(file)) as db:
        nightly = Nightly(db, file, kept=1)
        await enter(db)
        await nightly.back_up(NOON)
        with closing(sqlite3.connect(file)) as file_gone_bad:
            file_gone_bad.executescript(
                "PRAGMA ignore_check_constraints = ON; UPDATE players SET balance = -1"
            )
        with pytest.raises(Refusal, match="damaged"):
            await nightly.back_up(NOON + DAY)
    assert [path.name[-8:] for path in nightly.folder.glob("*[!k]")] == ["01-01.db"]


async def test_a_killed_backups_folder_goes_with_the_next_and_a_live_one_stays(db, tmp_path):
    folder = tmp_path / "backups"
    with copying.drafting(folder) as live:
        (killed := folder / f"{copying.DRAFT_PREFIX}killed").mkdir()
        for name in ("lock", "draft"):
            (killed / name).touch()
        await copying.back_up(db, folder / "new.db")
        assert {path.name for path in folder.iterdir()} == {"new.db", live.parent.name}


async def test_a_backup_that_is_stopped_leaves_nothing(db, tmp_path):
    backing_up = asyncio.create_task(copying.back_up(db, tmp_path / "backups" / "new.db"))
    await asyncio.sleep(0)
    backing_up.cancel()
    await asyncio.wait([backing_up])
    assert list((tmp_path / "backups").iterdir()) == []


async def test_a_backup_is_flushed_while_it_is_still_being_copied(db, tmp_path, monkeypatch):
    flushed, was_flushed = threading.Event(), []
    monkeypatch.setattr(copying, "flush", lambda _: flushed.set())
    monkeypatch.setattr(copying, "_fill", lambda *_: was_flushed.append(flushed.wait(10)))
    await copying.fill(tmp_path / "new.db", db.driver.path)
    assert was_flushed == [True]


async def test_backups_can_be_switched_off(db, worker, tmp_path):
    await Upkeep(Holecard(db, worker=worker), Settings(backups_kept=0)).back_up(0)
    assert list(tmp_path.glob("*backups*")) == []


@pytest.mark.logs_errors
async def test_troubles_reach_health_and_the_log_and_then_clear(db, worker, monkeypatch, caplog):
    bot, port, usage = Holecard(db, worker=worker), free_port(), shutil.disk_usage(".")
    keeper = Upkeep(bot, Settings())

    async def health(query=""):
        await keeper.back_up(bot.now())
        await keeper.watch_disk(bot.now())
        async with aiohttp.request("GET", f"http://127.0.0.1:{port}/health{query}") as answer:
            return answer.status, [name for name, ok in (await answer.json()).items() if not ok]

    connected = type("Shard", (), {"is_closed": lambda self: False})()
    monkeypatch.setattr(Holecard, "shards", {0: connected})
    async with monitoring(bot, "127.0.0.1", port, keeper):
        with monkeypatch.context() as trouble:
            trouble.setattr(shutil, "disk_usage", lambda path: usage._replace(free=2**20))
            assert await health() == (200, ["backup", "disk"])
            assert await health("?strict") == (503, ["backup", "disk"])
            trouble.setattr(worker, "is_stuck", True)
            assert await health() == (503, ["worker", "backup", "disk"])
        for words in ("nightly backup failed", "disk is filling"):
            assert caplog.text.count(words) == 1
        monkeypatch.setattr(upkeep, "RETRY_SECONDS", 0)
        monkeypatch.setattr(shutil, "disk_usage", lambda path: usage._replace(free=2**40))
        assert await health("?strict") == (200, [])
