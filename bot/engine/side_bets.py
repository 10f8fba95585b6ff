"""Bets that the deal alone decides (rules 23 to 25). Each is a pay table and a function."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from bot.engine.cards import RANKS, Card
from bot.engine.message import Message
from bot.engine.refusal import Refusal


class Prize(NamedTuple):
    name: Message
    pays: int
    """To one."""


class SideBet(NamedTuple):
    name: str
    """As it is stored, and written in scripts."""
    label: Message
    option: str
    """Its option on `/blackjack` and `/bet`."""
    about: Message
    prizes: Mapping[str, Prize]
    """The pay table, best first."""
    judge: Callable[[Card, Card, Card], str | None]
    """From a box's first two cards and the up card, the key of the prize that they win."""

    @property
    def top_odds(self) -> int:
        return max(prize.pays for prize in self.prizes.values())

    def prize(self, first: Card, second: Card, up: Card) -> Prize | None:
        won = self.judge(first, second, up)
        return self.prizes[won] if won else None


def _pair(first: Card, second: Card, up: Card) -> str | None:  # rule 24
    if first[0] != second[0]:
        return None
    if first[1] == second[1]:
        return "perfect"
    return "coloured" if (first[1] in "dh") == (second[1] in "dh") else "mixed"


_STRAIGHTS = {frozenset((RANKS + "A")[low : low + 3]) for low in range(len(RANKS) - 1)}


def _poker_hand(first: Card, second: Card, up: Card) -> str | None:  # rule 25
    ranks = frozenset((first[0], second[0], up[0]))
    is_flush = first[1] == second[1] == up[1]
    if len(ranks) == 1:
        return "suited-trips" if is_flush else "trips"
    if ranks in _STRAIGHTS:
        return "straight-flush" if is_flush else "straight"
    return "flush" if is_flush else None


PAIRS = SideBet(
    name="pairs",
    label=Message("Pairs"),
    option="pairs",
    about=Message("Your first two cards are a pair"),
    prizes={
        "perfect": Prize(Message("perfect pair"), 25),
        "coloured": Prize(Message("coloured pair"), 12),
        "mixed": Prize(Message("mixed pair"), 6),
    },
    judge=_pair,
)
POKER = SideBet(
    name="21+3",
    label=Message("21+3"),
    option="poker",
    about=Message("Your two cards and the dealer's make a poker hand"),
    prizes={
        "suited-trips": Prize(Message("suited three of a kind"), 100),
        "straight-flush": Prize(Message("straight flush"), 40),
        "trips": Prize(Message("three of a kind"), 30),
        "straight": Prize(Message("straight"), 10),
        "flush": Prize(Message("flush"), 5),
    },
    judge=_poker_hand,
)
SIDE_BETS = {bet.name: bet for bet in (PAIRS, POKER)}


def check_name(name: str) -> None:
    if name not in SIDE_BETS:
        names = ", ".join(SIDE_BETS)
        raise Refusal(
            "There is no side bet called {name!r}. There are: {names}.", name=name, names=names
        )
