"""The presses of the counting path. The database holds the try, so nothing is held between taps."""

import re
from collections import Counter
from collections.abc import Awaitable, Callable
from contextlib import suppress

from bot.casino.players import NOBODY
from bot.chat.feature import Handler
from bot.chat.reply import Reply
from bot.chat.screen import Screen
from bot.chat.visit import Visit
from bot.client import Holecard
from bot.db import Conflict
from bot.engine import Message, Refusal
from cogs.coach import practice
from cogs.coach.hooks import check_may_advise
from cogs.counting.cog import Counting
from cogs.training import store
from cogs.training.drills import Knowledge
from cogs.training.school import indices, jobs, views
from cogs.training.school.path import Path, Stage, under
from cogs.training.school.shoe import Strategy
from cogs.training.views import out_of_date

Show = Callable[[Screen], Awaitable[None]]


class School:
    def __init__(self, bot: Holecard) -> None:
        self.bot = bot

    def routes(self) -> dict[str, Handler]:
        guarding = self.bot.router.taps.guarding
        return {
            views.ANSWER: self.answered,
            views.TYPE: guarding(self.ask_for_the_count),
            views.BEGIN: guarding(self.begin),
            views.OPEN: self.reopen,
            views.STAGES: self.stages,
        }

    async def open(self, visit: Visit) -> None:
        """Answer `/train`. If a sign of progress goes first, the question takes its place."""
        is_sent = False

        async def show(screen: Screen) -> None:
            nonlocal is_sent
            await (visit.reply.update(screen) if is_sent else visit.reply.send(screen))
            is_sent = True

        await show(await self._screen(*await self._load(visit, show)))

    async def reopen(self, reply: Reply) -> None:
        visit = await self.bot.look(reply.interaction)
        await reply.update(await self._screen(*await self._load(visit, reply.update)))

    async def stages(self, reply: Reply) -> None:
        visit = await self.bot.look(reply.interaction)
        mine = await practice.rules_for(self.bot, visit)
        await reply.update(views.stages(await store.pupil(self.bot.db, visit.player.id), mine.name))

    async def begin(self, reply: Reply, turn: str, stage: str = "") -> None:
        """Start a try, unless the message is an old one, which must not wipe out a newer try."""
        visit = await self.bot.visit(reply.interaction)
        pupil = await store.pupil(self.bot.db, visit.player.id)
        if pupil.turn != int(turn):
            screen = await self._screen(*await self._load(visit, reply.update))
            await reply.update(out_of_date(screen))
            return
        chosen = Stage(int(stage or reply.chosen))
        pupil = pupil._replace(turn=pupil.turn + 1, stage=chosen.value, answers="")
        reply.check_alive()
        with suppress(Conflict):
            await self.bot.db.write(store.studying(visit.player.id, pupil))
        await self.reopen(reply)

    async def ask_for_the_count(self, reply: Reply, stamp: str) -> None:
        await reply.ask(views.count_form(stamp))

    async def answered(self, reply: Reply, stamp: str, answer: str) -> None:
        if answer == views.TYPED:
            answer = _read_count(reply.chosen)
        elif self.bot.router.taps.is_stray(reply):
            await reply.ignore()
            return
        visit = await self.bot.look(reply.interaction)
        path, rules = await self._load(visit, reply.update)
        if path.stamp == stamp and path.question:
            if visit.player.id == NOBODY:  # the first answer needs a player to be kept under
                visit = await self.bot.visit(reply.interaction)
            after = path.after(answer)
            reply.check_alive()
            with suppress(Conflict):
                await self.bot.db.write(*path.keeping(after, visit.casino, visit.player.id))
                await reply.update(await self._screen(after, rules))
                return
            path, rules = await self._load(visit, reply.update)
        await reply.update(out_of_date(await self._screen(path, rules)))

    async def _load(self, visit: Visit, show: Show) -> tuple[Path, str]:
        """Give the player's path, and the name of their rules."""
        bot, player = self.bot, visit.player.id
        await check_may_advise(bot, visit.user, visit.now)
        mine = await practice.rules_for(bot, visit)
        pupil = under(mine.rules, await store.pupil(bot.db, player))
        strategy = Strategy(mine.rules)
        if pupil.stage >= Stage.INDICES:
            analysis = await bot.feature(Counting).analyses.get(mine.rules, visit.user, show)
            charts = await bot.worker.run(jobs.charts, mine.rules)
            strategy = Strategy(mine.rules, analysis.indices, charts)
        moves = {spot: play.move for spot, play in indices.cells(strategy.indices).items()}
        memories = await store.memories(bot.db, player, moves) if moves else {}
        knowledge = Knowledge(moves, memories, Counter(), pupil.turn, visit.now)
        return Path(visit.user, pupil, strategy, knowledge), mine.name

    async def _screen(self, path: Path, rules: str) -> Screen:
        tray = None
        if path.question and path.stage in (Stage.TRAY, Stage.SHOE):
            decks, left = path.strategy.rules.decks, path.question.decks_left
            tray = await self.bot.worker.run(jobs.tray_picture, decks, left, str(Message("1 deck")))
        return views.screen(path, rules, self.bot.messages.faces, tray)


def _read_count(typed: str) -> str:
    text = typed.replace("−", "-").replace("–", "-").replace(" ", "")
    if not re.fullmatch(r"[+-]?\d{1,3}", text):
        raise Refusal("The count is a whole number, such as 4, 0 or -3. Try again.")
    return str(int(text))
