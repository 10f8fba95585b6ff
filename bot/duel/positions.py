"""What a player sees when asked to bet or move in a duel. Amounts are the engine's."""

from typing import NamedTuple

from bot.engine import CHIP, Card
from bot.engine.hands import Hand

ROUNDS = 5
OPENING_STACK = 20 * CHIP
BETS = range(CHIP, 11 * CHIP, CHIP)
MOST_STAKES = 4
"""A split, and a double on each hand."""

ACCURACY = 0.01
"""Two choices whose chances are closer than this are alike to the solver."""


class BetPosition(NamedTuple):
    mine: int
    theirs: int
    rounds_left: int
    """Including this one."""
    their_bet: int | None = None
    """None for the player who bets first."""


class Seat(NamedTuple):
    stack: int
    """Before this round's bet."""
    bet: int
    hands: tuple[Hand, ...]

    @property
    def staked(self) -> int:
        return sum(hand.stake for hand in self.hands)

    @property
    def spare(self) -> int:
        """How many more times the stack can match the bet."""
        return (self.stack - self.staked) // self.bet


class MovePosition(NamedTuple):
    """A hand to play, once the peek has found no blackjack."""

    mine: Seat
    theirs: Seat
    up: Card
    rounds_left: int
    first: bool
    """Whether the other player has yet to play. If not, their hands are finished."""
    hand: int = 0
    """Which of my hands is in play."""


def bets_from(stack: int) -> range:
    """The bets that a stack allows.

    >>> list(bets_from(350))
    [100, 200, 300]
    """
    return BETS[: stack // CHIP]
