"""Learning the game: help, the rules and the strategy chart."""

import discord
from discord import app_commands

from bot.chat.router import reply_to
from bot.chat.visit import parent_of
from bot.client import Holecard
from bot.coach import jobs
from bot.views import coach, rules
from cogs.base import Feature


class Guide(Feature):
    """None of these makes a wallet: looking is not playing."""

    @app_commands.command(description="Learn what Holecard can do.")
    async def help(self, interaction: discord.Interaction) -> None:
        casino = await self.bot.casinos.get(interaction.guild_id or 0)
        await reply_to(interaction).send(rules.help(casino))

    @app_commands.command(description="Read the rules that are dealt here, and the house edge.")
    async def rules(self, interaction: discord.Interaction) -> None:
        casino = await self.bot.casinos.get(interaction.guild_id or 0)
        channel, parent = interaction.channel_id or 0, parent_of(interaction.channel)
        edge = await self.bot.worker.run(jobs.house_edge, casino.rules_in(channel, parent))
        await reply_to(interaction).send(rules.rules(casino, channel, edge, parent))

    @app_commands.command(description="See the best move for every hand under the rules here.")
    async def strategy(self, interaction: discord.Interaction) -> None:
        casino = await self.bot.casinos.get(interaction.guild_id or 0)
        channel, parent = interaction.channel_id or 0, parent_of(interaction.channel)
        here = casino.rules_in(channel, parent)
        chart = await self.bot.worker.run(jobs.strategy_picture, here, coach.caption(here))
        await reply_to(interaction).send(coach.strategy(casino.book_in(channel, parent), chart))


async def setup(bot: Holecard) -> None:
    await bot.add_cog(Guide(bot))
