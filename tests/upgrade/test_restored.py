"""Players come back to the buttons that were posted before a restore."""

import asyncio
import sqlite3
from contextlib import closing

import pytest

from bot.app.database import make_fit
from bot.db.backups import restoring
from bot.db.backups.register import Entry
from tests.fixtures import midgame
from tests.fixtures.midgame import finish
from tests.upgrade.test_midgame import POSTED, scenes  # noqa: F401

pytestmark = pytest.mark.fake_clock


@pytest.fixture
def database(tmp_path):
    backup, file = tmp_path / "backup.db", str(tmp_path / "holecard.db")
    with closing(sqlite3.connect(backup)) as connection:
        connection.executescript(midgame.DUMP.read_text("utf-8"))

    async def restore():
        async with restoring.restoring(backup, file) as restored:
            await make_fit(restored.db, POSTED["at"] + 30, Entry())

    with asyncio.Runner(loop_factory=asyncio.new_event_loop) as runner:
        runner.run(restore())
    return file


async def test_old_hands_take_no_move_and_play_goes_on_from_new_shoes(scenes):  # noqa: F811
    for name in ("hand", "playing"):
        scene = scenes[name]
        answer = await scene.press_posted(scene.users[0], scene.message, "Hit")
        assert "returned" in answer.message.text
        assert not any(scene.staked)

    again, table = scenes["again"], scenes["betting"]
    await again.users[0].slash(again.channel, "blackjack")
    await finish(again.channel.messages[-1], *again.users)
    assert table.staked == [60, 60, 60, 60]
    await asyncio.sleep(1000)
    assert table.staked == [0, 0, 0, 0]
    for scene in (again, table):
        proof = await scene.last_proof(scene.users[0])
        assert proof["secret"] not in midgame.DUMP.read_text("utf-8")
