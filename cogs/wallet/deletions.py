"""Calls off a contest whose channel is deleted, so that its buy-ins come back."""

import discord

from bot.chat import failures
from bot.chat.feature import Feature
from bot.tables import Session
from bot.tables.table import MODES
from cogs.wallet.contests import Why


class Deletions(Feature):
    @Feature.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._call_off_in(channel.id)

    @Feature.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self._call_off_in(event.thread_id)

    @Feature.listener()
    async def on_ready(self) -> None:
        """Catch up with deletions made while the bot was away."""
        for session in self._contests():
            server = self.bot.get_guild(session.key.guild)
            if not server or await is_gone(server, session.place.channel):
                await self.bot.pit.close(session, Why.CHANNEL_GONE)

    async def _call_off_in(self, channel: int) -> None:
        for session in self._contests():
            if channel in (session.place.channel, session.table.parent):
                await self.bot.pit.close(session, Why.CHANNEL_GONE)

    def _contests(self) -> list[Session]:
        """List the open games with a purse of their own, but for those in DMs."""
        modes = [mode for mode in MODES.values() if mode.has_own_purse]
        return [each for mode in modes for each in self.bot.pit.games(mode) if each.key.guild]


async def is_gone(server: discord.Guild, channel: int) -> bool:
    if server.unavailable or server.get_channel_or_thread(channel):
        return False
    try:
        await server.fetch_channel(channel)
    except failures.FAILURES as error:
        return isinstance(error, discord.NotFound)  # in doubt, it goes on
    return False
