"""The daily challenge: its paper, and what a set of answers scores and earns."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from bot.casino import Casino
from bot.casino.days import Day
from bot.engine import CHIP, Card, Decision, Move, Rules

QUESTIONS = 10
FULL_MARKS = 10
"""For one question."""
MARKS_PER_BET = 200
"""What is lost for value given up, so that a twentieth of the bet costs all of them."""
FULL_SCORE = QUESTIONS * FULL_MARKS
FOR_FINISHING = 20
"""The percentage of the reward that any score gets."""
GRACE_SECONDS = 3600


class Question(NamedTuple):
    cards: tuple[Card, ...]
    up: Card
    costs: dict[Move, float]
    """What each legal move gives up against the chart's, per unit of bet."""

    @property
    def answer(self) -> Move:
        return min(self.costs, key=self.costs.__getitem__)

    def decision(self, rules: Rules) -> Decision:
        return Decision(rules, self.cards, self.up, CHIP)

    def marks(self, move: Move) -> int:
        """
        >>> costs = {Move.HIT: 0.0, Move.STAND: 0.034, Move.DOUBLE: 0.25}
        >>> [Question(("Th", "2c"), "2d", costs).marks(move) for move in costs]
        [10, 3, 0]
        """
        return max(0, FULL_MARKS - math.ceil(self.costs[move] * MARKS_PER_BET))


class Paper(NamedTuple):
    date: str
    rules: Rules
    questions: Sequence[Question]

    def marks(self, answers: Sequence[Move]) -> list[int]:
        """For the questions that have been answered so far."""
        return [each.marks(move) for each, move in zip(self.questions, answers, strict=False)]

    def misses(self, answers: Sequence[Move]) -> list[int]:
        """The places of the questions that did not get full marks."""
        return [place for place, marks in enumerate(self.marks(answers)) if marks < FULL_MARKS]


def reward(casino: Casino, score: int) -> int:
    """Whole chips: a part for finishing, and the rest by score.

    >>> [reward(Casino(challenge_chips=1000), score) // CHIP for score in (0, 50, 100)]
    [200, 600, 1000]
    """
    earned = FOR_FINISHING * FULL_SCORE + (100 - FOR_FINISHING) * score
    return casino.full_reward // CHIP * earned // (100 * FULL_SCORE) * CHIP


def is_open(day: int, today: Day, now: float) -> bool:
    """Whether an attempt may still be answered. Midnight does not cut one short."""
    is_in_grace = day == today.number - 1 and now < today.began + GRACE_SECONDS
    return day == today.number or is_in_grace
