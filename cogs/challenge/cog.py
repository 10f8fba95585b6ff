"""The `/challenge` command. It answers by token, so the bot need not be in the server."""

import discord
from discord import app_commands

from bot.casino import Casino, breaks
from bot.chat import failures
from bot.chat.feature import Feature, Handler
from bot.chat.reply import Reply
from bot.chat.screen import Screen
from bot.chat.visit import Visit
from bot.client import Holecard
from bot.engine import Message, Move, Refusal, Text
from cogs.challenge import attempts, rules, store
from cogs.challenge import views as view
from cogs.challenge.rules import Quiz
from cogs.challenge.store import Attempt
from cogs.coach.hooks import AdviceGuard
from cogs.coach.jobs import advise
from cogs.coach.reasons import reason
from cogs.duel.review.reasons import reason as duel_reason
from cogs.guide.hooks import InHelp, Section
from cogs.training.duel.jobs import chances
from cogs.wallet.hooks import DailyPointer


class Challenge(Feature, AdviceGuard, DailyPointer, InHelp):
    def routes(self) -> dict[str, Handler]:
        return {
            view.ANSWER_ROUTE: self.bot.router.taps.guarding(self.answered),
            view.SHARE_ROUTE: self.share,
            view.REVIEW_ROUTE: self.review,
        }

    def help_commands(self, casino: Casino, *, in_server: bool) -> dict[Section, list[str]]:
        return {"learn": ["/challenge"]}

    async def daily_line(self, visit: Visit) -> Message | None:
        db, today = self.bot.db, visit.casino.day(visit.now).number
        attempt = await store.attempt(db, visit.player.id, today)
        is_finished = attempt is not None and attempt.score is not None
        if is_finished or await store.is_spent(db, visit.player, today):
            return None
        return Message("Today's `/challenge` is waiting.")

    async def check_may_advise(self, user: int, now: float) -> None:
        """Refuse to show a person the chart, in any server or DM, while their attempt is open."""
        for attempt in await store.unfinished(self.bot.db, user):
            today = (await self.bot.casinos.get(attempt.guild)).day(now)
            if not rules.is_open(attempt.day, today, now):
                continue
            closes_at = rules.closes_at(attempt.day, today)
            if await breaks.bar_of(self.bot.db, attempt.guild, user, closes_at):
                continue  # they cannot come back to finish it
            raise Refusal(
                "That would give away answers. Finish your `/challenge` first. "
                "It closes {at:from_now}.",
                at=closes_at,
            )

    @app_commands.command(description="Play today's ten tricky hands.")
    async def challenge(self, interaction: discord.Interaction) -> None:
        bot, visit = self.bot, await self._admit(interaction)
        attempt = await attempts.under_way(bot.db, visit.casino, visit.player, visit.now)
        if attempt is None:
            player = await bot.player(visit.guild, interaction.user)
            attempt = await attempts.begin(bot.db, bot.worker, visit.casino, player, visit.now)
        await visit.reply.send(await self._screen(visit, attempt))

    async def answered(self, reply: Reply, day: str, place: str, move: str) -> None:
        db, visit = self.bot.db, await self._admit(reply.interaction)
        before = await attempts.of_day(db, visit.player.id, int(day))
        reply.check_alive()
        after = await attempts.answer(db, visit.casino, before, int(place), Move(move), visit.now)
        await reply.update(await self._screen(visit, after))

    async def share(self, reply: Reply, day: str) -> None:
        db, visit = self.bot.db, await self._admit(reply.interaction)
        attempt = await attempts.of_day(db, visit.player.id, int(day))
        quiz, streak = await attempts.quiz_of(db, attempt), await attempts.streak(db, attempt)
        reply.check_alive()
        await store.share(db, attempt)
        try:
            with visit.aloud():
                text = view.shared(visit.player.name, quiz, attempt, streak)
                sent = await reply.send(Screen(text=text), public=True)
        except failures.FAILURES as error:
            if failures.code(error):  # Discord said no, so another try cannot post it twice
                await store.unshare(db, attempt)
            raise
        if sent.is_private:  # nobody else saw it, so it may yet be shared elsewhere
            await store.unshare(db, attempt)

    async def review(self, reply: Reply, day: str) -> None:
        bot, visit = self.bot, await self.bot.look(reply.interaction)
        await self.check_may_advise(visit.user, visit.now)
        attempt = await attempts.of_day(bot.db, visit.player.id, int(day))
        today = visit.casino.day(visit.now)
        if rules.is_open(attempt.day, today, visit.now):
            raise Refusal(
                "Others can still take it. The answers come {at:from_now}.",
                at=rules.closes_at(attempt.day, today),
            )
        quiz = await attempts.quiz_of(bot.db, attempt)
        misses = {
            place: await self._reason(quiz, place, attempt.answers[place])
            for place in quiz.misses(attempt.answers)
        }
        await reply.send(view.review(quiz, attempt, misses, bot.messages.faces))

    async def _reason(self, quiz: Quiz, place: int, made: Move) -> Text:
        worker = self.bot.worker
        if duel := quiz.questions[place].duel:
            return duel_reason(duel, await worker.run(chances, duel), made)
        return reason(await worker.run(advise, quiz.decision(place)), made)

    async def _admit(self, interaction: discord.Interaction) -> Visit:
        visit = await self.bot.look(interaction)
        visit.check_may_play()
        return visit

    async def _screen(self, visit: Visit, attempt: Attempt) -> Screen:
        db = self.bot.db
        quiz = await attempts.quiz_of(db, attempt)
        if attempt.score is None:
            return view.question(quiz, attempt, self.bot.messages.faces)
        podium = await store.podium(db, attempt)
        before = await store.attempt(db, attempt.player, attempt.day - 1)
        missed = before is not None and before.score not in (None, rules.FULL_SCORE)
        return view.result(visit, quiz, attempt, await attempts.streak(db, attempt), podium, missed)


async def setup(bot: Holecard) -> None:
    await bot.add_cog(Challenge(bot))
