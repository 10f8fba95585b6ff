"""`/help` with its lesson, `/rules` and `/strategy`."""

import discord
from discord import app_commands

from bot.casino import players
from bot.chat.feature import Feature, Handler
from bot.chat.reply import Reply, reply_to
from bot.chat.scope import Scope, scope_of
from bot.chat.screen import Screen
from bot.chat.visit import Visit
from bot.client import Holecard
from bot.engine import Move, Refusal
from cogs.coach import jobs as coach_jobs
from cogs.coach import practice
from cogs.coach import views as coach
from cogs.coach.hooks import StrategyPage, check_may_advise
from cogs.guide import jobs, lesson, views
from cogs.guide.hooks import InHelp


class Guide(Feature):
    """The commands that explain the game. None makes a wallet, since looking is not playing."""

    def routes(self) -> dict[str, Handler]:
        teach = self.bot.router.taps.guarding(self.teach)
        return {
            lesson.ROUTE: teach,
            coach.CHART_ROUTE: self.turn_to_chart,
            views.HELP_ROUTE: self.turn_help,
            views.RULES_ROUTE: self.turn_rules,
            views.TIPS_ROUTE: self.set_tips,
        }

    @app_commands.command(description="Learn what Holecard can do.")
    async def help(self, interaction: discord.Interaction) -> None:
        visit = await self.bot.look(interaction)
        await visit.reply.send(self._help(visit))

    async def turn_help(self, reply: Reply, page: str) -> None:
        await reply.update(self._help(await self.bot.look(reply.interaction), page))

    def _help(self, visit: Visit, page: str = views.FIRST_PAGE) -> Screen:
        in_server = not visit.scope.is_dm
        if page == views.FIRST_PAGE:
            return views.help(visit.casino, visit.player, in_server=in_server)
        return views.commands(visit.casino, self.bot.features(InHelp), in_server=in_server)

    async def teach(self, reply: Reply, step: str, *moves: str) -> None:
        scope = reply.scope
        casino = await self.bot.casinos.get(scope.casino)
        here = casino.rules_in(scope.channel, scope.parent)
        deal = lesson.deal_button(reply.interaction.user.id, here)
        played, faces = [Move(move) for move in moves], self.bot.messages.faces
        screen = lesson.draw(int(step), played, faces, deal, has_hole_card=here.has_hole_card)
        await reply.update(screen)

    async def set_tips(self, reply: Reply, choice: str) -> None:
        visit = await self.bot.look(reply.interaction)
        if visit.player.id == players.NOBODY:
            raise Refusal("Play a hand with `/blackjack` first.")
        player = await players.set_tips(self.bot.db, visit.player.id, on=choice == "on")
        await reply.update(self._help(visit._replace(player=player)))

    @app_commands.command(description="See the bet limits and rules here.")
    async def rules(self, interaction: discord.Interaction) -> None:
        await reply_to(interaction).send(await self._rules(scope_of(interaction), views.FIRST_PAGE))

    async def turn_rules(self, reply: Reply, page: str) -> None:
        await reply.update(await self._rules(reply.scope, page))

    async def _rules(self, scope: Scope, page: str) -> Screen:
        casino = await self.bot.casinos.get(scope.casino)
        here = casino.rules_in(scope.channel, scope.parent)
        if page == "moves":
            return views.moves(here)
        if page == "tables":
            return views.tables(casino, casino.kind_in(scope.channel, scope.parent))
        edge, side_edges = await self.bot.worker.run(jobs.edges, here)
        if page == "side-bets" and side_edges:
            return views.side_bets(side_edges)
        return views.rules(casino, scope, edge)

    @app_commands.command(description="See the best move for every hand.")
    async def strategy(self, interaction: discord.Interaction) -> None:
        visit = await self.bot.look(interaction)
        await visit.reply.send(await self._chart(visit))

    async def turn_to_chart(self, reply: Reply) -> None:
        await reply.update(await self._chart(await self.bot.look(reply.interaction)))

    async def _chart(self, visit: Visit) -> Screen:
        await check_may_advise(self.bot, visit.user, visit.now)
        mine = await practice.rules_for(self.bot, visit)
        chart = await self.bot.worker.run(
            coach_jobs.strategy_picture, mine.rules, coach.caption(mine.rules), coach.chart_words()
        )
        pages = [page.strategy_button() for page in self.bot.features(StrategyPage)]
        row = [*pages, practice.rules_button(coach.CHART_ROUTE)]
        return coach.strategy(mine.name, mine.rules, chart, row)


async def setup(bot: Holecard) -> None:
    await bot.add_cog(Guide(bot))
