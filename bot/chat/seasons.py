"""Ending a season, whether an owner asks or the month turns."""

import asyncio
from contextlib import suppress

import discord

from bot.chat.members import RollCall
from bot.coach import Coach
from bot.engine import CHIP, Refusal
from bot.runtime.shards import Shards
from bot.store import Unavailable, resets
from bot.store.boards import Board, Query
from bot.store.owners import Deed
from bot.store.players import NOBODY
from bot.store.tallies import Span
from bot.tables import Pit
from bot.tables.session import RETRY_SECONDS


class Seasons:
    def __init__(self, client: discord.Client, pit: Pit, coach: Coach, roll_call: RollCall) -> None:
        self._client, self._pit, self._coach, self._roll_call = client, pit, coach, roll_call

    async def end(self, deed: Deed, season: int) -> int:
        """Close every table and reset every wallet. Returns what each wallet now holds."""
        casinos = self._pit.casinos
        casino = await casinos.get(deed.guild)
        if season != casino.season:
            raise Refusal(
                "Season {season} has ended already, so nothing was changed.", season=season
            )
        start = casino.starting_chips * CHIP
        async with self._pit.cleared(deed.guild):
            if not await resets.find(self._pit.db, deed.guild):
                await self._finish_boards(deed.guild, season)
            try:
                await casinos.start_season(deed, season, start)
            except Unavailable:  # nobody there can play until it is finished
                self._pit.background.start(self._resume_soon(deed.guild))
                raise
        return start

    async def resume(self, shards: Shards) -> None:
        """Finish any that a crash or an outage cut short."""
        for guild in filter(shards.serve, await resets.unfinished(self._pit.db)):
            await self._resume(guild)

    async def _resume_soon(self, guild: int) -> None:
        await asyncio.sleep(RETRY_SECONDS)
        with suppress(Unavailable):  # `resume` comes round again
            await self._resume(guild)

    async def _resume(self, guild: int) -> None:
        pit = self._pit
        if await resets.find(pit.db, guild) and guild not in pit.paused:  # or else it is in hand
            async with pit.cleared(guild):
                await pit.casinos.resume_season(guild)

    async def _finish_boards(self, guild: int, season: int) -> None:
        """Standings never change once kept, so grade the last rounds and see who has left."""
        while await self._coach.catch_up():
            pass
        for board in Board:
            query = Query(guild, season, True, board, Span.ALL, 0)
            await self._roll_call.page(self._client.get_guild(guild), query, NOBODY)
