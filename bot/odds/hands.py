"""Every hand that has not bust, numbered so that an array can hold a value for each.

Order and suits do not change the odds, which leaves about 3,000 hands. A rank here is a card's
points less one, so 0 is an ace and 9 is any ten-value card.
"""

from collections.abc import Iterable
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from bot.engine.cards import POINTS, Card

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]

RANKS = range(10)
ACE, TEN = RANKS[0], RANKS[-1]
KEYS = tuple(32**rank for rank in RANKS)
"""A hand's key is the sum of its cards' keys: its count of each rank, as digits in base 32."""


def rank_of(card: Card) -> int:
    return POINTS[card[0]] - 1


def number_of(cards: Iterable[Card]) -> int:
    """A hand's place in the arrays.

    >>> number_of(["Kh", "6c"]) == number_of("6T") == AFTER.item(TEN, number_of("6"))
    True
    """
    return _NUMBERS[sum([KEYS[rank_of(card)] for card in cards])]


def held_in(keys: Ints) -> Ints:
    """By rank and hand: how many cards of that rank it holds."""
    held: Ints = keys // np.array(KEYS)[:, None] % 32
    return held


def _keys_by_hard_total() -> list[list[int]]:
    levels: list[list[int]] = [[0]] + [[] for _ in range(21)]
    for rank in RANKS:
        for hard in range(rank + 1, 22):
            levels[hard] += [key + KEYS[rank] for key in levels[hard - rank - 1]]
    return levels


_LEVELS = _keys_by_hard_total()
_NUMBERS = {key: n for n, key in enumerate(key for level in _LEVELS for key in level)}
_SIZES = [len(level) for level in _LEVELS]
_HARD = np.repeat(np.arange(22), _SIZES)

EMPTY, BUST = 0, len(_NUMBERS)
"""The number of no cards at all, and the one after the last hand's, shared by every bust."""

LEVELS = [slice(*ends) for ends in pairwise(np.cumsum([0, *_SIZES]))]
"""The hands of each hard total, lowest first. A draw always leads to a later level."""

HAND_KEYS: Ints = np.array(list(_NUMBERS))
HELD = held_in(HAND_KEYS)

AFTER: Ints = np.array([[_NUMBERS.get(key + card, BUST) for key in _NUMBERS] for card in KEYS])
"""By rank and hand: the hand that it becomes on drawing that rank."""

TOTALS: Ints = np.where((HELD[ACE] > 0) & (_HARD <= 11), _HARD + 10, _HARD)
