"""A pit with no Discord: a real SQLite file, a fake clock, and stacked shoes."""

import asyncio
from dataclasses import replace

import pytest

from bot.casino import players
from bot.casino.casinos import Casinos
from bot.db import Database
from bot.engine import CHIP, Move
from bot.runtime.shards import Shards
from bot.tables import Pit, Watcher, betting, dealing
from tests.faults.store import Fates, FlakyDriver, Store
from tests.loopback.clock import Life
from tests.support.books import CHANNEL, GUILD, NOW, enter, new_actor


class Listener(Watcher):
    def __init__(self):
        self.heard = []

    def changed(self, session):
        self.heard.append("changed")

    def settled(self, session):
        self.heard.append("settled")

    def put_away(self, session):
        self.heard.append("put away")


class Room:
    """Amounts are in whole chips, and players go by name."""

    def __init__(self, store, stack):
        self.stack, self.fates, self.watcher = stack, Fates(), Listener()
        self.db = Database(FlakyDriver(store, Life(), self.fates, lambda: None))
        self.pit, self._last_id = self._new_pit(), 0

    def _new_pit(self):
        clock = asyncio.get_running_loop().time
        return Pit(self.db, Casinos(self.db), self.watcher, lambda: NOW + clock())

    async def restart(self):
        await self.pit.stop()
        self.pit = self._new_pit()
        return await self.pit.resume(Shards())

    @property
    def shared(self):
        return self.pit.shared(GUILD, CHANNEL)

    @property
    def table(self):
        """With its secrets."""
        return self.shared._table

    async def solo(self, name):
        return self.pit.solo(GUILD, (await enter(self.db, name)).user_id, CHANNEL)

    async def set(self, **settings):
        await self.pit.casinos.change(new_actor(), lambda old: replace(old, **settings), "set")

    async def do(self, name, action, *arguments, at=None):
        """The cause is an id that begins with the time, as Discord's do."""
        player = await enter(self.db, name)
        self._last_id = max(self._last_id + 1, int((self.pit.now() - NOW + 1) * 1000) << 22)
        return await (at or self.shared).change(
            lambda draft: action(draft, player.id, *arguments), player, self._last_id, CHANNEL
        )

    async def bet(self, name, chips, box=None):
        return await self.do(name, betting.add, chips * CHIP, box)

    async def move(self, name, move, at=None):
        await self.do(name, dealing.play, Move(move), at=at)

    async def deal(self, cards):
        """Ann and Ben bet 100 each. The cards go Ann, Ben, dealer, twice."""
        self.stack(cards)
        for name in ("Ann", "Ben"):
            await self.bet(name, 100)
        for name in ("Ann", "Ben"):
            await self.do(name, betting.ready)

    async def deal_solo(self, cards, chips=100):
        self.stack(cards)
        await self.do("Ann", betting.play_solo, [chips * CHIP], at=(hand := await self.solo("Ann")))
        return hand

    async def chips(self, name):
        """What is in their wallet, and what is on the tables."""
        player = await players.find(self.db, GUILD, (await enter(self.db, name)).user_id)
        return player.balance / CHIP, player.staked / CHIP


@pytest.fixture
async def room(database, stack):
    with Store(database) as store:
        room = Room(store, stack)
        yield room
        await room.pit.stop()
        assert store.audit() == []
