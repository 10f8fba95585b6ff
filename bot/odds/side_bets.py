"""The odds of side bets: every deal of three cards, weighted by the ways that a shoe makes it."""

from collections import Counter
from functools import cache
from itertools import product
from math import perm

from bot.engine import DECK, Refusal
from bot.engine.rules import OPTIONS
from bot.engine.side_bets import SIDE_BETS


def side_bet_edge(name: str, decks: int) -> float:
    """What a side bet loses off the top of a fresh shoe, as a fraction of its stake (rule 26).

    >>> f"{side_bet_edge('pairs', 6):.4%}"
    '6.1093%'
    """
    chances = side_bet_chances(name, decks)
    prizes = SIDE_BETS[name].prizes
    return 1 - sum(chance * (prizes[key].pays + 1) for key, chance in chances.items())


def side_bet_chances(name: str, decks: int) -> dict[str, float]:
    """The chance of each prize, by its key in the pay table."""
    if name not in SIDE_BETS:
        raise Refusal(
            "There is no side bet called {name!r}. There are: {names}.",
            name=name,
            names=", ".join(SIDE_BETS),
        )
    sizes = OPTIONS["decks"]
    if decks not in sizes:
        raise Refusal(
            "A shoe has {least} to {most} decks, not {decks}.",
            least=sizes[0],
            most=sizes[-1],
            decks=decks,
        )
    ways_by_distinct_cards = {3: decks**3, 2: decks * perm(decks, 2), 1: perm(decks, 3)}
    ways = dict.fromkeys(SIDE_BETS[name].prizes, 0)
    for (key, distinct), deals in _winning_deals(name).items():
        ways[key] += deals * ways_by_distinct_cards[distinct]
    return {key: count / perm(len(DECK) * decks, 3) for key, count in ways.items()}


@cache
def _winning_deals(name: str) -> Counter[tuple[str, int]]:
    """Counted by prize and by how many of the three cards differ, which serves for any shoe."""
    judge = SIDE_BETS[name].judge
    return Counter(
        (key, len(set(deal))) for deal in product(DECK, repeat=3) if (key := judge(*deal))
    )
