"""Adds the Activity page to the panel, and keeps its totals up to date."""

from contextlib import suppress

from bot.casino import days
from bot.chat.feature import Feature, Job
from bot.chat.screen import Screen
from bot.chat.visit import Visit
from bot.client import Holecard
from bot.db import Unavailable
from bot.engine import Message
from cogs.activity import fold, jobs, rules, store, views
from cogs.admin.hooks import Page, add_page
from cogs.admin.views.panel import page_menu

COUNT_SECONDS = 60
TIDY_SECONDS = 24 * 3600


async def _draw(bot: Holecard, visit: Visit) -> Screen:
    with suppress(Unavailable):  # the page then says how far it has counted
        await fold.step(bot.db)
    as_of = await store.uncounted_since(bot.db)
    if as_of and as_of >= int(visit.now):  # it came after the page was asked for
        as_of = None
    mondays = rules.mondays(days.today(visit.now, visit.casino.timezone))
    weeks = rules.trimmed(await store.weeks(bot.db, visit.guild, mondays))
    if all(week.is_empty for week in weeks):
        return views.nothing_yet(as_of, page_menu(PAGE))
    picture = await bot.worker.run_unhurried(jobs.picture, views.sheet(weeks))
    return views.activity(weeks, picture, as_of, page_menu(PAGE))


PAGE = Page("activity", "📈", views.TITLE, lambda _: Message("Players and {currency}"), _draw)
add_page(PAGE)


class Activity(Feature):
    def jobs(self) -> list[Job]:
        return [
            Job(COUNT_SECONDS, self.count, lead_only=True),
            Job(TIDY_SECONDS, self.tidy, lead_only=True),
        ]

    async def count(self, now: float) -> None:
        await fold.catch_up(self.bot.db)

    async def tidy(self, now: float) -> None:
        await store.drop_erased(self.bot.db)


async def setup(bot: Holecard) -> None:
    await bot.add_cog(Activity(bot))
