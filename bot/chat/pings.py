"""Edits never notify, so those who asked get a message while the table waits for them."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress

import discord

from bot.chat import failures
from bot.chat.channels import Channels
from bot.chat.wording import at_table
from bot.engine import Message
from bot.tables import Session, Stage
from bot.tables.modes import SEATS
from bot.views import words

log = logging.getLogger(__name__)

LONGEST_SECONDS = 600
DELETE_SECONDS = 2


class _Call:
    def __init__(self, players: set[int]) -> None:
        self.players = players
        self._is_over = False
        self._sleeper: asyncio.Task[object] | None = None

    def end(self) -> None:
        self._is_over = True
        if self._sleeper:
            self._sleeper.cancel()

    async def ended(self) -> None:
        """It also ends when the bot stops, so that the ping is taken down then too."""
        if not self._is_over:
            self._sleeper = asyncio.current_task()
            with suppress(asyncio.CancelledError):
                await asyncio.sleep(LONGEST_SECONDS)
            self._sleeper = None


class Pings:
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
        self._stage: Stage | None = None
        self._calls: list[_Call] = []
        self.has_no_access = False
        """Discord refused the last ping, as in a private thread that the bot is not in."""

    def follow(self, *, may_post: bool) -> None:
        """Call those whose turn has come, and take down the calls whose turn has passed."""
        session, round = self._session, self._session.table.in_play
        waiting = set(round.waiting) if round and session.table.mode is SEATS else set()
        if session.table.stage is not self._stage:  # a call to an offer is not a call to play
            self._stage, self._waiting = session.table.stage, set()
        for call in self._calls:
            if call.players.isdisjoint(waiting & self._waiting):
                call.end()
        newly = {player for player in waiting - self._waiting if session.players[player].ping}
        self._waiting = waiting
        if newly and may_post:
            self._calls.append(call := _Call(newly))
            users = [discord.Object(session.players[p].user_id or 0) for p in sorted(newly)]
            with at_table(session):
                text = str(_your_turn(users, self._channels.now()))
            self._channels.background.start(self._post(call, users, text))

    async def _post(self, call: _Call, users: list[discord.Object], text: str) -> None:
        channel = self._channels.get(self._session.place.channel)
        try:
            ping = await channel.send(text, allowed_mentions=discord.AllowedMentions(users=users))
            self.has_no_access = False
            self._on_posted(ping.id)
            await call.ended()
            # Shielded, as discord.py cannot be cancelled during a global rate limit.
            await asyncio.wait_for(asyncio.shield(_delete(ping)), DELETE_SECONDS)
        except failures.FAILURES as error:
            log.debug("A ping failed: %s (%s)", failures.describe(error), self._session)
            if failures.code(error) == failures.MISSING_ACCESS:
                self.has_no_access = True
                self._on_refused()
        finally:
            self._calls.remove(call)


def _your_turn(users: list[discord.Object], now: float) -> Message:
    """With its time, it stays true even if a crash leaves it up."""
    return Message(
        "{players} it is your turn, as of {time}.",
        players=" ".join(f"<@{user.id}>" for user in users),
        time=words.when(now, "t"),
    )


async def _delete(ping: discord.Message) -> None:
    with suppress(*failures.FAILURES):
        await ping.delete()
