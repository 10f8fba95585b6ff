"""Basic strategy: the best opening move for each total against each up card."""

from collections import defaultdict
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from bot.engine import Card, Decision, Move, Rules, total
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


@lru_cache(maxsize=32)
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
