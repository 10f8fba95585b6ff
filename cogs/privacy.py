"""Breaks, and downloading or erasing one's data. None of these makes a wallet."""

import asyncio

import discord
from discord import app_commands

from bot.chat.reply import Reply
from bot.chat.router import Handler, reply_to
from bot.client import Holecard
from bot.engine import Message, Refusal
from bot.store import holdings, privacy
from bot.views import privacy as view
from bot.views.screen import Screen
from cogs.base import Feature
from cogs.download import download

HOURS = {"1 hour": 1, "1 day": 24, "1 week": 7 * 24, "1 month": 30 * 24, "1 year": 365 * 24}
DOWNLOADS_AT_ONCE = 3


class Privacy(Feature):
    def __init__(self, bot: Holecard) -> None:
        super().__init__(bot)
        self._downloading: set[int] = set()
        self._turns = asyncio.Semaphore(DOWNLOADS_AT_ONCE)

    def routes(self) -> dict[str, Handler]:
        return {view.BREAK_ROUTE: self.break_confirmed, view.ROUTE: self.chosen}

    @app_commands.command(name="break", description="Shut yourself out everywhere for a while.")
    @app_commands.describe(length="How long. Nobody can shorten it")
    @app_commands.choices(length=[app_commands.Choice(name=name, value=name) for name in HOURS])
    async def take_break(self, interaction: discord.Interaction, length: str) -> None:
        await reply_to(interaction).send(view.confirm_break(HOURS[length], self.bot.now()))

    async def break_confirmed(self, reply: Reply, hours: str) -> None:
        until = int(self.bot.now()) + int(hours) * 3600
        ends = await privacy.take_break(self.bot.db, reply.interaction.user.id, until)
        await self.bot.pit.withdraw(reply.interaction.user.id)
        await reply.update(Screen(text=Message("You are on a break until {ends:date}.", ends=ends)))

    @app_commands.command(description="Download or erase the data that is kept about you.")
    async def privacy(self, interaction: discord.Interaction) -> None:
        await reply_to(interaction).send(view.choices())

    async def chosen(self, reply: Reply, choice: str) -> None:
        user = reply.interaction.user.id
        if choice == "download":
            await self._send_download(reply, user)
        elif choice == "ask":
            await reply.update(view.confirm_erasure())
        else:
            held = await holdings.of_user(self.bot.db, user)
            erased = await privacy.erase(self.bot.db, user, reply.interaction.id, self.bot.now())
            for player in erased:
                await self.bot.pit.forget(player)
            await reply.update(Screen(text=Message("Your data has been erased.")))
            await self.bot.prize_roles.take_from_erased(held)

    async def _send_download(self, reply: Reply, user: int) -> None:
        if user in self._downloading:
            raise Refusal("Your file is still being made. It will arrive where you asked for it.")
        self._downloading.add(user)
        try:
            async with self._turns:
                limit = reply.interaction.filesize_limit
                file = await download(self.bot.db, user, limit, self.bot.worker.run)
            await reply.send(Screen(text=Message("This is all that is kept about you."), file=file))
        finally:
            self._downloading.remove(user)


async def setup(bot: Holecard) -> None:
    await bot.add_cog(Privacy(bot))
