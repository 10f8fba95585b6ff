"""Drills. A button carries its question, so nothing is held in memory between taps."""

from contextlib import suppress

import discord
from discord import app_commands

from bot.chat.reply import Reply
from bot.chat.router import Handler
from bot.chat.visit import Visit
from bot.client import Holecard
from bot.coach import jobs
from bot.engine import Move
from bot.learning import training_jobs
from bot.learning.counting import Count
from bot.learning.spots import Deal, Drill
from bot.learning.training import Counted, Played, Training, Verdict
from bot.store import Conflict
from bot.store import training as stored
from bot.store.players import NOBODY
from bot.views import training as view
from bot.views.coach import TABLES
from bot.views.screen import Screen
from cogs.base import Feature

CHOICES = [app_commands.Choice(name=str(name), value=d.value) for d, name in view.DRILLS.items()]


class Drills(Feature):
    def routes(self) -> dict[str, Handler]:
        return {view.ROUTE: self.answered, view.PROGRESS_ROUTE: self.progress}

    @app_commands.command(description="Practise the best moves, for free and in private.")
    @app_commands.describe(drill="What to practise; by default, the whole chart")
    @app_commands.choices(drill=CHOICES)
    async def train(self, interaction: discord.Interaction, drill: str = "mixed") -> None:
        visit = await self.bot.look(interaction)
        await self.bot.coach.freshen()
        training = await self._load(visit, Drill(drill))
        await visit.reply.send(self._screen(training, Drill(drill)))

    async def answered(self, reply: Reply, name: str, turn: str, code: str, answer: str) -> None:
        drill, visit = Drill(name), await self.bot.look(reply.interaction)
        training = await self._load(visit, drill)
        is_current = training.turn == int(turn)
        if is_current and training.is_double_tap(answer):
            screen = await self._as_it_was(training, drill)
            await reply.update(screen._replace(text=view.DOUBLE_TAP))
            return
        if is_current and (verdict := await self._mark(training, code, answer)):
            if visit.player.id == NOBODY:  # the first answer needs a player to be kept under
                visit = await self.bot.visit(reply.interaction)
            reply.check_alive()
            with suppress(Conflict):
                await self.bot.db.write(*training.keeping(verdict, visit.casino, visit.player.id))
                await reply.update(self._screen(training.after(verdict), drill, verdict))
                return
            training = await self._load(visit, drill)
        if (training.turn, training.trainee.last_question) == (int(turn) + 1, code):
            await reply.update(await self._as_it_was(training, drill))
        else:
            await reply.update(self._screen(training, drill)._replace(text=view.OUT_OF_DATE))

    async def progress(self, reply: Reply) -> None:
        visit = await self.bot.look(reply.interaction)
        await self.bot.coach.freshen()
        training = await self._load(visit, Drill.MIXED)
        knowledge = training.knowledge
        chart = await self.bot.worker.run(
            training_jobs.mastery_picture,
            knowledge.answers,
            {spot: knowledge.mastery(spot) for spot in knowledge.answers},
            {kind: str(title) for kind, title in TABLES.items()},
            {each: str(words) for each, words in view.legend(knowledge).items()},
        )
        await reply.send(view.progress(training, chart))

    async def _load(self, visit: Visit, drill: Drill) -> Training:
        bot, rules = self.bot, visit.casino.rules_in(visit.channel, visit.parent)
        drill.check(rules)
        answers = await bot.worker.run(training_jobs.answers, rules)
        kept = await stored.read(bot.db, visit.player.id)
        return Training.of(rules, answers, kept, visit.user, visit.now)

    async def _mark(self, training: Training, code: str, answer: str) -> Verdict | None:
        """None if the rules have changed, and no longer allow the answer."""
        if answer.isdigit():
            return Counted(Count.of(code), int(answer))
        deal, move = Deal.of(code), Move(answer)
        if move not in deal.decision(training.rules).moves:
            return None
        decision = deal.to_explain(training.rules, training.knowledge.answers[deal.spot])
        return Played(deal, move, await self.bot.worker.run(jobs.advise, decision))

    async def _as_it_was(self, training: Training, drill: Drill) -> Screen:
        """What the last answer brought on, which a second tap must not wipe away."""
        last = training.trainee
        verdict = await self._mark(training, last.last_question, last.last_answer)
        return self._screen(training, drill, verdict)

    def _screen(self, training: Training, drill: Drill, verdict: Verdict | None = None) -> Screen:
        return view.question(training, drill, self.bot.messages.faces, verdict)


async def setup(bot: Holecard) -> None:
    await bot.add_cog(Drills(bot))
