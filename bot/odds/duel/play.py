"""The best play of one box, given what each way of finishing is worth to its player.

An array's first axis is named in the docstring. Any further axes are cases solved side by side.
`spare` is how many more times the player can match the bet.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from bot.odds.duel.finishes import BLACKJACK, SPLIT, UNSPLIT
from bot.odds.duel.totals import (
    BLACKJACK_TOTAL,
    DRAWS,
    NEXT,
    PAIRS,
    SCORE,
    SCORES,
    SECOND,
    TOTALS,
)
from bot.odds.hands import ACE, RANKS, Floats, Ints

_MAY_DRAW = [place for place, held in enumerate(TOTALS) if held.points < 21]
_AT_21 = [place for place, held in enumerate(TOTALS) if held.points == 21]
_DOUBLED = NEXT @ np.eye(SCORES)[SCORE]

_UNPAIRED = DRAWS @ SECOND - np.bincount(PAIRS, DRAWS**2, len(TOTALS))
_DEALT = np.flatnonzero(_UNPAIRED > 1e-9)
OPENINGS = np.concatenate([_UNPAIRED[_DEALT], DRAWS**2])
"""The chance of each opening hand: the totals of unlike cards, and then the pairs."""
NATURAL = _DEALT.tolist().index(BLACKJACK_TOTAL)
"""Which of them is a blackjack."""


class Values(NamedTuple):
    """What each move is worth, by total, with the best play afterwards."""

    stand: Floats
    hit: Floats
    double: Floats | None

    @property
    def best(self) -> Floats:
        """For a hand of two cards."""
        best = np.maximum(self.stand, self.hit)
        if self.double is not None:
            np.maximum(best, self.double, out=best)
        best[_AT_21] = self.stand[_AT_21]
        return best


def ends_with(spare: int) -> slice:
    """The ends that a hand can afford."""
    return slice(2 * SCORES if spare > 0 else SCORES)


def hand_values(worth: Floats) -> Values:
    """Solve one hand, from the worth of each end that it can afford."""
    shape = (len(TOTALS), *worth.shape[1:])
    flat = worth.reshape(len(worth), -1)
    stand = flat[SCORE]
    hit, best = stand.copy(), stand.copy()
    for place in _MAY_DRAW:
        np.dot(NEXT[place, :place], best[:place], out=hit[place])
        np.maximum(stand[place], hit[place], out=best[place])
    double = (_DOUBLED @ flat[SCORES:]).reshape(shape) if len(worth) > SCORES else None
    return Values(stand.reshape(shape), hit.reshape(shape), double)


def unsplit_values(worth: Floats, spare: int) -> Values:
    """Solve a box's only hand, from the worth of each finish."""
    return hand_values(worth[UNSPLIT[ends_with(spare)]])


def first_hand_worth(worth: Floats, spare: int, ranks: Sequence[int]) -> Floats:
    """By the end of a split's first hand, and the rank: its worth with the second yet to play."""

    def second_hand(finishes: Ints) -> Floats:
        values = hand_values(worth[finishes.T])
        best = values.best
        return np.stack([_from_one_card(rank, values.stand, best) for rank in ranks], axis=1)

    if spare == 1:  # only one of the hands can double
        return np.concatenate([second_hand(SPLIT[:SCORES]), second_hand(SPLIT[SCORES:, :SCORES])])
    return second_hand(SPLIT[ends_with(spare), ends_with(spare)])


def split_values(worth: Floats, spare: int, ranks: Sequence[int] = RANKS) -> Floats:
    """For each of these ranks: what it is worth to split a pair, from the worth of each finish."""
    values = hand_values(first_hand_worth(worth, spare - 1, ranks))
    by_rank = zip(ranks, values.stand.swapaxes(0, 1), values.best.swapaxes(0, 1), strict=True)
    return np.array([_from_one_card(rank, stand, best) for rank, stand, best in by_rank])


def _from_one_card(rank: int, stand: Floats, best: Floats) -> Floats:
    two_cards = stand if rank == ACE else best  # a split ace gets one card
    value: Floats = SECOND[rank] @ two_cards.reshape(len(TOTALS), -1)
    return value.reshape(best.shape[1:])


def opening_values(worth: Floats, spare: int) -> Floats:
    """What each of the `OPENINGS` is worth, from the worth of each finish."""
    best = unsplit_values(worth, spare).best
    best[BLACKJACK_TOTAL] = worth[BLACKJACK]
    pairs = np.maximum(best[PAIRS], split_values(worth, spare)) if spare else best[PAIRS]
    return np.concatenate([best[_DEALT], pairs])
