"""The sweep over a real database, with a stand-in for Discord and a clock that is moved by hand."""

import asyncio
from types import SimpleNamespace

import discord
import pytest

from bot.casino import Casino
from bot.casino.days import DAY
from bot.chat import failures
from bot.chat.reminders import Reminding
from bot.runtime.shards import Shards
from bot.store import privacy, reminders, wallets
from bot.store.casinos import Casinos
from tests.store.books import GUILD, NOW, again, enter, keys


class Post:
    def __init__(self, db):
        self.db, self.now, self.sent, self.pauses, self.error = db, NOW, [], [], None

    def get_guild(self, guild):
        return SimpleNamespace(name="The *Club*", unavailable=False)

    async def create_dm(self, user):
        return self

    async def send(self, content, **_):
        if self.error:
            status, code = self.error
            raise discord.HTTPException(SimpleNamespace(status=status, reason=""), {"code": code})
        self.sent.append(content)

    async def sleep(self, seconds):
        self.pauses.append(seconds)

    async def sweep(self, shards=Shards()):  # noqa: B008
        """Each is by a process that has just started."""
        await Reminding(self, self.db, Casinos(self.db), shards, lambda: self.now).sweep()

    async def days(self, count):
        """How many were sent on each of the next days."""
        counts = []
        for _ in range(count):
            before = len(self.sent)
            self.now += DAY
            await asyncio.gather(self.sweep(), self.sweep())
            counts.append(len(self.sent) - before)
        return counts


@pytest.fixture
def post(db, monkeypatch):
    post = Post(db)
    monkeypatch.setattr("bot.chat.reminders.sleep", post.sleep)
    return post


async def subscriber(db, name="Ann"):
    player = await enter(db, name)
    await reminders.start(db, player.user_id, GUILD, "en-US", NOW)
    return player


async def test_they_come_only_while_chips_wait_and_stop_once_three_are_ignored(db, post):
    ann = await subscriber(db)
    assert await post.days(2) == [1, 1]
    await wallets.claim(db, Casino(), await again(db, ann), next(keys), post.now + DAY - 1)
    assert await post.days(5) == [0, 1, 1, 1, 0]
    assert ["stop reminding" in text for text in post.sent] == [False] * 4 + [True]
    assert r"**The \*Club\***" in post.sent[0]
    assert await reminders.find(db, ann.user_id) is None


async def test_they_pause_for_a_break_and_end_when_dms_are_closed(db, post):
    ann = await subscriber(db)
    await privacy.take_break(db, ann.user_id, NOW + 4 * DAY + 1)
    assert await post.days(5) == [0, 0, 0, 0, 1]
    post.error = 403, failures.DMS_CLOSED
    await post.days(1)
    post.error = None
    assert await post.days(1) == [0]


async def test_they_keep_to_their_shard_and_pace_and_wait_out_an_outage(db, post):
    for name in ("Ann", "Bob", "Cy"):
        await subscriber(db, name)
    post.now += DAY
    await post.sweep(Shards(2, (1 - (GUILD >> 22) % 2,)))
    post.error = 503, 0
    await post.sweep()
    assert post.sent == []
    post.error = None
    await post.sweep()
    assert (len(post.sent), post.pauses) == (2, [1, 1])
