"""Owners choosing their staff, and where the log is copied."""

from dataclasses import replace
from typing import Literal

import discord
from discord import app_commands

from bot.casino.acts import Act, Did
from bot.chat.staff import check_staff_role
from bot.views import staff as view
from cogs.admin.channels import TableChannel
from cogs.admin.owner import OwnersOnly, given, whole_chips

_CLEARED = {
    None: [],
    "role": ["staff_role"],
    "log channel": ["log_channel"],
    "both": ["staff_role", "log_channel"],
}


class Staffing(OwnersOnly):
    @app_commands.command(description="Choose the staff, their daily cap and the log's channel.")
    @app_commands.describe(
        role="Who may host and use /staff, without Manage Server",
        cap="The most that each may grant, or add as prizes, in a day",
        log_channel="Where new lines of the log are copied",
        clear="What to do without",
    )
    async def staff(
        self,
        interaction: discord.Interaction,
        role: discord.Role | None = None,
        cap: str | None = None,
        log_channel: TableChannel | None = None,
        clear: Literal["role", "log channel", "both"] | None = None,
    ) -> None:
        visit, deed = await self.owner(interaction)
        if role:
            await check_staff_role(self.bot.db, visit.guild, role.id)
        chosen = {
            "staff_role": role and role.id,
            "staff_cap": whole_chips(visit, cap, least=0),
            "log_channel": log_channel and log_channel.id,
        }
        casino = visit.casino
        if changes := given(dict.fromkeys(_CLEARED[clear], 0) | given(chosen)):
            _, casino = await self.bot.casinos.change(
                deed, lambda old: replace(old, **changes), Act(Did.CHANGE_SETTINGS, changes)
            )
        missing = self.bot.channels.missing_in(casino.log_channel)
        await visit.reply.send(view.settings(casino, missing))
