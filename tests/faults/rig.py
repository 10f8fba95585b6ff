"""The real bot, a real database and a loopback Discord, on a fake clock and with no sockets."""

import asyncio
from concurrent.futures import Executor
from contextlib import asynccontextmanager
from random import Random
from unittest.mock import patch

from discord.webhook.async_ import async_context

from bot.chat.table import emojis
from bot.client import Holecard
from bot.db import Database
from bot.runtime.shards import Shards
from bot.runtime.worker import Worker
from tests.faults.store import Fates, FlakyDriver, Store
from tests.loopback import World
from tests.loopback.clock import Life
from tests.loopback.wire import Wire

START = 1_800_000_000 - 8 * 3600 - 240
"""Four minutes to midnight UTC, so that the day turns during a run."""


class Rig:
    """`witness`, if set, is told of each commit as it lands and each request as it leaves."""

    def __init__(self, store):
        loop = asyncio.get_running_loop()
        self.store, self.fates, self.witness = store, Fates(), None
        self.world = World(clock=lambda: START + loop.time())
        self.bot = self.life = self.wire = self.started_at = None

    async def start(self, shard=0, of=1):
        life = self.life = Life()
        async_context.get()._locks.clear()  # discord.py's are global, and tokens recur in each run
        self.wire = Wire(self.world, life, self._overhear)
        db = Database(FlakyDriver(self.store, life, self.fates, self._committed))
        worker = Worker(Executor)  # the fake clock runs its jobs, so it needs no real one
        self.bot = Holecard(db, Shards(of, (shard,)), worker, self.world.now)
        await life.start(self.wire.connect(self.bot, shard, of))
        self.started_at = self.world.now()

    async def crash(self):
        """Lose all that is in memory, wherever each task has got to."""
        await self.wire.close()
        await self.life.end()

    async def stop(self):
        """As on SIGTERM."""
        await self.life.start(self.bot.close())
        await self.crash()

    def upload_cards(self):
        upload_cards(self.world)

    def _committed(self):
        if self.witness:
            self.witness.committed()

    def _overhear(self, *request):
        if self.witness:
            self.witness.overhear(*request)


def upload_cards(world):
    for name in map(emojis.uploaded_name, emojis.NAMES):
        world.emojis[name] = {"id": str(world.snowflake()), "name": name}


@asynccontextmanager
async def rigged(database, seed=0):
    """A rig whose bot is yet to start, and whose shoes follow from the seed."""
    secrets = Random(f"secrets {seed}")
    with (
        Store(database) as store,
        patch("bot.tables.table.new_secret", lambda: secrets.randbytes(32)),
        patch("cogs.duel.strengths.Random", lambda: secrets),
        # What an earlier run left here would change this one's timing.
        patch("cogs.coach.tips._charts._kept", {}),
        patch("cogs.coach.tips._values._kept", {}),
        # These are slow or need a socket, and bear on nobody's chips.
        patch("bot.odds.house_edge", lambda rules: 0.005),
        patch("bot.chat.members.Members.check", _nobody_has_left),
        patch("cogs.records.jobs.bankroll_picture", lambda *_: b"\x89PNG\r\n\x1a\n"),
        patch("bot.chat.table.emojis.picture", lambda *_: b"\x89PNG\r\n\x1a\n"),
    ):
        rig = Rig(store)
        try:
            yield rig
        finally:
            if rig.life:
                await rig.crash()


async def _nobody_has_left(*_):
    return False
