"""Owners setting the server's clock, and what the bot does as weeks and months turn."""

import discord
from discord import app_commands

from bot.casino import zones
from bot.engine import Refusal
from bot.store import agenda
from bot.views import announcements as view
from bot.views.panel import answers
from cogs.admin import setters
from cogs.admin.channels import TableChannel
from cogs.admin.owner import OwnersOnly, given

MOST_CHOICES = 25


class Calendar(OwnersOnly):
    @app_commands.command(description="Set when days, weeks and months turn.")
    @app_commands.describe(zone="A city or a time zone, such as Berlin or America/New_York")
    async def timezone(
        self, interaction: discord.Interaction, zone: app_commands.Range[str, 1, 64] | None = None
    ) -> None:
        visit, deed = await self.owner(interaction)
        old, new, _ = await setters.set_values(self.bot, visit, deed, given({"timezone": zone}))
        await visit.reply.send(answers.headed(old, new, view.zone(new, visit.now)))

    @timezone.autocomplete("zone")
    async def suggest_zones(
        self, interaction: discord.Interaction, typed: str
    ) -> list[app_commands.Choice[str]]:
        found = zones.suggest(typed)[:MOST_CHOICES]
        return [app_commands.Choice(name=zones.label(zone), value=zone) for zone in found]

    @app_commands.command(description="Pick a channel for weekly recaps and each season's winners.")
    @app_commands.describe(
        channel="Where to post them",
        monthly_seasons="End the season, and reset every wallet, as each month turns",
        clear="Stop posting them",
    )
    async def announcements(
        self,
        interaction: discord.Interaction,
        channel: TableChannel | None = None,
        monthly_seasons: bool | None = None,
        clear: bool = False,
    ) -> None:
        visit, deed = await self.owner(interaction)
        if channel and clear:
            raise Refusal("Give `channel:` to move the announcements, or `clear:` to stop them.")
        place = channel.id if channel else 0 if clear else None
        values = given({"announcements": place, "monthly_seasons": monthly_seasons})
        old, new, _ = await setters.set_values(self.bot, visit, deed, values)
        items = await agenda.of(self.bot.db, visit.guild)
        missing = self.bot.channels.missing_in(new.announcements)
        await visit.reply.send(answers.headed(old, new, view.plans(new, items, missing)))
