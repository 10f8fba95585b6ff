"""Learning the game: help, a first lesson, the rules and the strategy chart."""

import discord
from discord import app_commands

from bot.chat.reply import Reply
from bot.chat.router import Handler, reply_to
from bot.chat.scope import scope_of
from bot.client import Holecard
from bot.coach import jobs
from bot.engine import Move, Refusal
from bot.store import players
from bot.views import coach, help, lesson, rules
from cogs.base import Feature


class Guide(Feature):
    """None of these makes a wallet: looking is not playing."""

    def routes(self) -> dict[str, Handler]:
        return {lesson.ROUTE: self.teach, help.TIPS_ROUTE: self.set_tips}

    @app_commands.command(description="Learn what Holecard can do.")
    async def help(self, interaction: discord.Interaction) -> None:
        visit = await self.bot.look(interaction)
        await visit.reply.send(help.overview(visit.casino, visit.player))

    async def teach(self, reply: Reply, step: str, *moves: str) -> None:
        played = [Move(move) for move in moves]
        await reply.update(lesson.draw(int(step), played, self.bot.messages.faces))

    async def set_tips(self, reply: Reply, choice: str) -> None:
        visit = await self.bot.look(reply.interaction)
        if visit.player.id == players.NOBODY:
            raise Refusal("Tips are for players. Play a hand with `/blackjack`, then ask again.")
        player = await players.set_tips(self.bot.db, visit.player.id, on=choice == "on")
        await reply.update(help.overview(visit.casino, player)._replace(text=help.tips_set(player)))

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
        chart = await self.bot.worker.run(
            jobs.strategy_picture, here, coach.caption(here), coach.chart_words()
        )
        book = casino.book_in(scope.channel, scope.parent)
        await reply_to(interaction).send(coach.strategy(book, here, chart))


async def setup(bot: Holecard) -> None:
    await bot.add_cog(Guide(bot))
