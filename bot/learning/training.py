"""One player's training: the question that is next, and the marking of an answer."""

from dataclasses import dataclass, replace
from random import Random
from typing import NamedTuple, Self

from bot.casino import Casino
from bot.casino.progress import Badge
from bot.coach.advice import Advice
from bot.engine import Move, Rules
from bot.learning import counting, spots
from bot.learning.counting import Count
from bot.learning.repetition import Knowledge, Mastery
from bot.learning.spots import Answers, Deal, Drill
from bot.store import Statement, progress
from bot.store import training as stored
from bot.store.training import Kept, Trainee

DOUBLE_TAP_SECONDS = 0.4


class Played(NamedTuple):
    """A marked answer on the chart."""

    question: Deal
    answer: Move
    advice: Advice

    @property
    def weighed(self) -> Move:
        """The answer as the advice knows it. To an early surrender, any other is to play on."""
        return self.answer if self.answer in self.advice.values else Move.DECLINE

    @property
    def is_right(self) -> bool:
        return not self.advice.cost(self.weighed)


class Counted(NamedTuple):
    """A marked count."""

    question: Count
    place: int
    """Which of its choices was made."""

    @property
    def answer(self) -> int:
        return self.question.choices[self.place]

    @property
    def is_right(self) -> bool:
        return self.answer == self.question.answer


Verdict = Played | Counted


@dataclass(frozen=True)
class Training:
    rules: Rules
    user: int
    trainee: Trainee
    knowledge: Knowledge

    @classmethod
    def of(cls, rules: Rules, answers: Answers, kept: Kept, user: int, now: float) -> Self:
        memories = {spot: m for (spot, move), m in kept.memories.items() if answers[spot] is move}
        slips = spots.slips(kept.misplays, answers)
        knowledge = Knowledge(answers, memories, slips, kept.trainee.answers, now)
        return cls(rules, user, kept.trainee, knowledge)

    @property
    def turn(self) -> int:
        return self.trainee.answers

    def question(self, drill: Drill) -> Deal | Count:
        """Seeded by the turn, so that both halves of a double tap bring on the same one."""
        chance = Random(f"{self.user}:{self.turn}")
        if drill is Drill.COUNTING:
            return counting.ask(self.rules.decks, self.trainee.counts_right, chance)
        choices = spots.in_drill(drill, self.knowledge.answers)
        return spots.deal(self.knowledge.choose(choices, chance), chance)

    def is_double_tap(self, answer: str) -> bool:
        """A quick redraw puts the next question under the second half of a double tap."""
        waited = self.knowledge.now - self.trainee.last_at
        return answer == self.trainee.last_answer and 0 <= waited < DOUBLE_TAP_SECONDS

    def after(self, verdict: Verdict) -> Self:
        is_count = isinstance(verdict, Counted)
        trainee = Trainee(
            answers=self.turn + 1,
            correct=self.trainee.correct + verdict.is_right,
            counts_right=self.trainee.counts_right + (is_count and verdict.is_right),
            last_question=verdict.question.code,
            last_answer=str(verdict.place if isinstance(verdict, Counted) else verdict.answer),
            last_at=self.knowledge.now,
        )
        knowledge = self.knowledge
        if isinstance(verdict, Played):
            knowledge = knowledge.after(verdict.question.spot, verdict.is_right)
        return replace(self, trainee=trainee, knowledge=knowledge)

    def keeping(self, verdict: Verdict, casino: Casino, player: int) -> list[Statement]:
        """An answer and all that it earns, as a transaction that can happen only once."""
        after = self.after(verdict)
        known, now = after.knowledge, after.knowledge.now
        steps = [stored.answering(player, after.trainee)]
        steps += progress.earning(casino, player, int(verdict.is_right), now)
        if isinstance(verdict, Played):
            spot = verdict.question.spot
            steps.append(
                stored.remembering(player, spot, known.answers[spot], known.memories[spot])
            )
            if set(known.tally()) == {Mastery.MASTERED}:
                steps.append(progress.awarding(player, Badge.CHART, now))
        elif verdict.is_right and verdict.question.is_true:
            steps.append(progress.awarding(player, Badge.COUNTER, now))
        return steps
