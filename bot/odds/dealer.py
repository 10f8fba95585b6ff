"""The dealer's side: what the peek gives away, and what each play against them is worth.

`left` is always an array by rank and hand: the cards unseen by the player who holds that hand.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from bot.odds.hands import ACE, AFTER, BUST, HELD, KEYS, LEVELS, RANKS, TEN, TOTALS, Floats, Ints
from bot.odds.stock import ONE_DECK, Stock, cache_by_shoe

BLACKJACK_HOLE = {ACE: TEN, TEN: ACE}
"""By up card, the hole card that makes a blackjack."""

_BLACKJACK = 22
"""As a total that the dealer ends on, since it beats 21."""

_MOST_DRAWS = 12
"""No dealer's hand takes more cards after the up card."""


class Dealer(NamedTuple):
    """All that the worth of a hand depends on, apart from the hand."""

    stock: Stock
    """The shoe before the up card and the hand were dealt."""
    hits_soft_17: bool
    up: int
    ruled_out: int | None
    """The rank that a peek has shown the hole card not to be."""

    @property
    def is_fresh(self) -> bool:
        return self.stock.is_fresh

    def unseen(self, held: Ints) -> Floats:
        """The shoe less the up card and each hand, with a new deck if it would run out."""
        shoe = [count - (rank == self.up) for rank, count in enumerate(self.stock)]
        # A hand that spans two shoes (rule 22) can hold more of a rank than one shoe has.
        left: Floats = np.maximum(np.array(shoe, float)[:, None] - held, 0, order="C")
        points = self.up + 1 + (left * np.arange(1, 11)[:, None]).sum(0)
        runs_out = (points < 17) | (left.sum(0) < 2) | (self._holes(left).sum(0) == 0)
        left[:, runs_out] += np.array(ONE_DECK)[:, None]
        return left

    def _holes(self, left: Floats) -> Floats:
        """The cards that the dealer's second may be."""
        holes = left.copy()
        if self.ruled_out is not None:
            holes[self.ruled_out] = 0
        return holes

    def draw_chances(self, left: Floats) -> Floats:
        """The chance of drawing each rank, given what a peek has ruled out."""
        holes = self._holes(left)
        chances: Floats = np.maximum(left - holes / holes.sum(0), 0) / (left.sum(0) - 1)
        return chances

    def end_chances(self, left: Floats) -> Floats:
        """The chances that the dealer ends on 17 to 21 or a blackjack, for all hands at once."""
        size, holes = left.sum(0), self._holes(left)
        # A path that is longer than the shoe has no chance, but must not divide by zero.
        choices = np.maximum(size - np.arange(1, _MOST_DRAWS + 1)[:, None], 1)
        # `path[n]` is the chance of the dealer's first n draws, over the choices for the next.
        path = {0: 1 / holes.sum(0)}
        ends = [np.zeros_like(size) for _ in range(17, _BLACKJACK + 1)]
        if self.up in BLACKJACK_HOLE:
            ends[-1] = path[0] * holes[BLACKJACK_HOLE[self.up]]
        supply: dict[tuple[int, int], Floats] = {}
        for drawn, rank, alike, orders, end in _draws(self.up, self.hits_soft_17):
            if (rank, alike) not in supply:
                supply[rank, alike] = left[rank] - alike
            chance = path[drawn] * supply[rank, alike]
            if end:
                chance *= orders
                ends[end - 17] += chance
            else:
                chance /= choices[drawn]
                path[drawn + 1] = chance
        return np.array(ends)


def stand_values(end_chances: Floats, totals: Ints) -> Floats:
    """What standing on each total gains."""
    ends = np.arange(17, _BLACKJACK + 1)[:, None]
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


class Values(NamedTuple):
    """By hand: the expected gain after any peek, per unit of opening bet."""

    stand: Floats
    hit: Floats
    double: Floats


@cache_by_shoe(fresh=120, dealt=40)  # 74 kB each, and ten to a kind of shoe and dealer
def play_values(dealer: Dealer) -> Values:
    left = dealer.unseen(HELD)
    chances = dealer.draw_chances(left)
    stand = np.append(stand_values(dealer.end_chances(left), TOTALS), -1.0)
    hit, best = np.empty(BUST), stand.copy()
    for level in reversed(LEVELS):
        hit[level] = (chances[:, level] * best[AFTER[:, level]]).sum(0)
        best[level] = np.maximum(stand[level], hit[level])
    return Values(stand[:BUST], hit, 2 * (chances * stand[AFTER]).sum(0))
