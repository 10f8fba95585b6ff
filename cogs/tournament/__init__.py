"""`/tournament`. Its buttons are in `cogs.presses`."""

from typing import Literal

import discord
from discord import app_commands
from discord.ext import commands

from bot.casino.contests import MOST_ROUNDS, USUAL_ROUNDS
from bot.client import Holecard
from bot.engine import Message, Refusal
from bot.store import contests as stored
from bot.store import series
from bot.views import contest as view
from bot.views.series import repeats
from cogs.base import PUBLIC, Feature
from cogs.tournament import cancelling, opening
from cogs.tournament.deletions import Deletions


@app_commands.guild_only()
class Tournament(
    Feature,
    commands.GroupCog,
    group_name="tournament",
    group_description="A contest in which everyone gets the same cards.",
):
    @app_commands.command(description="Open a tournament's lobby in this channel.", extras=PUBLIC)
    @app_commands.describe(
        rounds="How many rounds to play; 10 if left out",
        prize="Staff only: chips that the house adds to the pool",
        buy_in="What each player pays into the pool",
        starts_in="Such as 10m or 2h; 5 minutes if left out",
        role="Staff only: a role for the winner",
        repeat="Staff only: run it again at the same time of day",
    )
    async def start(
        self,
        interaction: discord.Interaction,
        rounds: app_commands.Range[int, 1, MOST_ROUNDS] = USUAL_ROUNDS,
        prize: str | None = None,
        buy_in: str | None = None,
        starts_in: str = "5m",
        role: discord.Role | None = None,
        repeat: Literal["daily", "weekly"] | None = None,
    ) -> None:
        asked = opening.Asked(rounds, prize, buy_in, starts_in, role, repeat)
        await opening.host(self.bot, await self.bot.look(interaction), asked)

    @app_commands.command(description="See who is ahead in this channel's tournament.")
    async def standings(self, interaction: discord.Interaction) -> None:
        visit, db = await self.bot.look(interaction), self.bot.db
        id = await stored.latest_tournament(db, visit.guild, visit.channel)
        repeating = await series.in_channel(db, visit.guild, visit.channel)
        note = repeats(repeating) if repeating else None
        if not id:
            none = Message("This channel has no tournament. `/tournament start` opens one.")
            raise Refusal(note or none)
        session = self.bot.pit.contest(visit.guild, id, visit.channel)
        await session.look()
        screen = view.overview(self.bot.messages.of(session).scene, visit.player.id)
        await visit.reply.send(screen._replace(text=note))

    @app_commands.command(description="Call off this channel's tournament, and return the buy-ins.")
    @app_commands.describe(duel="Staff only: call off this player's duel instead")
    async def cancel(
        self, interaction: discord.Interaction, duel: discord.User | None = None
    ) -> None:
        visit = await self.bot.look(interaction)
        if duel:
            await cancelling.duel(self.bot, visit, duel)
        else:
            await cancelling.tournament(self.bot, visit)


async def setup(bot: Holecard) -> None:
    await bot.add_cog(Tournament(bot))
    await bot.add_cog(Deletions(bot))
