"""Beginning, answering and looking back at an attempt. Nothing is kept in memory."""

import secrets
from contextlib import suppress
from functools import reduce

from bot.casino import Casino, days
from bot.casino.players import Player
from bot.db import Conflict, Database
from bot.engine import Message, Move, Refusal
from bot.runtime.worker import Worker
from cogs.challenge import jobs, rules, store
from cogs.challenge.rules import Quiz
from cogs.challenge.store import Attempt
from cogs.progress import store as progress
from cogs.progress.rules import Badge
from cogs.wallet.streaks import Streak, advance

OVER = Message("That challenge is over. `/challenge` opens today's.")


async def under_way(db: Database, casino: Casino, player: Player, now: float) -> Attempt | None:
    """Find yesterday's attempt while it can still be finished, or else today's."""
    today = casino.day(now)
    if rules.is_open(today.number - 1, today, now):
        late = await store.attempt(db, player.id, today.number - 1)
        if late and late.score is None:
            return late
    if await store.is_spent(db, player, today.number):
        raise Refusal(
            "You had your attempt today. The next opens {midnight:from_now}.",
            midnight=today.ends,
        )
    return await store.attempt(db, player.id, today.number)


async def begin(
    db: Database, worker: Worker, casino: Casino, player: Player, now: float
) -> Attempt:
    """Begin today's attempt. The first player of the day has its questions drawn."""
    today = casino.day(now)
    if await store.quiz(db, player.guild, today.number) is None:
        secret = secrets.token_hex()
        questions = await worker.run(jobs.draw, casino.rules, secret)
        date = days.date_of(days.today(today.began, casino.timezone))
        quiz = Quiz(date.isoformat(), casino.rules, questions)
        await store.fix_quiz(db, player.guild, today.number, secret, quiz)
    return await store.begin(db, player, today.number, now)


async def of_day(db: Database, player: int, day: int) -> Attempt:
    if attempt := await store.attempt(db, player, day):
        return attempt
    raise Refusal(OVER)


async def quiz_of(db: Database, attempt: Attempt) -> Quiz:
    if quiz := await store.quiz(db, attempt.guild, attempt.day):
        return quiz
    raise Refusal(OVER)


async def answer(
    db: Database, casino: Casino, attempt: Attempt, place: int, move: Move, now: float
) -> Attempt:
    """Store a question's first answer. The last question's pays, in the same transaction."""
    if attempt.score is None and not rules.is_open(attempt.day, casino.day(now), now):
        raise Refusal(OVER)
    if attempt.score is not None or place != len(attempt.answers):
        return attempt
    quiz = await quiz_of(db, attempt)
    if objection := quiz.decision(place).objection(move):
        raise Refusal("{objection}", objection=objection)
    steps = [store.answering(attempt, move, now)]
    if place + 1 == rules.QUESTIONS:
        marks = quiz.marks([*attempt.answers, move])
        score = sum(marks)
        steps += store.finishing(attempt, score, rules.reward(casino, score), now)
        steps += progress.earning(casino, attempt.player, marks.count(rules.FULL_MARKS), now)
        steps.append(progress.awarding(attempt.player, Badge.CHALLENGER, now))
        if score == rules.FULL_SCORE:
            steps.append(progress.awarding(attempt.player, Badge.PERFECT, now))
    with suppress(Conflict):  # another press got there first
        await db.write(*steps)
    return await of_day(db, attempt.player, attempt.day)


async def streak(db: Database, attempt: Attempt) -> Streak:
    return reduce(advance, await store.finished_days(db, attempt.player, attempt.day), Streak())
