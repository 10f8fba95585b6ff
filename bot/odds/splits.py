"""What splitting is worth, when each hand is played as the same cards would be unsplit.

With play fixed in that way, the cards that one hand draws do not change what another can expect.
Only the second cards matter, since they decide on resplits: each is a pair card or it is not.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bot.engine import CHIP, Decision, Move, Rules
from bot.engine.chart import CARDS
from bot.engine.rules import OPTIONS
from bot.odds.dealer import Dealer, play_values, stand_values
from bot.odds.hands import (
    ACE,
    AFTER,
    BUST,
    EMPTY,
    HAND_KEYS,
    KEYS,
    LEVELS,
    TOTALS,
    Floats,
    held_in,
    rank_of,
)
from bot.odds.stock import cache_by_shoe

Mask = NDArray[np.bool_]

_MOST_HANDS = len(OPTIONS["max_hands"])
_MOST_SECOND_CARDS = 2 * (_MOST_HANDS - 2)
"""How many second cards can be dealt while a resplit is still open."""

_POINTS_TO_RESPLIT = 100
"""A shoe with fewer may run out among the resplits, and their sums would then not hold."""


class _Split(NamedTuple):
    """How the hands of a split pair may be played."""

    pair: int
    one_card: bool
    doubles: tuple[int, ...]
    """The second cards on which a hand may double."""


def split_value(dealer: Dealer, decision: Decision) -> float:
    """The gain of splitting. A bad pair is not resplit."""
    rules, card = decision.rules, decision.cards[0][0]
    gains = _by_limit(dealer, _split_of(rules, card))
    if rank_of(card) == ACE and rules.split_aces == "one_card":
        return gains[0]
    return max(gains[: rules.max_hands - decision.hands])


@lru_cache(maxsize=256)
def _split_of(rules: Rules, card: str) -> _Split:
    pair = rank_of(card)
    if pair == ACE and rules.split_aces != "free":
        return _Split(pair, one_card=True, doubles=())
    doubles = tuple(
        rank_of(second)
        for second in CARDS
        if not Decision(rules, (card, second), card, CHIP, hands=2).objection(Move.DOUBLE)
    )
    return _Split(pair, one_card=False, doubles=doubles)


@cache_by_shoe(fresh=4096, dealt=400)
def _by_limit(dealer: Dealer, split: _Split) -> tuple[float, ...]:
    """The gain of splitting at every chance, up to 2 hands, up to 3, and so on."""
    points = sum((rank + 1) * count for rank, count in enumerate(dealer.stock))
    limits = range(2, (_MOST_HANDS if points >= _POINTS_TO_RESPLIT else 2) + 1)
    any_card, other_card = _hand_values(dealer, split)

    def share(values: list[float], pairs: int, others: int) -> float:
        """A hand's gain, counted only when the box's other second cards fall in a given way."""
        if not others:
            return values[pairs]
        # "Not a pair card" is "any card" less "a pair card".
        return share(values, pairs, others - 1) - share(values, pairs + 1, others - 1)

    def deal(limit: int, pairs: int, others: int) -> float:
        hands = 2 + pairs
        if hands < limit and others < hands:
            return deal(limit, pairs + 1, others) + deal(limit, pairs, others + 1)
        dealt = others and others * share(other_card, pairs, others - 1)
        waiting = hands - others
        return dealt + (waiting and waiting * share(any_card, pairs, others))

    return tuple(deal(limit, 0, 0) for limit in limits)


def _hand_values(dealer: Dealer, split: _Split) -> tuple[list[float], list[float]]:
    """One split hand's gain, times the chance that 0, 1, 2... more pair cards went elsewhere.

    The first list takes any second card. The second leaves out a pair card.
    """
    pair = split.pair
    first = AFTER[pair, EMPTY]
    hitting, doubling, reached = _strategy(dealer, first, split)
    hands = np.flatnonzero(reached)

    # A row of hands for each number of pair cards in the box's other hands. Most rows' shoes
    # recur in other rows, as 2 2 5 with one more 2 gone leaves the same as 2 5 with two.
    gone = np.arange(1, _MOST_SECOND_CARDS + 2)
    seen, shoes = np.unique(HAND_KEYS[hands] + KEYS[pair] * gone[:, None], return_inverse=True)
    left = dealer.unseen(held_in(seen))
    chances, ends = dealer.draw_chances(left)[:, shoes], dealer.end_chances(left)
    stand = np.full((len(gone), BUST + 1), -1.0)
    stand[:, hands] = [stand_values(ends[:, row], TOTALS[hands]) for row in shoes]

    def draw(these: Mask, values: Floats) -> Floats:
        outcomes = values[:, AFTER[:, hands[these]]].swapaxes(0, 1)
        mean: Floats = (chances[:, :, these] * outcomes).sum(0)
        return mean

    value = stand.copy()
    value[:, doubling.nonzero()[0]] = 2 * draw(doubling[hands], stand)
    for level in reversed(LEVELS):
        these = hitting[hands] & (level.start <= hands) & (hands < level.stop)
        value[:, hands[these]] = draw(these, value)

    pair_chances = chances[pair, :, 0]  # `first` has the lowest number of the hands reached
    chance_gone = np.cumprod([1, *pair_chances[:-1]])
    any_card = chance_gone * value[:, first]
    pair_card = chance_gone * pair_chances * value[:, AFTER[pair, first]]
    return any_card.tolist(), (any_card - pair_card).tolist()


def _strategy(dealer: Dealer, first: int, split: _Split) -> tuple[Mask, Mask, Mask]:
    """Of the hands that grow from a split card: which hit, which double, and all that arise."""
    stand, hit, double = play_values(dealer)
    hitting, doubling = np.zeros(BUST, bool), np.zeros(BUST, bool)
    if not split.one_card:
        two = AFTER[list(split.doubles), first]
        doubling[two] = double[two] > np.maximum(stand[two], hit[two])
        hitting = (hit > stand) & ~doubling
    hitting[first] = True
    reached = np.arange(BUST + 1) == first
    for level in LEVELS:
        drawing = reached[level] & (hitting[level] | doubling[level])
        reached[AFTER[:, level][:, drawing]] = True
    return hitting, doubling, reached[:BUST]
