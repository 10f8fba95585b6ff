"""Basic strategy: the best opening move for each total against each up card."""

from collections import defaultdict
from dataclasses import replace

from bot.engine import Card, Decision, Move, Rules, total
from bot.engine.chart import CARDS, Cell, Chart, Row, look_up, rules_for
from bot.odds.edge import deals_from, essentials
from bot.odds.stock import Seen, Stock, cache_by_shoe, stock_after
from bot.odds.values import SURRENDER_VALUE, values_as_dealt

_LEAST_WEIGHT = 1e-12
"""A hand that the shoe can no longer deal still gets a sound move."""


def chart(rules: Rules, seen: Seen = ()) -> Chart:
    """Work out the chart. A total that several hands make gets the move that is best on average.

    >>> from bot.casino.books import rules_of
    >>> row = chart(rules_of("classic")).soft[5]
    >>> row.label, " ".join(cell.move for cell in row.cells[:3]), str(row.cells[1].fallback)
    ('A7', 'stand double double', 'stand')
    """
    return _chart(stock_after(rules.decks, seen), replace(essentials(rules), blackjack_pays="3:2"))


def chart_move(decision: Decision) -> Move:
    """The move of someone who follows the chart, whatever the decision.

    >>> from bot.casino.books import rules_of
    >>> hands = [("T", "6"), ("T", "2", "4"), ("A", "3", "4")]
    >>> [str(chart_move(Decision(rules_of("classic"), cards, "T", 100))) for cards in hands]
    ['surrender', 'hit', 'hit']
    """
    return look_up(chart(rules_for(decision)), decision)


@cache_by_shoe(fresh=256, dealt=32)  # every grade looks here, and a chart is small
def _chart(stock: Stock, rules: Rules) -> Chart:
    columns = [_column(stock, rules, up) for up in CARDS]

    def rows(labels: list[str]) -> tuple[Row, ...]:
        return tuple(Row(label, tuple(column[label] for column in columns)) for label in labels)

    return Chart(
        hard=rows([str(points) for points in range(5, 21)]),
        soft=rows([f"A{card}" for card in "23456789"]),
        pairs=rows([card * 2 for card in CARDS]),
    )


def _column(stock: Stock, rules: Rules, up: Card) -> dict[str, Cell]:
    gains: dict[str, dict[Move, float]] = defaultdict(lambda: defaultdict(float))
    for chance, deal in deals_from(stock, rules, up):
        for move, value in values_before_the_peek(stock, deal).items():
            gains[_label(deal.cards)][move] += max(chance, _LEAST_WEIGHT) * value
    # Only a pair of tens makes a hard 20.
    gains["20"] = {move: gain for move, gain in gains["TT"].items() if move is not Move.SPLIT}
    return {label: _cell(by_move) for label, by_move in gains.items()}


def values_before_the_peek(stock: Stock, deal: Decision) -> dict[Move, float]:
    """Each move's value with the dealer's blackjacks counted, to compare with early surrender."""
    values = values_as_dealt(stock, deal)
    if Move.SURRENDER in deal.moves:
        values[Move.SURRENDER] = SURRENDER_VALUE
    return values


def _label(cards: tuple[Card, ...]) -> str:
    low, high = cards
    return high + low if high in (low, "A") else str(total(cards).points)


def _cell(gains: dict[Move, float]) -> Cell:
    ranked = sorted(gains, key=gains.__getitem__, reverse=True)
    return Cell(ranked[0], next(m for m in ranked if m not in (Move.DOUBLE, Move.SURRENDER)))
