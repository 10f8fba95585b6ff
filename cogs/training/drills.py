"""One player's training, by spaced repetition: what to ask next, and what an answer changes."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from random import Random
from typing import NamedTuple, Self

from bot.casino import Casino
from bot.casino.players import Player
from bot.db import Database, Statement
from bot.engine import Move, Rules
from cogs.coach.advice import Advice
from cogs.coach.store import habits
from cogs.progress import store as progress
from cogs.progress.rules import Badge
from cogs.training import questions
from cogs.training import store as stored
from cogs.training.questions import Answers, Deal, Drill, Spot, is_borderline
from cogs.training.store import Memory, Trainee

HOUR, DAY = 3600, 24 * 3600


class Rest(NamedTuple):
    """A cell is due after so many questions or seconds, whichever comes first."""

    questions: int
    seconds: int


RESTS = (
    Rest(3, HOUR),
    Rest(12, 4 * HOUR),
    Rest(150, 20 * HOUR),
    Rest(1000, 4 * DAY),
    Rest(3000, 16 * DAY),
    Rest(9000, 60 * DAY),
)
"""The rest at each level."""
MISSED, KNOWN, MASTERED = 0, 2, 3
BREATHER = 4
"""One question in this many passes over mistakes, so that a few cannot hide the rest."""
REVIEW_SHARE = 0.25
"""How often a known cell that is due goes ahead of a new one."""


class Mastery(Enum):
    MASTERED = auto()
    LEARNING = auto()
    MISSED = auto()
    UNSEEN = auto()


@dataclass(frozen=True)
class Knowledge:
    """What one player knows of one chart, at one turn."""

    answers: Answers
    memories: Mapping[Spot, Memory]
    slips: Counter[Spot]
    turn: int
    now: float

    def mastery(self, spot: Spot) -> Mastery:
        if (level := self._level(spot)) is None:
            return Mastery.UNSEEN
        if level == MISSED:
            return Mastery.MISSED
        return Mastery.MASTERED if level >= MASTERED else Mastery.LEARNING

    def tally(self) -> Counter[Mastery]:
        return Counter(map(self.mastery, self.answers))

    def has_slipped(self, spot: Spot) -> bool:
        """Whether they have got it wrong in play since it was last asked."""
        memory = self.memories.get(spot)
        return self.slips.get(spot, 0) > (memory.slips if memory else 0)

    def choose(self, spots: Sequence[Spot], chance: Random) -> Spot:
        """Choose a mistake that is due, or else a new cell or a review, or else any cell."""
        seen = [spot for spot in spots if spot in self.memories or spot in self.slips]
        due = sorted(filter(self._is_due, seen), key=self._urgency)
        mistakes = [spot for spot in due if (self._level(spot) or MISSED) < KNOWN]
        reviews = [spot for spot in due if spot not in mistakes]
        is_breather = (self.turn + 1) % BREATHER == 0
        if mistakes and not is_breather:
            return mistakes[0]
        new = [spot for spot in spots if spot not in self.memories and spot not in self.slips]
        if reviews and (not new or chance.random() < REVIEW_SHARE):
            return reviews[0]
        if new:
            chance.shuffle(new)
            return next((spot for spot in new if is_borderline(spot, self.answers)), new[0])
        return mistakes[0] if mistakes else chance.choice(spots)

    def after(self, spot: Spot, is_right: bool) -> "Knowledge":
        memories = {**self.memories, spot: self._memory_after(spot, is_right)}
        return replace(self, memories=memories, turn=self.turn + 1)

    def _memory_after(self, spot: Spot, is_right: bool) -> Memory:
        level = self._level(spot)
        if not is_right:
            level = MISSED
        elif level is None:
            level = KNOWN
        elif self._is_due(spot):
            level = min(level + 1, len(RESTS) - 1)
        else:  # to know it before it is due proves nothing
            return self.memories[spot]
        return Memory(level, self.turn, int(self.now), self.slips[spot])

    def _level(self, spot: Spot) -> int | None:
        if self.has_slipped(spot):
            return MISSED
        return self.memories[spot].level if spot in self.memories else None

    def _is_due(self, spot: Spot) -> bool:
        if self.has_slipped(spot):
            return True
        if not (memory := self.memories.get(spot)):
            return False
        rest = RESTS[memory.level]
        return self.turn - memory.turn >= rest.questions or self.now - memory.at >= rest.seconds

    def _urgency(self, spot: Spot) -> tuple[int, int]:
        """Rank fresh mistakes from play first, the commonest ahead, and then the longest wait."""
        if self.has_slipped(spot):
            return 0, -self.slips[spot]
        return 1, self.memories[spot].turn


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


@dataclass(frozen=True)
class Training:
    rules: Rules
    user: int
    trainee: Trainee
    knowledge: Knowledge

    @classmethod
    async def load(
        cls, db: Database, rules: Rules, answers: Answers, player: Player, now: float
    ) -> Self:
        # The turn is read first, so an answer that slips in between makes it stale, and is noticed.
        trainee = await stored.trainee(db, player.id)
        memories = await stored.memories(db, player.id, answers)
        slips = questions.mistakes(await habits(db, player.id), answers)
        knowledge = Knowledge(answers, memories, slips, trainee.answers, now)
        return cls(rules, player.user_id or 0, trainee, knowledge)

    @property
    def turn(self) -> int:
        return self.trainee.answers

    def question(self, drill: Drill) -> Deal:
        """Pick the next question. The turn seeds it, so a double tap brings on the same one."""
        chance = Random(f"{self.user}:{self.turn}")
        choices = questions.in_drill(drill, self.knowledge.answers)
        return questions.deal(self.knowledge.choose(choices, chance), chance)

    def after(self, verdict: Played) -> Self:
        code, now = verdict.question.code, self.knowledge.now
        trainee = self.trainee.after(code, str(verdict.answer), verdict.is_right, now)
        knowledge = self.knowledge.after(verdict.question.spot, verdict.is_right)
        return replace(self, trainee=trainee, knowledge=knowledge)

    def keeping(self, verdict: Played, casino: Casino, player: int) -> list[Statement]:
        """Store an answer and all that it earns, in a transaction that can happen only once."""
        after = self.after(verdict)
        known, now = after.knowledge, after.knowledge.now
        steps = [stored.answering(player, after.trainee)]
        steps += progress.earning(casino, player, int(verdict.is_right), now)
        spot = verdict.question.spot
        steps.append(stored.remembering(player, spot, known.answers[spot], known.memories[spot]))
        if set(known.tally()) == {Mastery.MASTERED}:
            steps.append(progress.awarding(player, Badge.CHART, now))
        return steps
