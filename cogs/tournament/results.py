"""Tells a channel that its contest has begun and how it ended, and awards its role."""

import logging

from bot.casino import outbox
from bot.casino.outbox import Intent
from bot.chat.feature import Feature
from bot.chat.roles import awards
from bot.chat.screen import Screen
from bot.chat.sending import Handler, NotYet
from bot.client import Holecard
from bot.db import Statement
from bot.tables import Session, Watcher
from cogs.tournament import jobs, queries, store
from cogs.tournament.queries import Entrant, Summary
from cogs.tournament.rules import State
from cogs.tournament.state import contest_of, is_contest
from cogs.tournament.views import standings as view

log = logging.getLogger(__name__)

MAX_MENTIONS = 70  # what fits in a message of 2,000 characters


class ResultPoster(Feature, Watcher):
    """Posts each contest's start and podium. Unposted ones are stored, so a crash only delays."""

    def __init__(self, bot: Holecard) -> None:
        super().__init__(bot)
        bot.pit.subscribe(self)

    def outbox_kinds(self) -> dict[str, Handler]:
        return {
            store.START: self._ping,
            store.PODIUM: self._post_podium,
            store.WINNERS_ROLE: self._award_role,
        }

    def changed(self, session: Session) -> None:
        """Wake the outbox if this table's contest has just begun or ended."""
        if not is_contest(session.table):
            return
        table, contest = session.table, contest_of(session.table)
        has_just_begun = contest.state is State.RUNNING and not (table.round or table.stacks)
        if has_just_begun or contest.state is State.FINISHED:
            self.bot.outbox.wake()

    async def _ping(self, intent: Intent) -> list[Statement]:
        """Ping as many entrants as fit, and queue the rest. The detail is how many came before."""
        contest = await queries.summary(self.bot.db, intent.key)
        if not contest or contest.state != State.RUNNING:
            return []
        entrants = await queries.entrants(self.bot.db, contest.id)
        start = int(intent.detail or 0)
        end = start + MAX_MENTIONS
        if users := [each.user_id for each in entrants[start:end] if each.user_id]:
            text = view.begun(users, is_duel=bool(contest.is_duel))
            await self.bot.poster.post(intent, contest.channel, Screen(text=text), users)
        return [outbox.adding(intent._replace(detail=str(end)))] if entrants[end:] else []

    async def _award_role(self, intent: Intent) -> list[Statement]:
        contest = await queries.summary(self.bot.db, intent.key)
        ranked = await queries.entrants(self.bot.db, intent.key)
        winners = [each.user_id for each in ranked if each.won and each.user_id]
        if not (contest and winners):
            return []
        source = f"tournament:{contest.role}"  # so it passes on to the next to win it
        return awards.moving(contest.guild, contest.role, winners, source, contest.host, None)

    async def _post_podium(self, intent: Intent) -> None:
        server = self.bot.get_guild(intent.guild)
        if not server or server.unavailable:
            raise NotYet("the server is out of reach")
        contest = await queries.summary(self.bot.db, intent.key)
        if not contest:
            return
        ranked = await queries.entrants(self.bot.db, contest.id)
        if contest.role and await self.bot.prize_roles.obstacle(server, contest.role, contest.host):
            contest = contest._replace(role=0)
        channel = server.get_channel_or_thread(contest.channel)
        may_attach = channel and channel.permissions_for(server.me).attach_files
        picture = await self._draw(contest, ranked) if may_attach else None
        screen = view.ending(await self.bot.casinos.get(server.id), contest, ranked, picture)
        await self.bot.poster.post(intent, contest.channel, screen)

    async def _draw(self, contest: Summary, ranked: list[Entrant]) -> bytes | None:
        try:
            return await self.bot.worker.run(jobs.podium, *view.picture_words(contest, ranked))
        except Exception:  # the text says it all
            log.exception("Could not draw a podium (table=%d)", contest.id)
            return None
