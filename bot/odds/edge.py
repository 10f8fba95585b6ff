"""The house edge: every opening deal, weighted by its chance."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations_with_replacement

from bot.engine import CHIP, Card, Decision, Rules
from bot.engine.chart import CARDS
from bot.odds.values import move_values


def house_edge(rules: Rules) -> float:
    """What best play loses off the top of a fresh shoe, as a fraction of the opening bet.

    >>> from bot.casino.books import rules_of
    >>> f"{house_edge(rules_of('classic')):.2%}"
    '0.33%'
    """
    return _house_edge(essentials(rules))


def essentials(rules: Rules) -> Rules:
    """These rules with all that best play ignores set alike, so that they share a cache entry.

    Off the top of a shoe it never pays to insure, to take even money or to split tens.
    """
    alike = {"boxes_per_player": 1, "min_bet": 1, "max_bet": 1, "side_bets": False}
    return rules.with_options(alike | {"insurance": "none", "split": "value"})


def deals(rules: Rules, up: Card) -> Iterator[tuple[float, Decision]]:
    """Each opening hand against an up card, before the peek, and the chance of the three cards."""
    for cards in combinations_with_replacement(CARDS, 2):
        chance = 1.0 if cards[0] == cards[1] else 2.0
        dealt = (up, *cards)
        for n, card in enumerate(dealt):
            alike = rules.decks * (16 if card == "T" else 4) - dealt[:n].count(card)
            chance *= alike / (52 * rules.decks - n)
        yield chance, Decision(rules, cards, up, CHIP, is_offer=True)


@lru_cache(maxsize=1024)
def _house_edge(rules: Rules) -> float:
    # Where there is no offer, declining is the only answer, and is worth the hand as dealt.
    return -sum(
        chance * max(move_values(deal).values())
        for up in CARDS
        for chance, deal in deals(rules, up)
    )
