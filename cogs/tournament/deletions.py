"""A deleted channel, or the bot's removal, calls off its contests and ends its series."""

from contextlib import suppress

import discord

from bot.chat import hosting
from bot.store import Unavailable, series
from cogs.base import Feature


class Deletions(Feature):
    @Feature.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._call_off_in(channel.guild.id, channel.id)

    @Feature.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self._call_off_in(event.guild_id, event.thread_id)

    @Feature.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        """Its contests are closed with its other tables."""
        for each in await series.in_server(self.bot.db, guild.id):
            await self.bot.repeats.end(each)

    @Feature.listener()
    async def on_ready(self) -> None:
        """Either may have happened while the bot was away. A series finds out when it is due."""
        for session in self.bot.pit.contests():
            server = self.bot.get_guild(session.key.guild)
            if not server or await hosting.is_gone(server, session.place.channel):
                await self.bot.pit.close(session)

    async def _call_off_in(self, guild: int, channel: int) -> None:
        for session in self.bot.pit.contests():
            if channel in (session.place.channel, session.table.parent):
                await self.bot.pit.close(session)
        with suppress(Unavailable):  # a series finds out when it is next due
            for each in await series.in_server(self.bot.db, guild):
                if channel in (each.channel, each.parent):
                    await self.bot.repeats.end(each)
