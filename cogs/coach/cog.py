"""Has every settled round graded, and lets people pick the rules to practise under."""

from functools import partial

from bot.chat.feature import Feature, Handler, Job
from bot.client import Holecard
from bot.tables import Session, Watcher
from cogs.coach import picker, practice
from cogs.coach.grader import Grader

POLL_SECONDS = 60


class Coach(Feature, Watcher):
    def __init__(self, bot: Holecard) -> None:
        super().__init__(bot)
        self.grader = Grader(bot.db, bot.worker, bot.served, bot.background)
        bot.pit.subscribe(self)

    def routes(self) -> dict[str, Handler]:
        return {practice.ROUTE: partial(picker.pressed, self.bot)}

    def jobs(self) -> list[Job]:
        has_others = len(self.bot.served.ids) < self.bot.served.total
        return [Job(POLL_SECONDS, self._grade_for_others, lead_only=True)] if has_others else []

    async def on_start(self) -> None:
        self.grader.grade_soon()

    def settled(self, session: Session) -> None:
        self.grader.grade_soon()

    async def _grade_for_others(self, now: float) -> None:
        """Grade DM rounds, which any process may settle but only the lead grades."""
        self.grader.grade_soon()


async def setup(bot: Holecard) -> None:
    await bot.add_cog(Coach(bot))
