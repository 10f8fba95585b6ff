"""Owners setting the server's clock, and what the bot does as weeks and months turn."""

from dataclasses import replace

import discord
from discord import app_commands

from bot.casino import zones
from bot.casino.acts import Act, Did
from bot.engine import Refusal
from bot.store import agenda
from bot.views import announcements as view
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
        casino = visit.casino
        if zone:
            _, casino = await self.bot.casinos.set_zone(deed, zone)
        await visit.reply.send(view.zone(casino, visit.now))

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
        if channel and not self.bot.get_guild(visit.guild):
            raise Refusal(
                "I am not a member of this server, so I cannot post. [Invite me]({invite}) first.",
                invite=self.bot.invite,
            )
        if channel and not self.bot.get_channel(channel.id):
            raise Refusal(
                "I cannot see <#{channel}>. Give me **View Channel** there or, if it is a thread, "
                "mention me in it. Then try again.",
                channel=channel.id,
            )
        casino = visit.casino
        place = channel.id if channel else 0 if clear else None
        if settings := given({"announcements": place, "monthly_seasons": monthly_seasons}):
            _, casino = await self.bot.casinos.change(
                deed, lambda old: replace(old, **settings), Act(Did.CHANGE_SETTINGS, settings)
            )
        items = await agenda.of(self.bot.db, visit.guild)
        missing = self.bot.channels.missing_in(casino.announcements)
        await visit.reply.send(view.plans(casino, items, missing))
