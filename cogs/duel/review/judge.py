"""Has finished duels judged in the worker. They wait in the database, so a crash loses none."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress

from bot.client import Holecard
from bot.db import Conflict, Database, Unavailable
from cogs.duel.review import jobs, store
from cogs.duel.review.choices import Story
from cogs.duel.review.rating import Rating

log = logging.getLogger(__name__)

ReadStory = Callable[[Database, int], Awaitable[Story]]


class Judge:
    def __init__(self, bot: Holecard, read_story: ReadStory) -> None:
        self._bot, self._read_story = bot, read_story
        self._judging = asyncio.Lock()

    async def catch_up(self, now: float) -> None:
        for duel in await store.unjudged(self._bot.db, self._bot.served):
            try:
                await self.judge(duel)
            except Unavailable:
                return
            except Exception:  # one duel must not hold up the rest
                log.exception("Duel %d could not be judged", duel)

    async def judge(self, duel: int) -> None:
        """Store a duel's reviews and ratings together, if it has ended and has none yet."""
        db = self._bot.db
        async with self._judging:
            if (guild := await store.guild_awaiting(db, duel)) is None:
                return
            story = await self._read_story(db, duel)
            judged = await self._bot.worker.run_unhurried(jobs.judge, story)
            season = (await self._bot.casinos.get(guild)).season
            statements = [store.claiming(duel)]
            for player, (review, effort) in judged.items():
                rating = (await store.rating(db, player) or Rating()).after(effort)
                statements.append(store.keeping_review(player, duel, review))
                statements.append(store.keeping_rating(guild, season, player, rating))
            with suppress(Conflict):  # another process got there first
                await db.write(*statements)
