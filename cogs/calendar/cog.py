"""Works through the agenda: monthly seasons, their winners and weekly recaps."""

import logging

from bot.casino import days
from bot.casino.log import BOT, Actor
from bot.casino.outbox import Intent
from bot.casino.players import NOBODY
from bot.casino.tallies import Span
from bot.chat import sending
from bot.chat.feature import Feature, Job
from bot.client import Holecard
from bot.db import Unavailable
from bot.engine import Refusal
from cogs.calendar import store, views
from cogs.calendar.seasons import SWEEP_SECONDS, Seasons
from cogs.calendar.store import Chore
from cogs.leaderboard import store as boards
from cogs.leaderboard.store import Query

log = logging.getLogger(__name__)


class Announcer(Feature):
    """Ends monthly seasons and queues recaps on their days, and posts what is announced."""

    def jobs(self) -> list[Job]:
        return [Job(SWEEP_SECONDS, self.run, needs_servers=True)]

    def outbox_kinds(self) -> dict[str, sending.Handler]:
        return {store.WINNERS: self._name_winners, store.RECAP: self._recap}

    async def run(self, now: float) -> None:
        for guild in filter(self.bot.served.serve, await store.servers_near_due(self.bot.db, now)):
            try:
                await self._catch_up(guild, now)
            except Unavailable:
                raise
            except Refusal as refusal:
                log.warning("The agenda is put off (server=%d): %s", guild, refusal)
            except Exception:
                log.exception("The agenda failed (server=%d)", guild)

    async def _catch_up(self, guild: int, now: float) -> None:
        """Do whatever is due in one server."""
        casino = await self.bot.casinos.get(guild)
        today = days.today(now, casino.timezone)
        due = {item.chore for item in await store.agenda(self.bot.db, guild) if item.day <= today}
        if Chore.END_SEASON in due:
            actor = Actor(guild, BOT, key=int(now * 10**6), at=int(now))
            await self.bot.feature(Seasons).end(actor, casino.season)
        if Chore.RECAP in due:
            await store.queue_recap(self.bot.db, guild, today)
        if due:
            self.bot.outbox.wake()

    async def _name_winners(self, intent: Intent) -> None:
        casino, season = await self.bot.casinos.get(intent.guild), intent.key
        if not casino.announcements:
            return
        leaders = {}
        for board in views.SEASON_BOARDS:
            query = Query(intent.guild, season, False, board, Span.ALL, 0)
            leaders[board] = await boards.page(self.bot.db, query, NOBODY, self.bot.now())
        screen = views.season_end(season, leaders)
        await self.bot.poster.post(intent, casino.announcements, screen)

    async def _recap(self, intent: Intent) -> None:
        guild, monday = intent.guild, intent.key
        casino = await self.bot.casinos.get(guild)
        if not casino.announcements:
            return
        week = await store.of_week(self.bot.db, guild, monday)
        named = week.skill + week.profit + week.biggest_win + week.blackjacks
        server = self.bot.get_guild(guild)
        if server and await self.bot.members.check(server, named):
            week = await store.of_week(self.bot.db, guild, monday)
        if week.hands:
            await self.bot.poster.post(intent, casino.announcements, views.recap(week))


async def setup(bot: Holecard) -> None:
    store.follow(bot.casinos)
    await bot.add_cog(Seasons(bot))
    await bot.add_cog(Announcer(bot))
