"""What a shoe holds once some cards have left it, and caches that favour a fresh one."""

from collections import Counter
from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import lru_cache, wraps
from typing import Any, Protocol, TypeVar, cast

from bot.engine import Card, Refusal
from bot.engine.rules import OPTIONS
from bot.odds.hands import RANKS, TEN, rank_of

Seen = Sequence[Card] | Mapping[Card, float]
"""Cards that have left the shoe, or how many of each. An average shoe may take fractions."""

ONE_DECK = tuple(16 if rank == TEN else 4 for rank in RANKS)
FEWEST_CARDS = 4
"""What it takes to deal a round."""


class Stock(tuple[float, ...]):
    """How many cards of each rank a shoe holds."""

    @property
    def is_fresh(self) -> bool:
        return self in _FRESH.values()


_FRESH = {
    decks: Stock(decks * count for count in ONE_DECK) for decks in cast(range, OPTIONS["decks"])
}


def stock_after(decks: int, seen: Seen) -> Stock:
    """What is left of a shoe. One that cannot deal a round gives way to a fresh one.

    >>> stock_after(1, ["5", "Kh", "T"]), stock_after(1, {"A": 0.5})[0]
    ((4, 4, 4, 4, 3, 4, 4, 4, 4, 14), 3.5)
    """
    fresh = _FRESH[decks]
    if not seen:
        return fresh
    left = list(fresh)
    for card, count in Counter(seen).items():
        left[rank_of(card)] -= count
    if min(left) < 0:
        raise Refusal("Those cards cannot all come from one shoe.")
    return Stock(left) if sum(left) >= FEWEST_CARDS else fresh


F = TypeVar("F", bound=Callable[..., Any])


class _OfAShoe(Hashable, Protocol):
    @property
    def is_fresh(self) -> bool: ...


def cache_by_shoe(fresh: int, dealt: int) -> Callable[[F], F]:
    """Keep so many results for each kind of shoe, which the first argument tells.

    Dealt shoes are many and seldom recur, so in one cache they would push out what hints need.
    """

    def decorate(function: F) -> F:
        for_fresh, for_dealt = lru_cache(fresh)(function), lru_cache(dealt)(function)

        @wraps(function)
        def cached(shoe: _OfAShoe, *args: Any) -> Any:
            return (for_fresh if shoe.is_fresh else for_dealt)(shoe, *args)

        return cast(F, cached)

    return decorate
