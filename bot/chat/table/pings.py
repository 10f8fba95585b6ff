"""Pings for those who asked for one on their turn, or are slow, since edits never notify."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress

import discord

from bot.chat import failures
from bot.chat.channels import Channels
from bot.chat.scope import NO_CHANNEL
from bot.chat.wording import at_table
from bot.engine import Message
from bot.runtime.waiting import within
from bot.tables import Session, Stage
from bot.text import words

log = logging.getLogger(__name__)

LONGEST_SECONDS = 600
DELETE_SECONDS = 2


class _Call:
    """One ping's wait for its turn to pass. It sleeps, since the demo can wait on nothing else."""

    def __init__(self) -> None:
        self._is_over = False
        self._sleeper: asyncio.Task[object] | None = None

    def end(self) -> None:
        self._is_over = True
        if self._sleeper:
            self._sleeper.cancel()

    async def lasts(self, seconds: float) -> bool:
        """Wait this long. False if it ends sooner, or the bot stops."""
        if not self._is_over and seconds:
            self._sleeper = asyncio.current_task()
            try:
                await asyncio.sleep(seconds)
            except asyncio.CancelledError:
                self._is_over = True
            self._sleeper = None
        return not self._is_over


class Pings:
    """Posts a table's pings, and takes each down when its turn has passed."""

    def __init__(
        self,
        session: Session,
        channels: Channels,
        on_posted: Callable[[int], None],
        on_refused: Callable[[], None],
    ) -> None:
        self._session, self._channels = session, channels
        self._on_posted, self._on_refused = on_posted, on_refused
        self._waiting: set[int] = set()
        self._question: tuple[Stage, int] | None = None
        self._calls: dict[_Call, set[int]] = {}
        """The players whom each ping is for."""
        self.has_no_access = False
        """Discord refused the last ping, as in a private thread that the bot is not in."""

    def follow(self, *, may_post: bool) -> None:
        """Call those whose turn has come, and take down the calls whose turn has passed."""
        session, table = self._session, self._session.table
        waiting = table.mode.awaited(table)
        question = table.stage, table.since if table.mode.pings_the_slow else 0
        if question != self._question:  # a call to an offer is not a call to play
            self._question, self._waiting = question, set()
        for call, players in self._calls.items():
            if players.isdisjoint(waiting & self._waiting):
                call.end()
        newly, self._waiting = waiting - self._waiting, waiting
        if not may_post or session.place.channel == NO_CHANNEL:
            return
        if newly and table.mode.pings_the_slow:
            self._call(newly, after=max(session.deadline - session.now(), 0) / 2)
        elif asked := {player for player in newly if session.players[player].ping}:
            self._call(asked)

    def _call(self, players: set[int], after: float = 0) -> None:
        self._calls[call := _Call()] = players
        users = [discord.Object(self._session.players[p].user_id or 0) for p in sorted(players)]
        self._channels.background.start(self._post(call, users, after))

    async def _post(self, call: _Call, users: list[discord.Object], after: float) -> None:
        try:
            if after and not (await call.lasts(after) and self._session.table.is_open):
                return
            with at_table(self._session):
                text = str(_your_turn(users, self._channels.now()))
            channel = self._channels.get(self._session.place.channel)
            ping = await channel.send(text, allowed_mentions=discord.AllowedMentions(users=users))
            self.has_no_access = False
            self._on_posted(ping.id)
            await call.lasts(LONGEST_SECONDS)
            await within(DELETE_SECONDS, _delete(ping))
        except failures.FAILURES as error:
            log.debug("A ping failed: %s (%s)", failures.describe(error), self._session)
            if failures.code(error) == failures.MISSING_ACCESS:
                self.has_no_access = True
                self._on_refused()
        finally:
            del self._calls[call]


def _your_turn(users: list[discord.Object], now: float) -> Message:
    """Word a ping. With its time, it stays true even if a crash leaves it up."""
    return Message(
        "{players} it is your turn ({time}).",
        players=" ".join(f"<@{user.id}>" for user in users),
        time=words.when(now, "t"),
    )


async def _delete(ping: discord.Message) -> None:
    with suppress(*failures.FAILURES):
        await ping.delete()
