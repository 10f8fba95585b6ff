"""Basic strategy: the best opening move for each total against each up card."""

from collections import defaultdict
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from bot.engine import Card, Decision, Move, Rules, total
from bot.engine.cards import POINTS
from bot.odds.edge import CARDS, deals, essentials
from bot.odds.values import blackjack_chance, move_values


class Cell(NamedTuple):
    move: Move
    """Where surrender is early, a surrender against a ten or an ace is made before the peek."""
    fallback: Move
    """The best move other than a double or a surrender."""


class Row(NamedTuple):
    label: str
    cells: tuple[Cell, ...]
    """Against 2 to 9, T and A."""


class Chart(NamedTuple):
    hard: tuple[Row, ...]
    """Labelled 5 to 20."""
    soft: tuple[Row, ...]
    """Labelled A2 to A9."""
    pairs: tuple[Row, ...]
    """Labelled 22 to TT, then AA."""


def chart(rules: Rules) -> Chart:
    """Work out the chart. A total that several hands make gets the move that is best on average.

    >>> from bot.casino.books import rules_of
    >>> row = chart(rules_of("classic")).soft[5]
    >>> row.label, " ".join(cell.move for cell in row.cells[:3]), str(row.cells[1].fallback)
    ('A7', 'stand double double', 'stand')
    """
    return _chart(replace(essentials(rules), blackjack_pays="3:2"))


def chart_move(decision: Decision) -> Move:
    """The move of someone who follows the chart, whatever the decision.

    >>> from bot.casino.books import rules_of
    >>> hands = [("T", "6"), ("T", "2", "4"), ("A", "3", "4")]
    >>> [str(chart_move(Decision(rules_of("classic"), cards, "T", 100))) for cards in hands]
    ['surrender', 'hit', 'hit']
    """
    rules, legal = decision.rules, decision.moves
    if rules.surrender == "early" and not decision.is_offer:
        rules = replace(rules, surrender="late")  # the peek is past, and half the reason with it
    column = CARDS.index(_rank(decision.up))
    cells = [row.cells[column] for row in _rows_for(decision.cards, chart(rules))]
    if decision.is_offer:
        gives_up = Move.SURRENDER in legal and cells and cells[0].move is Move.SURRENDER
        return Move.SURRENDER if gives_up else Move.DECLINE
    off_the_chart = Move.STAND if total(decision.cards).points == 21 else Move.HIT
    return next((move for cell in cells for move in cell if move in legal), off_the_chart)


def _rows_for(cards: tuple[Card, ...], chart: Chart) -> list[Row]:
    """A pair's row comes first, and its total's serves if it cannot be split."""
    points, soft = total(cards)
    label = f"A{points - 11}" if soft else str(points)
    rows = [row for row in (chart.soft if soft else chart.hard) if row.label == label]
    ranks = "".join(map(_rank, cards))
    return [row for row in chart.pairs if row.label == ranks] + rows


def _rank(card: Card) -> str:
    return "T" if POINTS[card[0]] == 10 else card[0]


@lru_cache(maxsize=256)  # every grade looks here, and a chart is small
def _chart(rules: Rules) -> Chart:
    columns = [_column(rules, up) for up in CARDS]

    def rows(labels: list[str]) -> tuple[Row, ...]:
        return tuple(Row(label, tuple(column[label] for column in columns)) for label in labels)

    return Chart(
        hard=rows([str(points) for points in range(5, 21)]),
        soft=rows([f"A{card}" for card in "23456789"]),
        pairs=rows([card * 2 for card in CARDS]),
    )


def _column(rules: Rules, up: Card) -> dict[str, Cell]:
    gains: dict[str, dict[Move, float]] = defaultdict(lambda: defaultdict(float))
    for chance, deal in deals(rules, up):
        for move, value in _values_before_the_peek(deal).items():
            gains[_label(deal.cards)][move] += chance * value
    # Only a pair of tens makes a hard 20.
    gains["20"] = {move: gain for move, gain in gains["TT"].items() if move is not Move.SPLIT}
    return {label: _cell(by_move) for label, by_move in gains.items()}


def _values_before_the_peek(deal: Decision) -> dict[Move, float]:
    """Counting the dealer's blackjacks makes the later moves comparable with early surrender."""
    chance = blackjack_chance(deal)
    played = move_values(deal._replace(is_offer=False))
    values = {move: (1 - chance) * value - chance for move, value in played.items()}
    if Move.SURRENDER in deal.moves:
        values[Move.SURRENDER] = played[Move.SURRENDER]
    return values


def _label(cards: tuple[Card, ...]) -> str:
    low, high = cards
    return high + low if high in (low, "A") else str(total(cards).points)


def _cell(gains: dict[Move, float]) -> Cell:
    ranked = sorted(gains, key=gains.__getitem__, reverse=True)
    return Cell(ranked[0], next(m for m in ranked if m not in (Move.DOUBLE, Move.SURRENDER)))
