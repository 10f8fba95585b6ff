"""Learning the game: help, the rules and the strategy chart."""

import discord
from discord import app_commands

from bot.chat.router import reply_to
from bot.chat.scope import scope_of
from bot.client import Holecard
from bot.coach import jobs
from bot.views import coach, help, rules
from cogs.base import Feature


class Guide(Feature):
    """None of these makes a wallet: looking is not playing."""

    @app_commands.command(description="Learn what Holecard can do.")
    async def help(self, interaction: discord.Interaction) -> None:
        casino = await self.bot.casinos.get(scope_of(interaction).casino)
        await reply_to(interaction).send(help.overview(casino))

    @app_commands.command(description="Read the rules that are dealt here, and the house edge.")
    async def rules(self, interaction: discord.Interaction) -> None:
        scope = scope_of(interaction)
        casino = await self.bot.casinos.get(scope.casino)
        here = casino.rules_in(scope.channel, scope.parent)
        edge = await self.bot.worker.run(jobs.house_edge, here)
        side_edges = await self.bot.worker.run(jobs.side_bet_edges, here)
        screen = rules.rules(casino, scope.channel, edge, scope.parent, side_edges)
        await reply_to(interaction).send(screen)

    @app_commands.command(description="See the best move for every hand under the rules here.")
    async def strategy(self, interaction: discord.Interaction) -> None:
        scope = scope_of(interaction)
        casino = await self.bot.casinos.get(scope.casino)
        here = casino.rules_in(scope.channel, scope.parent)
        chart = await self.bot.worker.run(jobs.strategy_picture, here, coach.caption(here))
        book = casino.book_in(scope.channel, scope.parent)
        await reply_to(interaction).send(coach.strategy(book, chart))


async def setup(bot: Holecard) -> None:
    await bot.add_cog(Guide(bot))
