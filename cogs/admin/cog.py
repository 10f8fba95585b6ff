"""`/casino`, which Discord shows only to those with Manage Server."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.casino import log, staff
from bot.casino.outbox import Intent
from bot.chat import sending
from bot.chat.feature import Job
from bot.chat.visit import Visit
from bot.client import Holecard
from cogs.admin.check import Check
from cogs.admin.commands import setting_commands
from cogs.admin.hooks import admit_owner
from cogs.admin.imports import Imports
from cogs.admin.panel import Panel
from cogs.admin.staff import Duties, Staff
from cogs.admin.views import log as log_view
from cogs.admin.wallets import Wallets

PRUNE_SECONDS = 3600


@app_commands.guild_only()
@app_commands.default_permissions(manage_guild=True)
class Admin(
    Panel,
    Wallets,
    Imports,
    Check,
    Duties,
    commands.GroupCog,
    group_name="casino",
    group_description="Run this server's casino.",
):
    def __init__(self, bot: Holecard) -> None:
        super().__init__(bot)
        assert self.app_command
        for command in setting_commands(bot):  # every feature has been imported by now
            self.app_command.add_command(command)

    def jobs(self) -> list[Job]:
        return [Job(PRUNE_SECONDS, self._prune_staff_spending, lead_only=True)]

    def outbox_kinds(self) -> dict[str, sending.Handler]:
        return {log.COPY: self._copy_line}

    async def admit(self, interaction: discord.Interaction) -> Visit:
        visit, _ = await admit_owner(self.bot, interaction)
        return visit

    async def _prune_staff_spending(self, now: float) -> None:
        await staff.prune(self.bot.db, now)

    async def _copy_line(self, intent: Intent) -> None:
        """Copy a new line of the log to the server's log channel."""
        channel = (await self.bot.casinos.get(intent.guild)).log_channel
        line = await log.find(self.bot.db, intent.guild, intent.key) if channel else None
        # A line that has been replaced, as an import's first one is, has an intent of its own.
        if line and intent.detail in ("", log.code_of(line.action)):
            await self.bot.poster.post(intent, channel, log_view.copied(line))


async def setup(bot: Holecard) -> None:
    await bot.add_cog(Admin(bot))
    await bot.add_cog(Staff(bot))
