"""The `/train` command. A button carries its question, so nothing is held between taps."""

from contextlib import suppress

import discord
from discord import app_commands

from bot.casino.players import NOBODY
from bot.chat.feature import Feature, Handler
from bot.chat.reply import Reply
from bot.chat.screen import Screen
from bot.chat.visit import Visit
from bot.client import Holecard
from bot.db import Conflict
from bot.engine import Move, Refusal
from cogs.coach import jobs, practice
from cogs.coach.cog import Coach
from cogs.coach.hooks import check_may_advise
from cogs.coach.views import TABLES
from cogs.training import jobs as training_jobs
from cogs.training import store
from cogs.training import views as view
from cogs.training.drills import Played, Training
from cogs.training.duel import views as duel_view
from cogs.training.duel.presses import DuelDrill
from cogs.training.questions import Deal, Drill
from cogs.training.school.presses import School
from cogs.training.school.views import place

CHOICES = [app_commands.Choice(name=str(name), value=d.value) for d, name in view.DRILLS.items()]


class Drills(Feature):
    def routes(self) -> dict[str, Handler]:
        return {
            view.ROUTE: self.bot.router.taps.guarding(self.answered),
            view.PROGRESS_ROUTE: self.progress,
            view.OPEN_ROUTE: self.reopen,
            duel_view.ROUTE: self.bot.router.taps.guarding(DuelDrill(self.bot).answered),
            **School(self.bot).routes(),
        }

    @app_commands.command(description="Practise the best moves, for free.")
    @app_commands.describe(drill="What to practise")
    @app_commands.choices(drill=CHOICES)
    async def train(self, interaction: discord.Interaction, drill: str = "mixed") -> None:
        visit = await self.bot.look(interaction)
        if drill == Drill.COUNTING:
            await School(self.bot).open(visit)
            return
        if drill == Drill.DUEL:
            await DuelDrill(self.bot).open(visit)
            return
        await self.bot.feature(Coach).grader.freshen()
        training, rules = await self._load(visit)
        if drill == Drill.SURRENDER and training.rules.surrender == "none":
            raise Refusal("The rules here have no surrender. Pick another drill.")
        await visit.reply.send(self._screen(training, Drill(drill), rules))

    async def reopen(self, reply: Reply, name: str) -> None:
        training, rules = await self._load(await self.bot.look(reply.interaction))
        await reply.update(self._screen(training, Drill(name), rules))

    async def answered(self, reply: Reply, name: str, turn: str, code: str, answer: str) -> None:
        if name == Drill.COUNTING:  # a message from before the path
            await School(self.bot).reopen(reply)
            return
        drill, visit = Drill(name), await self.bot.look(reply.interaction)
        training, rules = await self._load(visit)
        is_current = training.turn == int(turn)
        if is_current and (verdict := await self._mark(training, code, answer)):
            if visit.player.id == NOBODY:  # the first answer needs a player to be kept under
                visit = await self.bot.visit(reply.interaction)
            reply.check_alive()
            with suppress(Conflict):
                await self.bot.db.write(*training.keeping(verdict, visit.casino, visit.player.id))
                await reply.update(self._screen(training.after(verdict), drill, rules, verdict))
                return
            training, rules = await self._load(visit)
        if (training.turn, training.trainee.last_question) == (int(turn) + 1, code):
            # A second tap must not wipe away the verdict on the first.
            verdict = await self._mark(training, code, training.trainee.last_answer)
            await reply.update(self._screen(training, drill, rules, verdict))
        else:
            await reply.update(view.out_of_date(self._screen(training, drill, rules)))

    async def progress(self, reply: Reply) -> None:
        visit = await self.bot.look(reply.interaction)
        await self.bot.feature(Coach).grader.freshen()
        training, _ = await self._load(visit)
        known, titles = training.knowledge, {kind: str(title) for kind, title in TABLES.items()}
        legend = view.legend(known)
        chart = await self.bot.worker.run(training_jobs.mastery_picture, known, titles, legend)
        pupil = await store.pupil(self.bot.db, visit.player.id)
        await reply.send(view.progress(training, chart, place(pupil)))

    async def _load(self, visit: Visit) -> tuple[Training, str]:
        """Give the player's training, and the name of their rules."""
        bot = self.bot
        await check_may_advise(bot, visit.user, visit.now)
        mine = await practice.rules_for(bot, visit)
        answers = await bot.worker.run(training_jobs.answers, mine.rules)
        return await Training.load(bot.db, mine.rules, answers, visit.player, visit.now), mine.name

    async def _mark(self, training: Training, code: str, answer: str) -> Played | None:
        """Mark an answer. None means that the rules have changed, and no longer allow it."""
        deal, move = Deal.of(code), Move(answer)
        if move not in deal.decision(training.rules).moves:
            return None
        decision = deal.to_explain(training.rules, training.knowledge.answers[deal.spot])
        return Played(deal, move, await self.bot.worker.run(jobs.advise, decision))

    def _screen(
        self, training: Training, drill: Drill, rules: str, verdict: Played | None = None
    ) -> Screen:
        if drill is Drill.SURRENDER and training.rules.surrender == "none":
            drill = Drill.MIXED  # the rules have changed under it
        return view.question(training, drill, rules, self.bot.messages.faces, verdict)


async def setup(bot: Holecard) -> None:
    await bot.add_cog(Drills(bot))
