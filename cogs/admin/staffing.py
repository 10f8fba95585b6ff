"""Owners choosing their staff, and where the log is copied."""

from typing import Literal

import discord
from discord import app_commands

from bot.views import staff as view
from bot.views.panel import answers
from cogs.admin import setters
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
        chosen = {
            "staff_role": role and role.id,
            "staff_cap": whole_chips(visit, cap, least=0),
            "log_channel": log_channel and log_channel.id,
        }
        values = dict.fromkeys(_CLEARED[clear], 0) | given(chosen)
        old, new, _ = await setters.set_values(self.bot, visit, deed, values)
        screen = view.settings(new, self.bot.channels.missing_in(new.log_channel))
        await visit.reply.send(answers.headed(old, new, screen))
