"""Edits never notify, so those who asked get a message while the table waits for them."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress

import discord

from bot.chat import failures
from bot.chat.channels import Channels
from bot.chat.wording import worded
from bot.engine import Message
from bot.tables import Session
from bot.views import words

log = logging.getLogger(__name__)

LONGEST_SECONDS = 600
DELETE_SECONDS = 2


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
        self._calls: dict[asyncio.Event, set[int]] = {}
        self.has_no_access = False
        """Discord refused the last ping, as in a private thread that the bot is not in."""

    def follow(self, language: str, *, may_post: bool) -> None:
        """Call those whose turn has come, and take down the calls whose turn has passed."""
        session, round = self._session, self._session.table.in_play
        waiting = set(round.waiting) if round and session.table.mode.is_shared else set()
        newly = {player for player in waiting - self._waiting if session.players[player].ping}
        self._waiting = waiting
        for over, players in self._calls.items():
            if players.isdisjoint(waiting):
                over.set()
        if newly and may_post:
            over = asyncio.Event()
            self._calls[over] = newly
            users = [discord.Object(session.players[p].user_id or 0) for p in sorted(newly)]
            text = worded(_your_turn(users, self._channels.now()), language)
            self._channels.background.start(self._call(users, text, over))

    async def _call(self, users: list[discord.Object], text: str, over: asyncio.Event) -> None:
        channel = self._channels.get(self._session.place.channel)
        try:
            ping = await channel.send(text, allowed_mentions=discord.AllowedMentions(users=users))
            self.has_no_access = False
            self._on_posted(ping.id)
            await _take_down(ping, over)
        except failures.FAILURES as error:
            log.debug("A ping failed: %s (%s)", failures.describe(error), self._session)
            if failures.code(error) == failures.MISSING_ACCESS:
                self.has_no_access = True
                self._on_refused()
        finally:
            del self._calls[over]


def _your_turn(users: list[discord.Object], now: float) -> Message:
    """With its time, it stays true even if a crash leaves it up."""
    return Message(
        "{players} it is your turn, as of {time}.",
        players=" ".join(f"<@{user.id}>" for user in users),
        time=words.when(now, "t"),
    )


async def _take_down(ping: discord.Message, over: asyncio.Event) -> None:
    try:
        with suppress(TimeoutError):
            await asyncio.wait_for(over.wait(), LONGEST_SECONDS)
    except asyncio.CancelledError:  # the bot is stopping
        with suppress(*failures.FAILURES):
            await asyncio.wait_for(ping.delete(), DELETE_SECONDS)
        raise
    await ping.delete()
