"""Sets each day's challenge, and takes the answers. It keeps nothing in memory."""

import secrets
from functools import reduce

from bot.casino import Casino, days, streaks
from bot.casino.progress import Badge
from bot.casino.streaks import Streak
from bot.chat.scope import DMS
from bot.coach import jobs
from bot.engine import Message, Move, Refusal
from bot.learning import challenge, drawing, papers
from bot.learning.challenge import Paper
from bot.runtime.worker import Worker
from bot.store import Conflict, Database, Statement, challenges, progress
from bot.store.challenges import Attempt
from bot.store.driver import Broken
from bot.store.players import Player
from bot.views.challenge import Result

OVER = Message("That challenge is over. `/challenge` opens today's.")


class Examiner:
    def __init__(self, db: Database, worker: Worker) -> None:
        self._db, self._worker = db, worker

    async def under_way(self, casino: Casino, player: Player, now: float) -> Attempt | None:
        """Yesterday's attempt while it can still be finished, or else today's if it is begun."""
        today = casino.day(now)
        if challenge.is_open(today.number - 1, today, now):
            late = await challenges.attempt(self._db, player.id, today.number - 1)
            if late and late.score is None:
                return late
        if await challenges.is_spent(self._db, player, today.number):
            raise Refusal(
                "You had your attempt today, before you erased your data. The next challenge "
                "opens {midnight:from_now}.",
                midnight=today.ends,
            )
        return await challenges.attempt(self._db, player.id, today.number)

    async def begin(self, casino: Casino, player: Player, now: float) -> Attempt:
        day = casino.day(now).number
        if await challenges.paper(self._db, player.guild, day) is None:
            secret = secrets.token_hex()
            questions = await self._worker.run(drawing.draw, casino.rules, secret)
            date = days.date_of(days.today(casino.day(now).began, casino.timezone))
            paper = papers.encode(Paper(date.isoformat(), casino.rules, questions))
            await challenges.fix_paper(self._db, player.guild, day, secret, paper)
        return await challenges.begin(self._db, player, day, now)

    async def attempt(self, player: int, day: int) -> Attempt:
        if attempt := await challenges.attempt(self._db, player, day):
            return attempt
        raise Refusal(OVER)

    async def paper(self, attempt: Attempt) -> Paper:
        if text := await challenges.paper(self._db, attempt.guild, attempt.day):
            return papers.decode(text)
        raise Refusal(OVER)

    async def answer(
        self, casino: Casino, attempt: Attempt, place: int, move: Move, now: float
    ) -> Attempt:
        """Only a question's first answer counts. The last one's pays, in the same transaction."""
        if attempt.score is not None:
            return attempt
        if not challenge.is_open(attempt.day, casino.day(now), now):
            raise Refusal(OVER)
        if place != len(attempt.answers):
            return attempt
        paper = await self.paper(attempt)
        if objection := paper.questions[place].decision(paper.rules).objection(move):
            raise Refusal("{objection}", objection=objection)
        steps = [challenges.answering(attempt, move, now)]
        if place + 1 == challenge.QUESTIONS:
            steps += _finishing(casino, attempt, paper.marks([*attempt.answers, move]), now)
        try:
            await self._db.write(*steps)
        except Broken:
            raise
        except Conflict:  # another press got there first
            pass
        return await self.attempt(attempt.player, attempt.day)

    async def streak(self, attempt: Attempt) -> Streak:
        finished = await challenges.finished_days(self._db, attempt.player, attempt.day)
        return reduce(streaks.advance, finished, Streak())

    async def result(self, paper: Paper, attempt: Attempt) -> Result:
        podium = None if attempt.guild == DMS else await challenges.podium(self._db, attempt)
        misses = {
            place: await self._worker.run(jobs.advise, paper.questions[place].decision(paper.rules))
            for place in paper.misses(attempt.answers)
        }
        return Result(paper, attempt, await self.streak(attempt), podium, misses)


def _finishing(casino: Casino, attempt: Attempt, marks: list[int], now: float) -> list[Statement]:
    score = sum(marks)
    steps = [
        *challenges.finishing(attempt, score, challenge.reward(casino, score), now),
        *progress.earning(casino, attempt.player, marks.count(challenge.FULL_MARKS), now),
        progress.awarding(attempt.player, Badge.CHALLENGER, now),
    ]
    if score == challenge.FULL_SCORE:
        steps.append(progress.awarding(attempt.player, Badge.PERFECT, now))
    return steps
