"""The daily challenge: its questions, and what a set of answers scores and earns."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from bot.casino import Casino
from bot.casino.days import Day
from bot.duel import MovePosition
from bot.engine import CHIP, Card, Decision, Move, Rules
from cogs.challenge.settings import full_reward
from cogs.training.duel import positions

QUESTIONS = 10
FROM_DUELS = 2
"""How many of them are the last move of a duel."""
FULL_MARKS = 10
"""The score for one right answer."""
MARKS_PER_BET = 200
"""What is lost for value given up: a twentieth of the bet, or of a duel, costs all of them."""
FULL_SCORE = QUESTIONS * FULL_MARKS
FOR_FINISHING = 20
"""The percentage of the reward that any score gets."""
GRACE_SECONDS = 3600


class Question(NamedTuple):
    cards: tuple[Card, ...]
    up: Card
    costs: dict[Move, float]
    """What each legal move gives up against the best: per unit of bet, or in chance of winning."""
    duel: MovePosition | None = None

    @property
    def answer(self) -> Move:
        return min(self.costs, key=self.costs.__getitem__)

    def marks(self, move: Move) -> int:
        """Score an answer.

        >>> costs = {Move.HIT: 0.0, Move.STAND: 0.034, Move.DOUBLE: 0.25}
        >>> [Question(("Th", "2c"), "2d", costs).marks(move) for move in costs]
        [10, 3, 0]
        """
        return max(0, FULL_MARKS - math.ceil(self.costs[move] * MARKS_PER_BET))


class Quiz(NamedTuple):
    """One day's questions in one server."""

    date: str
    rules: Rules
    questions: Sequence[Question]

    def decision(self, place: int) -> Decision:
        cards, up, _, duel = self.questions[place]
        return positions.decision(duel) if duel else Decision(self.rules, cards, up, CHIP)

    def marks(self, answers: Sequence[Move]) -> list[int]:
        """Score the questions that have been answered so far."""
        return [each.marks(move) for each, move in zip(self.questions, answers, strict=False)]

    def misses(self, answers: Sequence[Move]) -> list[int]:
        """The places of the questions that did not get full marks."""
        return [place for place, marks in enumerate(self.marks(answers)) if marks < FULL_MARKS]


def reward(casino: Casino, score: int) -> int:
    """Work out the reward, in whole chips: a part for finishing, and the rest by score.

    >>> [reward(Casino(daily_chips=100), score) // CHIP for score in (0, 50, 100)]
    [60, 180, 300]
    """
    earned = FOR_FINISHING * FULL_SCORE + (100 - FOR_FINISHING) * score
    return full_reward(casino) // CHIP * earned // (100 * FULL_SCORE) * CHIP


def is_open(day: int, today: Day, now: float) -> bool:
    """Whether an attempt may still be answered. Midnight does not cut one short."""
    is_in_grace = day == today.number - 1 and now < today.began + GRACE_SECONDS
    return day == today.number or is_in_grace


def closes_at(day: int, today: Day) -> int:
    """When an open challenge stops taking answers, so that its own can be shown."""
    return int(today.ends if day == today.number else today.began) + GRACE_SECONDS
