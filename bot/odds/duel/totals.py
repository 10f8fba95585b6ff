"""The totals that a hand passes through, with every card drawn from a fresh shoe's proportions.

A rank is a card's points less one. A score is all that matters of a hand once it is played:
bust, 16 or less, or 17 to 21.
"""

from collections.abc import Iterable
from functools import cache

import numpy as np

from bot.engine import Card, total
from bot.engine.cards import Total
from bot.odds.hands import ACE, RANKS, TEN, Floats

DRAWS = np.array([1] * 9 + [4]) / 13
"""The chance of each rank."""

_CARDS = "A23456789T"
_BUST = Total(22, False)

TOTALS = [
    _BUST,
    *(Total(points, False) for points in range(21, 10, -1)),
    *(Total(points, True) for points in range(21, 11, -1)),
    *(Total(points, False) for points in range(10, 3, -1)),
]
"""A draw always leads to an earlier one."""

SCORES = 7
SCORE = np.array([0 if points > 21 else max(points - 15, 1) for points, _ in TOTALS])
"""By total."""


def place_of(cards: Iterable[Card]) -> int:
    """A hand's place in `TOTALS`."""
    return TOTALS.index(min(total(cards), _BUST))


def _after_a_draw(held: Total) -> Floats:
    chances = np.zeros(len(TOTALS))
    for rank in RANKS:
        hard = held.points - 10 * held.soft + rank + 1
        soft = (held.soft or rank == ACE) and hard <= 11
        chances[TOTALS.index(min(Total(hard + 10 * soft, soft), _BUST))] += DRAWS[rank]
    return chances


NEXT = np.array([_after_a_draw(held) for held in TOTALS])
"""By total: the chance of each total after one more card."""

SECOND = np.array([_after_a_draw(total(card)) for card in _CARDS])
"""By first card: the chance of each total of two cards."""

PAIRS = np.array([place_of(card * 2) for card in _CARDS])
"""By rank: the total of a pair."""

BLACKJACK_TOTAL = place_of("AT")
DEALER_BLACKJACK = SECOND[:, BLACKJACK_TOTAL]
"""By up card."""


@cache
def _dealer_scores(place: int) -> Floats:
    if TOTALS[place].points >= 17:
        scores: Floats = np.eye(SCORES)[SCORE[place]]
        return scores
    return _mixed(NEXT[place])


def _mixed(chances: Floats) -> Floats:
    scores: Floats = np.sum(
        [chance * _dealer_scores(place) for place, chance in enumerate(chances) if chance], axis=0
    )
    return scores


def _dealer_ends(up: int) -> Floats:
    chances = SECOND[up].copy()
    if up in (ACE, TEN):
        chances[BLACKJACK_TOTAL] = 0
    return _mixed(chances / chances.sum())


DEALER = np.array([_dealer_ends(up) for up in RANKS])
"""By up card: the chance of each score for the dealer, once the peek has found no blackjack."""
