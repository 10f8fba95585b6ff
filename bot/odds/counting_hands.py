"""Every hand's exact values on a shoe that is typical of one true count."""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from bot.engine import Card, Decision, Move, Rules, total
from bot.engine.chart import CARDS
from bot.engine.counting import tag
from bot.engine.hands import is_blackjack
from bot.odds.chart import chart_move, values_before_the_peek
from bot.odds.edge import deals_from
from bot.odds.hands import TEN, rank_of
from bot.odds.stock import ONE_DECK, Stock
from bot.odds.values import values_from

_SHARE_LEFT = 2 / 3
"""How much of the shoe a typical one holds."""
_STIFF = range(12, 17)


class Situation(NamedTuple):
    decision: Decision
    chance: float
    """That a round brings it."""
    true_count: float
    """Once its own cards are counted."""
    values: dict[Move, float]
    by_chart: Move


class AtCount(NamedTuple):
    """The rounds that start on one true count. Each count has the same situations, in one order."""

    true_count: int
    blackjacks: float
    """The chance of a blackjack that wins."""
    openings: list[Situation]
    """The first move of every other hand, and insurance as a bet of its own."""
    drawn: list[Situation]
    """Hard 12 to 16 of three cards. Their gains are already in the values of `openings`."""


def work_out(rules: Rules, true_count: int) -> AtCount:
    """Value every hand at one true count. This costs about as much as a house edge."""
    stock = typical_shoe(rules.decks, true_count)
    blackjacks = 0.0
    openings: list[Situation] = []
    drawn: list[Situation] = []
    for up in CARDS:
        hands = []
        for chance, deal in _deals(stock, rules, up):
            if up == "A" and Move.INSURE in deal.moves:
                openings.append(_insurance(stock, chance, deal))
            if is_blackjack(deal.cards):
                wins = values_from(stock, deal)[Move.DECLINE] / rules.blackjack_win(deal.bet)
                blackjacks += chance * wins * deal.bet
            else:
                hands.append(_opening(stock, chance, deal))
        openings += hands
        drawn += _after_a_hit(stock, hands)
    return AtCount(true_count, blackjacks, openings, drawn)


def typical_shoe(decks: int, true_count: float) -> Stock:
    """A shoe in which the tagged ranks have shifted evenly to make this count.

    >>> typical_shoe(6, 5)
    (18.0, 14.0, 14.0, 14.0, 14.0, 14.0, 16.0, 16.0, 16.0, 72.0)
    """
    return Stock(
        round(decks * _SHARE_LEFT * ONE_DECK[rank_of(card)] * (1 - tag(card) * true_count / 40), 9)
        for card in sorted(CARDS, key=rank_of)
    )


def _deals(stock: Stock, rules: Rules, up: Card) -> Iterator[tuple[float, Decision]]:
    for chance, deal in deals_from(stock, rules, up):
        if deal.cards == ("T", "T") and rules.split == "rank":
            alike = (stock[TEN] / 4 - 1) / (stock[TEN] - 1)
            yield chance * alike, deal
            yield chance * (1 - alike), deal._replace(cards=("T", "K"))
        else:
            yield chance, deal


def _insurance(stock: Stock, chance: float, deal: Decision) -> Situation:
    left = _left(stock, deal)
    values = {Move.INSURE: (3 * left[TEN] / sum(left) - 1) / 2, Move.DECLINE: 0.0}
    return Situation(deal, chance, _true_count(left), values, Move.DECLINE)


def _opening(stock: Stock, chance: float, deal: Decision) -> Situation:
    values, decision = values_before_the_peek(stock, deal), deal._replace(is_offer=False)
    by_chart = _chart_move(decision)
    if _chart_move(deal) is Move.SURRENDER:  # early, which is best for more hands
        by_chart = Move.SURRENDER
    return Situation(decision, chance, _true_count(_left(stock, deal)), values, by_chart)


def _after_a_hit(stock: Stock, hands: list[Situation]) -> Iterator[Situation]:
    """The stiff hands that these lead to, where the chart hits them."""
    chances: dict[tuple[Card, ...], float] = defaultdict(float)
    for hand in hands:
        if hand.by_chart is Move.HIT:
            left = _left(stock, hand.decision)
            for card in CARDS:
                cards = tuple(sorted((*hand.decision.cards, card)))
                chances[cards] += hand.chance * left[rank_of(card)] / sum(left)
    for cards, chance in chances.items():
        points, soft = total(cards)
        if points in _STIFF and not soft:
            decision = hands[0].decision._replace(cards=cards)
            count, values = _true_count(_left(stock, decision)), values_from(stock, decision)
            yield Situation(decision, chance, count, values, _chart_move(decision))


_chart_move = lru_cache(maxsize=2048)(chart_move)  # each count asks the same again


def _left(stock: Stock, decision: Decision) -> list[float]:
    left = list(stock)
    for card in (*decision.cards, decision.up):
        left[rank_of(card)] = max(left[rank_of(card)] - 1, 0)
    return left


def _true_count(left: list[float]) -> float:
    return -52 * sum(tag(card) * left[rank_of(card)] for card in CARDS) / sum(left)
