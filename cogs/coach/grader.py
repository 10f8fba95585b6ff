"""Grades settled rounds in the worker, so that no table waits for it."""

import asyncio

from bot.casino import casinos
from bot.db import Database, Unavailable
from bot.runtime.background import Background
from bot.runtime.shards import Shards
from bot.runtime.worker import Overdue, Worker
from cogs.coach import jobs
from cogs.coach import store as grades

BATCH = 200
FRESHEN_SECONDS = 2
GATHER_SECONDS = 2
"""Rounds are left to gather, since a batch takes far fewer writes than its rounds would."""


class Grader:
    """Grades rounds in batches. They wait in the database, so a restart loses none."""

    def __init__(
        self, db: Database, worker: Worker, shards: Shards, background: Background
    ) -> None:
        self._db, self._worker, self._shards, self._background = db, worker, shards, background
        self._grading = asyncio.Lock()
        self._is_due = False

    def grade_soon(self) -> None:
        if not self._is_due:
            self._is_due = True
            self._background.start(self._grade_all())

    async def freshen(self) -> None:
        """Grade a batch before a record is read, unless that is slow or cannot be stored."""
        if grading := self._background.start(self._try_a_batch()):
            await asyncio.wait([grading], timeout=FRESHEN_SECONDS)

    async def catch_up(self) -> bool:
        """Grade one batch now. True if more may be waiting."""
        async with self._grading:
            rounds = await grades.ungraded(self._db, self._shards, BATCH)
            if not rounds:
                return False
            settings = await casinos.read(self._db, {guild for _, guild, *_ in rounds})
            zones = {guild: casino.timezone for guild, casino in settings.items()}
            statements, put_off = await self._worker.run_unhurried(jobs.grade, rounds, zones)
            await self._db.write(*statements)
            length = sum(len(record) for *_, record in rounds)
            return put_off > 0 or len(rounds) == BATCH or length >= grades.BATCH_LENGTH

    async def _try_a_batch(self) -> bool:
        try:
            return await self.catch_up()
        except (Unavailable, Overdue):  # the next round to settle tries again
            return False

    async def _grade_all(self) -> None:
        await asyncio.sleep(GATHER_SECONDS)
        self._is_due = False
        while await self._try_a_batch():
            pass
