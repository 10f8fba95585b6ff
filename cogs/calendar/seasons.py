"""Ends a season, whether an owner asks or the month turns."""

import asyncio
from contextlib import suppress

from bot.casino import resets
from bot.casino.log import Actor
from bot.casino.players import NOBODY
from bot.casino.tallies import Span
from bot.chat.feature import Feature, Job
from bot.db import Unavailable
from bot.engine import CHIP, Refusal
from bot.tables.session import RETRY_SECONDS
from cogs.coach.cog import Coach
from cogs.leaderboard.hooks import every_board
from cogs.leaderboard.leaders import checked_page
from cogs.leaderboard.store import Query

SWEEP_SECONDS = 60


class Seasons(Feature):
    def jobs(self) -> list[Job]:
        return [Job(SWEEP_SECONDS, self.resume)]

    async def end(self, actor: Actor, season: int) -> int:
        """Close every table and reset every wallet. Returns what each wallet now holds."""
        casino = await self.bot.casinos.get(actor.guild)
        if season != casino.season:
            raise Refusal(
                "Season {season} has ended already, so nothing was changed.", season=season
            )
        start = casino.starting_chips * CHIP
        async with self.bot.pit.cleared(actor.guild):
            if not await resets.find(self.bot.db, actor.guild):
                await self._finish_boards(actor.guild, season)
            try:
                await self.bot.casinos.start_season(actor, season, start)
            except Unavailable:  # nobody there can play until it is finished
                self.bot.pit.background.start(self._resume_soon(actor.guild))
                raise
        return start

    async def resume(self, now: float) -> None:
        """Finish any reset that a crash or an outage cut short."""
        for guild in filter(self.bot.served.serve, await resets.unfinished(self.bot.db)):
            await self._resume(guild)

    async def _resume_soon(self, guild: int) -> None:
        await asyncio.sleep(RETRY_SECONDS)
        with suppress(Unavailable):  # `resume` comes round again
            await self._resume(guild)

    async def _resume(self, guild: int) -> None:
        pit = self.bot.pit
        if await resets.find(pit.db, guild) and guild not in pit.paused:  # or else it is in hand
            async with pit.cleared(guild):
                await pit.casinos.resume_season(guild)

    async def _finish_boards(self, guild: int, season: int) -> None:
        """Grade the last rounds and see who has left, as standings never change once kept."""
        while await self.bot.feature(Coach).grader.catch_up():
            pass
        for board in every_board():
            query = Query(guild, season, True, board, Span.ALL, 0)
            await checked_page(self.bot, query, NOBODY)
