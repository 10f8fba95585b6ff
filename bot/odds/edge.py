"""The house edge of the game and of side bets: every opening deal, weighted by its chance."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import cache, lru_cache
from itertools import combinations_with_replacement, product
from math import perm

from bot.engine import CHIP, DECK, Card, Decision, Refusal, Rules
from bot.engine.chart import CARDS
from bot.engine.rules import OPTIONS
from bot.engine.side_bets import SIDE_BETS, check_name
from bot.odds.hands import TEN, rank_of
from bot.odds.stock import Seen, Stock, cache_by_shoe, stock_after
from bot.odds.values import values_from


def house_edge(rules: Rules, seen: Seen = ()) -> float:
    """What best play without insurance loses in the next round, as a fraction of the opening bet.

    >>> from bot.casino.books import rules_of
    >>> f"{house_edge(rules_of('classic')):.2%}"
    '0.33%'
    """
    stock, game = stock_after(rules.decks, seen), essentials(rules)
    return _house_edge(stock, game if stock.is_fresh else replace(game, split=rules.split))


@lru_cache(maxsize=256)  # every grade asks three times
def essentials(rules: Rules) -> Rules:
    """These rules with all that best play ignores set alike, so that they share a cache entry.

    Off the top of a shoe it never pays to insure, to take even money or to split tens.
    """
    alike = {"boxes_per_player": 1, "min_bet": 1, "max_bet": 1, "side_bets": False}
    return rules.with_options(alike | {"insurance": "none", "split": "value"})


def deals(rules: Rules, up: Card, seen: Seen = ()) -> Iterator[tuple[float, Decision]]:
    """Each opening hand against an up card, before any peek, and the chance of the three cards."""
    return deals_from(stock_after(rules.decks, seen), rules, up)


def deals_from(stock: Stock, rules: Rules, up: Card) -> Iterator[tuple[float, Decision]]:
    size = sum(stock)
    for cards in combinations_with_replacement(CARDS, 2):
        chance = 1.0 if cards[0] == cards[1] else 2.0
        dealt = (up, *cards)
        for n, card in enumerate(dealt):
            chance *= max(stock[rank_of(card)] - dealt[:n].count(card), 0) / (size - n)
        yield chance, Decision(rules, cards, up, CHIP, is_offer=True)


@cache_by_shoe(fresh=1024, dealt=256)
def _house_edge(stock: Stock, rules: Rules) -> float:
    deals = (deal for up in CARDS for deal in deals_from(stock, rules, up))
    return 0.0 - sum(chance * _worth(stock, deal) for chance, deal in deals if chance)


def _worth(stock: Stock, deal: Decision) -> float:
    # Where there is no offer, declining is the only answer, and is worth the hand as dealt.
    worth = max(values_from(stock, deal).values())
    if deal.cards == ("T", "T") and deal.rules.split == "rank":
        # The tens that are left are taken to be spread evenly over their four ranks.
        alike = max(stock[TEN] / 4 - 1, 0) / max(stock[TEN] - 1, 1)
        return alike * worth + (1 - alike) * _worth(stock, deal._replace(cards=("T", "K")))
    return worth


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
    check_name(name)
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
