"""Taking deleted channels and roles out of a server's settings, where they would lock people out.

This looks when the settings are used, since the bot may have been away for the deletion itself.
"""

import asyncio
import logging
from collections.abc import Callable

import discord

from bot.casino import Casino
from bot.casino.acts import Act, Did
from bot.chat import failures
from bot.engine import BadSetup, Refusal
from bot.store import Broken, Unavailable
from bot.store.casinos import Casinos
from bot.store.owners import BOT, Deed

log = logging.getLogger(__name__)

TRUSTED_SECONDS = 300
ANSWER_SECONDS = 1
REMEMBERED = 20_000


class Pruner:
    def __init__(self, casinos: Casinos, now: Callable[[], float]) -> None:
        self._casinos, self._now = casinos, now
        self._asked_at: dict[int, float] = {}

    async def prune(self, guild: discord.Guild, casino: Casino) -> Casino:
        """The settings, naming only what still exists."""
        if guild.unavailable:  # in an outage everything seems to be missing
            return casino
        channels = casino.named_channels
        unseen = [channel for channel in channels if not guild.get_channel_or_thread(channel)]
        gone = [role for role in casino.named_roles if not guild.get_role(role)]
        if unseen:
            gone += await self._deleted_among(guild, unseen)
        if not gone:
            return casino
        deed = Deed(guild.id, BOT, key=min(gone), at=int(self._now()))
        what = Act.of(Did.FORGET_DELETED)
        try:
            await self._casinos.change(deed, lambda old: old.without(gone), what)
        except Unavailable:
            pass  # a later visit tries again
        except (Broken, BadSetup):  # raising it would lock the whole server out
            log.exception("Could not prune the settings (server=%d)", guild.id)
        except Refusal:
            pass  # another visit got there first, or an owner has other settings to mend
        return casino.without(gone)

    async def _deleted_among(self, guild: discord.Guild, channels: list[int]) -> list[int]:
        """An archived thread is not in the cache either, so Discord has to be asked."""
        now, deleted = self._now(), []

        async def ask(channel: int) -> None:
            self._asked_at[channel] = now
            try:
                async with asyncio.timeout(ANSWER_SECONDS):
                    await guild.fetch_channel(channel)
            except discord.NotFound:
                deleted.append(channel)
                self._asked_at.pop(channel, None)  # in case the change cannot be stored
            except (*failures.FAILURES, discord.InvalidData):
                return  # in doubt, the owners' list stands

        if len(self._asked_at) > REMEMBERED:
            self._asked_at.clear()
        due = [each for each in channels if now - self._asked_at.get(each, 0) > TRUSTED_SECONDS]
        await asyncio.gather(*map(ask, due))
        return deleted
