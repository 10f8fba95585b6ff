"""What a duel's players chose, and what a review says of it."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, TypeVar

from msgspec import Struct

from bot.duel import ACCURACY, BetPosition, MovePosition
from bot.engine import Move
from cogs.duel.strengths import MoveTurn

Option = TypeVar("Option")
Point = tuple[float, float]
"""How many rounds have been played, and the chance of winning then."""


class Choice(NamedTuple):
    player: int
    turn: BetPosition | MoveTurn
    made: int | Move | None
    """None if the duel ended while this was being asked."""
    timed_out: bool = False


class Story(NamedTuple):
    """All that it takes to judge a finished duel."""

    scores: Mapping[int, float]
    """By player: 1 for a win, and half for a draw."""
    choices: Sequence[Choice]
    quitter: int | None = None
    """Whoever resigned or forfeited."""
    house: int | None = None


class BadBet(Struct, tag="bet"):
    position: BetPosition
    chances: dict[int, float]
    made: int
    point: Point


class BadMove(Struct, tag="move"):
    position: MovePosition
    chances: dict[Move, float]
    made: Move
    point: Point


Mistake = BadBet | BadMove


class Review(Struct):
    """A duel as one player sees it. Luck and both sides' choices lead from an even chance."""

    score: float
    line: list[Point]
    luck: float
    given_up: float
    given: float
    """What the other player gave up."""
    mistakes: list[Mistake]
    """Costliest first."""


def cost(chances: Mapping[Option, float], made: Option) -> float:
    """Find the chance of winning that a choice gives up, as far as the solver can tell."""
    gap = max(chances.values()) - chances[made]
    return gap if gap >= ACCURACY else 0.0
