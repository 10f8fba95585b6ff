"""A strategy chart, and how it is read. `bot.odds` works one out, which takes numpy."""

from dataclasses import replace
from typing import NamedTuple

from bot.engine.cards import POINTS, Card, total
from bot.engine.moves import Decision, Move
from bot.engine.rules import Rules

CARDS = "23456789TA"
"""A card of each value, in the order of a chart's columns."""


class Cell(NamedTuple):
    move: Move
    """Where surrender is early, a surrender against a ten or an ace is made before any peek."""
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


def rules_for(decision: Decision) -> Rules:
    """The rules whose chart answers a decision."""
    rules = decision.rules
    if rules.surrender == "early" and rules.has_hole_card and not decision.is_offer:
        return replace(rules, surrender="late")  # the peek is past, and half the reason with it
    return rules


def look_up(chart: Chart, decision: Decision) -> Move:
    legal = decision.moves
    column = CARDS.index(chart_rank(decision.up))
    cells = [row.cells[column] for row in _rows_for(decision.cards, chart)]
    if decision.is_offer:
        gives_up = Move.SURRENDER in legal and cells and cells[0].move is Move.SURRENDER
        return Move.SURRENDER if gives_up else Move.DECLINE
    if Move.HIT not in legal:  # split aces that may only split again or stand
        return Move.SPLIT if Move.SPLIT in legal else Move.STAND
    off_the_chart = Move.STAND if total(decision.cards).points == 21 else Move.HIT
    return next((move for cell in cells for move in cell if move in legal), off_the_chart)


def _rows_for(cards: tuple[Card, ...], chart: Chart) -> list[Row]:
    """A hand's rows: a pair's first, and then its total's, in case it cannot be split."""
    points, soft = total(cards)
    label = f"A{points - 11}" if soft else str(points)
    rows = [row for row in (chart.soft if soft else chart.hard) if row.label == label]
    ranks = "".join(map(chart_rank, cards))
    return [row for row in chart.pairs if row.label == ranks] + rows


def chart_rank(card: Card) -> str:
    """A card as a chart names it, with T for every ten-value card."""
    return "T" if POINTS[card[0]] == 10 else card[0]
