"""The dealer's side: what the peek gives away, and what standing is worth.

`left` is always an array by rank and hand: the cards unseen by the player who holds that hand.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from bot.odds.hands import ACE, KEYS, RANKS, TEN, Floats, Ints

BLACKJACK_HOLE = {ACE: TEN, TEN: ACE}
"""By up card, the hole card that makes a blackjack."""


class Dealer(NamedTuple):
    """All that the worth of a hand depends on, apart from the hand."""

    decks: int
    hits_soft_17: bool
    up: int

    def unseen(self, held: Ints) -> Floats:
        """A fresh shoe less the up card and each hand."""
        shoe = [self.decks * (16 if rank == TEN else 4) - (rank == self.up) for rank in RANKS]
        # A hand that spans two shoes (rule 22) can hold more of a rank than one shoe has.
        left: Floats = np.maximum(np.array(shoe, float)[:, None] - held, 0, order="C")
        return left

    def draw_chances(self, left: Floats) -> Floats:
        """The chance of drawing each rank after the peek, which rules out one hole card."""
        hole = left.copy()
        if self.up in BLACKJACK_HOLE:
            hole[BLACKJACK_HOLE[self.up]] = 0
        chances: Floats = (left - hole / hole.sum(0)) / (left.sum(0) - 1)
        return chances

    def end_chances(self, left: Floats) -> Floats:
        """After the peek, the chances that the dealer ends on 17 to 21, for all hands at once."""
        size = left.sum(0)
        holes = size - left[BLACKJACK_HOLE[self.up]] if self.up in BLACKJACK_HOLE else size
        # `path[n]` is the chance of the dealer's first n draws, over the choices for the next.
        path = {0: 1 / holes}
        ends = [np.zeros_like(size) for _ in range(17, 22)]
        stock: dict[tuple[int, int], Floats] = {}
        for drawn, rank, alike, orders, end in _draws(self.up, self.hits_soft_17):
            if (rank, alike) not in stock:
                stock[rank, alike] = left[rank] - alike
            chance = path[drawn] * stock[rank, alike]
            if end:
                chance *= orders
                ends[end - 17] += chance
            else:
                chance /= size - (drawn + 1)
                path[drawn + 1] = chance
        return np.array(ends)


def stand_values(end_chances: Floats, totals: Ints) -> Floats:
    """What standing on each total gains."""
    ends = np.arange(17, 22)[:, None]
    # Start from a win, which is what a dealer's bust gives. A push costs 1 of it, a loss 2.
    values: Floats = 1 - (end_chances * (1 + np.sign(ends - totals))).sum(0)
    return values


class _Draw(NamedTuple):
    """A set of cards that the dealer may hold, as one card more than an earlier set."""

    drawn: int
    """How many cards the earlier set has, beside the up card."""
    rank: int
    alike: int
    """How many of them have this rank."""
    orders: float
    """In how many orders the dealer can come by the new set. All are equally likely."""
    end: int
    """The total if the dealer stands on it, otherwise 0."""


@lru_cache(maxsize=2 * len(RANKS))
def _draws(up: int, hits_soft_17: bool) -> tuple[_Draw, ...]:
    """Every dealer's hand short of a bust or a blackjack, depth first."""
    orders = {0: 1.0}
    branches = defaultdict(list)
    drawing = [(0, up + 1)]
    for key, hard in drawing:  # breadth first, so a set's orders are all in before it is extended
        for rank in RANKS[: 21 - hard]:
            if not key and rank == BLACKJACK_HOLE.get(up):
                continue
            after = key + KEYS[rank]
            if after not in orders:
                has_ace = up == ACE or after % KEYS[ACE + 1] > 0
                end = _end(hard + rank + 1, has_ace, hits_soft_17)
                branches[key].append((rank, end))
                if not end:
                    drawing.append((after, hard + rank + 1))
            orders[after] = orders.get(after, 0) + orders[key]

    def walk(key: int, drawn: int) -> Iterator[_Draw]:
        for rank, end in branches[key]:
            after = key + KEYS[rank]
            yield _Draw(drawn, rank, key // KEYS[rank] % 32, orders[after], end)
            if not end:
                yield from walk(after, drawn + 1)

    return tuple(walk(0, 0))


def _end(hard: int, has_ace: bool, hits_soft_17: bool) -> int:  # rule 17
    if has_ace and 7 + hits_soft_17 <= hard <= 11:
        return hard + 10
    return hard if hard >= 17 else 0
