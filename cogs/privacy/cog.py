"""Breaks, and downloading or erasing one's data. None of these makes a wallet."""

import asyncio
import logging
from contextlib import suppress

import discord
from discord import app_commands

from bot.casino import breaks
from bot.chat.feature import Feature, Handler, Job
from bot.chat.reply import Reply, reply_to
from bot.chat.screen import Screen
from bot.client import Holecard
from bot.db import Unavailable
from bot.engine import Message, Refusal
from cogs.privacy import servers, store, views
from cogs.privacy.attachment import download

log = logging.getLogger(__name__)

HOURS = {"1 hour": 1, "1 day": 24, "1 week": 7 * 24, "1 month": 30 * 24, "1 year": 365 * 24}
DOWNLOADS_AT_ONCE = 3
TIDY_SECONDS = 3600
SWEEP_SECONDS = 6 * 3600


class Privacy(Feature):
    def __init__(self, bot: Holecard) -> None:
        super().__init__(bot)
        self._downloading: set[int] = set()
        self._turns = asyncio.Semaphore(DOWNLOADS_AT_ONCE)

    def routes(self) -> dict[str, Handler]:
        return {views.BREAK_ROUTE: self.break_confirmed, views.ROUTE: self.chosen}

    def jobs(self) -> list[Job]:
        return [Job(TIDY_SECONDS, self.tidy, lead_only=True)]

    async def tidy(self, now: float) -> None:
        await breaks.forget_ended_breaks(self.bot.db, now)
        await store.finish_erasures(self.bot.db)

    @app_commands.command(name="break", description="Take a break from playing.")
    @app_commands.describe(length="How long. Nobody can shorten it")
    @app_commands.choices(length=[app_commands.Choice(name=name, value=name) for name in HOURS])
    async def take_break(self, interaction: discord.Interaction, length: str) -> None:
        await reply_to(interaction).send(views.confirm_break(HOURS[length], self.bot.now()))

    async def break_confirmed(self, reply: Reply, hours: str) -> None:
        until = int(self.bot.now()) + int(hours) * 3600
        ends = await store.take_break(self.bot.db, reply.interaction.user.id, until)
        await self.bot.pit.withdraw(reply.interaction.user.id)
        await reply.update(Screen(text=Message("You are on a break until {ends:date}.", ends=ends)))

    @app_commands.command(description="Download or erase your data.")
    async def privacy(self, interaction: discord.Interaction) -> None:
        application = self.bot.application
        policy_url = application.privacy_policy_url if application else None
        await reply_to(interaction).send(views.choices(policy_url))

    async def chosen(self, reply: Reply, choice: str) -> None:
        user = reply.interaction.user.id
        if choice == "download":
            await self._send_download(reply, user)
        elif choice == "ask":
            await reply.update(views.confirm_erasure())
        else:
            erased = await store.erase(self.bot.db, user, reply.interaction.id, self.bot.now())
            self.bot.outbox.wake()
            for player in erased:
                await self.bot.pit.forget(player)
            await reply.update(Screen(text=Message("Your data has been erased.")))

    async def _send_download(self, reply: Reply, user: int) -> None:
        if user in self._downloading:
            raise Refusal("Your file is still being made.")
        self._downloading.add(user)
        try:
            async with self._turns:
                limit = reply.interaction.filesize_limit
                file = await download(self.bot.db, user, limit, self.bot.worker.run)
            await reply.send(Screen(text=views.DOWNLOADED, file=file))
        finally:
            self._downloading.remove(user)


class Removals(Feature):
    """Notes when a server removes the bot, and erases its data a year later."""

    def jobs(self) -> list[Job]:
        return [Job(SWEEP_SECONDS, self.sweep, needs_servers=True)]

    @Feature.listener()
    async def on_ready(self) -> None:
        with suppress(Unavailable):
            await self.sweep(self.bot.now())

    @Feature.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        with suppress(Unavailable):  # the next sweep makes up for it
            await servers.note_removed(self.bot.db, [guild.id], self.bot.now())

    @Feature.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        with suppress(Unavailable):
            await servers.note_returned(self.bot.db, [guild.id])

    async def sweep(self, now: float) -> None:
        """Erase what is due, and note removals and returns that happened while the bot was off."""
        db = self.bot.db
        stored, noted = await servers.stored(db), await servers.removals(db)
        await servers.note_returned(db, [guild for guild in noted if self.bot.get_guild(guild)])
        await servers.note_removed(db, list(filter(self._is_missing, stored - noted.keys())), now)
        for guild, at in noted.items():
            is_due = now - at >= servers.KEPT_SECONDS and self._is_missing(guild)
            if is_due and not await servers.is_still_played(db, guild, now):
                await servers.erase(db, guild, int(now * 10**6), now)
                self.bot.casinos.forget(guild)
                log.info("Erased server %d, which removed the bot a year ago", guild)

    def _is_missing(self, guild: int) -> bool:
        """Whether the bot has left a server. One that Discord cannot reach is still listed."""
        return self.bot.served.serve(guild) and not self.bot.get_guild(guild)


async def setup(bot: Holecard) -> None:
    await bot.add_cog(Privacy(bot))
    await bot.add_cog(Removals(bot))
