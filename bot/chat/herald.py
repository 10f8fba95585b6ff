"""Telling a channel that its tournament has begun, and how a contest ended."""

import asyncio
import logging
from contextlib import suppress
from weakref import WeakValueDictionary

import discord

from bot.casino.contests import State
from bot.chat import failures
from bot.chat.prize_roles import PrizeRoles
from bot.chat.wording import aloud
from bot.coach import jobs
from bot.runtime.worker import Worker
from bot.store import Unavailable, results
from bot.store.results import Entrant, Summary
from bot.tables import Pit, Session
from bot.views import podium as view
from bot.views.screen import Screen

log = logging.getLogger(__name__)

MOST_PINGED = 70
"""Their mentions fit in one message."""


class Herald:
    """What is owed is stored with the contest, so a crash or an outage only makes it late."""

    def __init__(self, client: discord.Client, pit: Pit, worker: Worker, roles: PrizeRoles) -> None:
        self._client, self._pit, self._worker, self._roles = client, pit, worker, roles
        self._turns: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._posted: set[Summary] = set()
        """Posted but not marked so, as when the database is out of reach."""

    def follow(self, session: Session) -> None:
        """A table has changed. If its contest has just begun or ended, do not wait for a run."""
        table, contest = session.table, session.table.contest
        if not contest:
            return
        has_just_begun = contest.state is State.RUNNING and not table.round
        if has_just_begun or contest.state is State.FINISHED:
            self._pit.background.start(self._catch_up(session.key.guild))

    async def run(self, now: float) -> None:
        for guild in {contest.guild for contest in await results.untold(self._pit.db)}:
            await self._catch_up(guild)

    async def _catch_up(self, guild: int) -> None:
        server = self._client.get_guild(guild)  # another shard's is not known here
        if not server or server.unavailable:
            return
        with suppress(Unavailable):  # it is still owed
            async with self._turns.setdefault(guild, asyncio.Lock()):
                for contest in await results.untold(self._pit.db):
                    if contest.guild == guild:
                        await self._tell(server, contest)

    async def _tell(self, server: discord.Guild, contest: Summary) -> None:
        if contest not in self._posted:
            entrants = await results.entrants(self._pit.db, contest.id)
            tell = self._end if contest.state == State.FINISHED else self._ping
            casino = await self._pit.casinos.get(server.id)
            try:
                with aloud(casino):
                    await tell(server, contest, entrants)
            except failures.FAILURES as error:
                why = failures.describe(error)
                log.warning("A contest's message failed: %s (table=%d)", why, contest.id)
                if failures.is_passing(error):
                    return
        self._posted.add(contest)
        await results.mark_told(self._pit.db, contest)
        self._posted.remove(contest)

    async def _ping(self, server: discord.Guild, contest: Summary, entrants: list[Entrant]) -> None:
        users = [each.user_id for each in entrants if each.user_id]
        pinged = users[:MOST_PINGED]
        text = view.begun(pinged, len(users) - len(pinged))
        await self._send(contest, Screen(text=text), pinged)

    async def _end(self, server: discord.Guild, contest: Summary, ranked: list[Entrant]) -> None:
        winners = [each.user_id for each in ranked if each.won and each.user_id]
        if contest.role and winners:
            source = f"tournament:{contest.role}"  # so it passes on to the next to win it
            await self._roles.award(server.id, contest.role, winners, source, contest.host)
        picture = None
        if _may_attach(server, contest.channel):
            try:
                wording = view.picture_words(contest, ranked)
                picture = await self._worker.run(jobs.podium_picture, *wording)
            except Exception:  # the text says it all
                log.exception("Could not draw a podium (table=%d)", contest.id)
        casino = await self._pit.casinos.get(server.id)
        await self._send(contest, view.ending(casino, contest, ranked, picture), [])

    async def _send(self, contest: Summary, screen: Screen, pinged: list[int]) -> None:
        # For some minutes Discord drops a repeat of a nonce, which covers a crash or a lost answer.
        # There is no time limit, as discord.py cannot be cancelled during a global rate limit.
        await self._client.get_partial_messageable(contest.channel).send(
            **screen.to_send(),
            nonce=f"{contest.id:x}-{contest.state}",
            allowed_mentions=discord.AllowedMentions(users=list(map(discord.Object, pinged))),
        )


def _may_attach(server: discord.Guild, id: int) -> bool:
    channel = server.get_channel_or_thread(id)
    return bool(channel and channel.permissions_for(server.me).attach_files)
