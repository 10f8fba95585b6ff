"""Working through the agenda: monthly seasons, their winners and weekly recaps."""

import asyncio
import logging
from contextlib import suppress
from weakref import WeakValueDictionary

import discord

from bot.casino import Casino, days
from bot.chat import failures
from bot.chat.members import RollCall
from bot.chat.seasons import Seasons
from bot.chat.wording import aloud
from bot.engine import Refusal
from bot.runtime.shards import Shards
from bot.store import Unavailable, agenda, boards, recaps
from bot.store.agenda import Chore, Item
from bot.store.boards import Query, Standing
from bot.store.owners import BOT, Deed
from bot.store.players import NOBODY
from bot.store.tallies import Span
from bot.tables import Pit
from bot.views import announcements as view
from bot.views.screen import Screen

log = logging.getLogger(__name__)


class Announcer:
    """An item stays on the agenda until it is done, so an outage only makes it late."""

    def __init__(
        self,
        client: discord.Client,
        shards: Shards,
        pit: Pit,
        seasons: Seasons,
        roll_call: RollCall,
    ) -> None:
        self._client, self._shards = client, shards
        self._db, self._casinos = pit.db, pit.casinos
        self._seasons, self._roll_call = seasons, roll_call
        self._turns: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._posted: set[Item] = set()
        """Posted but not ticked off, as when the database is out of reach."""

    async def run(self, now: float) -> None:
        if not self._client.is_ready():  # until then, nobody can be asked who has left
            return
        for guild in filter(self._shards.serve, await agenda.servers_near_due(self._db, now)):
            try:
                await self._catch_up(guild, now)
            except Unavailable:
                raise
            except Refusal as refusal:
                log.warning("The agenda is put off (server=%d): %s", guild, refusal)
            except Exception:
                log.exception("The agenda failed (server=%d)", guild)

    async def hurry(self, guild: int, now: float) -> None:
        """Something has just fallen due, so do not wait for a run."""
        with suppress(Unavailable):  # it stays on the agenda
            await self._catch_up(guild, now)

    async def _catch_up(self, guild: int, now: float) -> None:
        """Do whatever is due in one server."""
        async with self._turns.setdefault(guild, asyncio.Lock()):
            casino = await self._casinos.get(guild)
            today = days.today(now, casino.timezone)
            due = await self._due(guild, today)
            if any(item.chore == Chore.END_SEASON for item in due):
                deed = Deed(guild, BOT, key=int(now * 10**6), at=int(now))
                await self._seasons.end(deed, casino.season)
                due = await self._due(guild, today)
            for item in due:
                with aloud(casino):
                    await self._announce(casino, item, today, now)

    async def _announce(self, casino: Casino, item: Item, today: int, now: float) -> None:
        if item.chore == Chore.NAME_WINNERS:
            await self._post(casino, item, await self._winners(casino, item, now))
        elif item.chore == Chore.RECAP:
            monday = days.monday(today)
            recap = await self._recap(item.guild, monday - days.WEEK)
            await self._post(casino, item, recap, again=monday + days.WEEK)

    async def _due(self, guild: int, today: int) -> list[Item]:
        return [item for item in await agenda.of(self._db, guild) if item.day <= today]

    async def _winners(self, casino: Casino, item: Item, now: float) -> Screen:
        leaders = {}
        for board in view.SEASON_BOARDS:
            query = Query(item.guild, item.season, False, board, Span.ALL, 0)
            leaders[board] = (await boards.page(self._db, query, NOBODY, now)).standings
        return view.season_end(casino, item.season, leaders)

    async def _recap(self, guild: int, monday: int) -> Screen | None:
        """None for a week in which nobody played."""
        week = await recaps.of_week(self._db, guild, monday)
        named = [Standing(0, *each) for each in week.profits + week.biggest_win + week.blackjacks]
        server = self._client.get_guild(guild)
        if server and await self._roll_call.take(server, named):
            week = await recaps.of_week(self._db, guild, monday)
        return view.recap(week) if week.hands else None

    async def _post(
        self, casino: Casino, item: Item, screen: Screen | None, again: int | None = None
    ) -> None:
        if screen and item not in self._posted:
            try:
                await self._send(casino.announcements, item, screen)
            except failures.FAILURES as error:
                why = failures.describe(error)
                log.warning("An announcement failed (server=%d): %s", item.guild, why)
                if failures.is_passing(error):
                    return
        self._posted.add(item)
        await agenda.tick_off(self._db, item, again)
        self._posted.remove(item)

    async def _send(self, channel: int, item: Item, screen: Screen) -> None:
        # For some minutes Discord drops a repeat of a nonce, which covers a crash or a lost answer.
        nonce = f"{item.guild:x}-{item.day or item.season:x}"
        sending = self._client.get_partial_messageable(channel).send(
            **screen.to_send(), nonce=nonce
        )
        await asyncio.wait_for(sending, failures.REQUEST_SECONDS)
