"""How the house bets and moves at each strength. Late imports keep numpy in the worker."""

from collections.abc import Callable
from enum import StrEnum
from random import Random
from typing import NamedTuple

from bot.duel import BetPosition, MovePosition, Seat, bets_from
from bot.engine import CHIP, Decision, Move, Round, total

FAVOURITE_BETS = (2, 3, 5, 5, 10)
TIE = 1e-6
NEAR_ENOUGH = 0.03
"""How much of the chance of winning a solid player's bet may give up."""


class Strength(StrEnum):
    BEGINNER = "beginner"
    SOLID = "sound"  # as it is stored
    SOLVER = "solver"


class MoveTurn(NamedTuple):
    """What a player sees when asked to move. The stacks are those from before the bets."""

    mine: int
    theirs: int
    rounds_left: int
    round: Round
    """Face up, with this player to move."""

    @property
    def decision(self) -> Decision:
        assert self.round.turn
        box = self.round.turn[0]
        return self.round.decision(box, self.mine - self.round.boxes[box].stake)

    def position(self) -> MovePosition:
        assert self.round.turn
        box, hand = self.round.turn
        own, other = self.round.boxes[box], self.round.boxes[3 - box]
        mine, theirs = (
            Seat(self.mine, own.bet, own.hands),
            Seat(self.theirs, other.bet, other.hands),
        )
        return MovePosition(mine, theirs, self.round.dealer[0], self.rounds_left, box == 1, hand)


class Policy(NamedTuple):
    """A way of playing a duel."""

    bet: Callable[[BetPosition, Random], int]
    move: Callable[[MoveTurn], Move]


def bet_by_feel(position: BetPosition, chance: Random) -> int:
    """Chase a loss at once, and otherwise bet a favourite number, whatever the other has bet."""
    is_behind = position.mine < position.theirs
    wish = 10 if is_behind and chance.random() < 0.5 else chance.choice(FAVOURITE_BETS)
    return min(wish * CHIP, bets_from(position.mine)[-1])


def move_by_feel(turn: MoveTurn) -> Move:
    """Fear a bust, split every pair, and double only an 11."""
    decision = turn.decision
    points, soft = total(decision.cards)
    if Move.SPLIT in decision.moves:
        return Move.SPLIT
    if points == 11 and Move.DOUBLE in decision.moves:
        return Move.DOUBLE
    return Move.HIT if points < (17 if soft else 12) else Move.STAND


def bet_solidly(position: BetPosition, chance: Random) -> int:
    """Make any bet that is near the best."""
    from bot.solver import bet_chances

    chances = bet_chances(position)
    least = max(chances.values()) - NEAR_ENOUGH
    return chance.choice([bet for bet in chances if chances[bet] >= least])


def move_by_chart(turn: MoveTurn) -> Move:
    """Follow the chart, even when only another move could win the duel."""
    from bot.odds import chart_move

    return chart_move(turn.decision)


def bet_best(position: BetPosition, chance: Random) -> int:
    from bot.solver import bet_chances

    chances = bet_chances(position)
    return max(chances, key=chances.__getitem__)


def move_best(turn: MoveTurn) -> Move:
    """Make the move that best wins the duel, and the chart's if that is as good."""
    from bot.solver import move_chances

    chances, usual = move_chances(turn.position()), move_by_chart(turn)
    best = max(chances, key=chances.__getitem__)
    return best if chances[best] - chances[usual] > TIE else usual


POLICIES = {
    Strength.BEGINNER: Policy(bet_by_feel, move_by_feel),
    Strength.SOLID: Policy(bet_solidly, move_by_chart),
    Strength.SOLVER: Policy(bet_best, move_best),
}


def choose(strength: Strength, turn: BetPosition | MoveTurn) -> int | Move:
    """Choose the house's bet or move. Only the beginner's can be chosen outside the worker."""
    policy = POLICIES[strength]
    return policy.move(turn) if isinstance(turn, MoveTurn) else policy.bet(turn, Random())
