"""Exact odds, from the cards in a hand and the up card. Pure. docs/odds.md gives the method."""

from bot.engine.chart import Cell, Chart, Row
from bot.odds.chart import chart, chart_move
from bot.odds.edge import house_edge, side_bet_chances, side_bet_edge
from bot.odds.stock import Seen
from bot.odds.values import best_move, blackjack_chance, chances, insurance_value, move_values

__all__ = [
    "Cell",
    "Chart",
    "Row",
    "Seen",
    "best_move",
    "blackjack_chance",
    "chances",
    "chart",
    "chart_move",
    "house_edge",
    "insurance_value",
    "move_values",
    "side_bet_chances",
    "side_bet_edge",
]
