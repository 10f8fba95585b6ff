"""The Counting page of `/strategy`."""

from bot.chat.feature import Feature, Handler
from bot.chat.reply import Reply
from bot.chat.screen import Component
from bot.client import Holecard
from cogs.coach import practice
from cogs.coach.hooks import StrategyPage, check_may_advise
from cogs.counting import jobs, views
from cogs.counting.analyses import Analyses
from cogs.counting.figures import SPREADS, USUAL_SPREAD


class Counting(Feature, StrategyPage):
    def __init__(self, bot: Holecard) -> None:
        super().__init__(bot)
        self.analyses = Analyses(bot)

    def routes(self) -> dict[str, Handler]:
        return {views.ROUTE: self.show, views.SPREAD_ROUTE: self.pick_spread}

    def strategy_button(self) -> Component:
        return views.opening()

    async def pick_spread(self, reply: Reply) -> None:
        await self.show(reply, reply.chosen if reply.chosen in SPREADS else USUAL_SPREAD)

    async def show(self, reply: Reply, spread: str = USUAL_SPREAD) -> None:
        user = reply.interaction.user.id
        await check_may_advise(self.bot, user, self.bot.now())
        mine = await practice.rules_for(self.bot, await self.bot.look(reply.interaction))
        figures = await self.analyses.get(mine.rules, user, reply.update)
        sheet = views.sheet(mine.rules, figures, spread)
        picture = await self.bot.worker.run_unhurried(jobs.picture, sheet)
        await reply.update(views.counting(mine, figures, spread, picture))


async def setup(bot: Holecard) -> None:
    await bot.add_cog(Counting(bot))
