"""The ways in which a box can finish, and what each wins against the dealer.

A hand's end is its score, plus `SCORES` if it was doubled. A box's finish is its result against
each score of the dealer's. A result is a gain or a loss, in bets.
"""

from collections.abc import Sequence
from itertools import product

import numpy as np

from bot.engine.hands import Hand, is_blackjack
from bot.odds.duel.totals import DEALER, SCORE, SCORES, place_of
from bot.odds.hands import Floats

RESULTS = np.array([-4, -3, -2, -1, 0, 1, 1.5, 2, 3, 4])
LOSS, PUSH = np.searchsorted(RESULTS, [-1, 0])

_ENDS = range(2 * SCORES)
_NATURAL = (1.5,) * SCORES


def _results(*ends: int) -> tuple[float, ...]:
    def result(end: int, dealer: int) -> int:
        doubled, score = divmod(end, SCORES)
        return (1 + doubled) * ((score > dealer) - (score < dealer) if score else -1)

    # The dealer never stops at 16 or less, so that score may as well count as a bust.
    return tuple(sum(result(end, dealer) for end in ends) for dealer in (0, 0, 2, 3, 4, 5, 6))


def _stakes(ends: tuple[int, ...]) -> int:
    return sum(1 + end // SCORES for end in ends)


_BOXES = sorted([*product(_ENDS), *product(_ENDS, _ENDS)], key=_stakes)
_FINISHES = list(dict.fromkeys([_NATURAL, *(_results(*ends) for ends in _BOXES)]))

BLACKJACK = _FINISHES.index(_NATURAL)
UNSPLIT = np.array([_FINISHES.index(_results(end)) for end in _ENDS])
"""The finish, by the end of the only hand."""
SPLIT = np.array([[_FINISHES.index(_results(one, two)) for two in _ENDS] for one in _ENDS])
"""The finish, by the ends of both hands."""

PAYS: Floats = (np.array(_FINISHES)[..., None] == RESULTS).astype(float)
"""By finish, dealer's score and result: 1 where that is the result."""

_WITHIN = [
    1 + max(_FINISHES.index(_results(*ends)) for ends in _BOXES if _stakes(ends) <= 1 + spare)
    for spare in range(4)
]


def within(spare: int) -> slice:
    """The finishes of a box that can match its bet so many times. The cheapest come first."""
    return slice(_WITHIN[min(spare, 3)])


def end_of(hand: Hand, bet: int) -> int:
    return int(SCORE[place_of(hand.cards)]) + SCORES * (hand.stake > bet)


def finish_of(hands: Sequence[Hand], bet: int) -> int:
    if len(hands) > 1:
        return int(SPLIT[end_of(hands[0], bet), end_of(hands[1], bet)])
    return BLACKJACK if is_blackjack(hands[0].cards) else int(UNSPLIT[end_of(hands[0], bet)])


def showdown(after: Floats, up: int, mine: slice, theirs: slice) -> Floats:
    """My chance by my finish and theirs, given my chance `after` each pair of results."""
    against = PAYS[mine] @ after * DEALER[up, :, None]
    other = PAYS[theirs]
    chances: Floats = against.reshape(len(against), -1) @ other.reshape(len(other), -1).T
    return chances
