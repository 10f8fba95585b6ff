"""What the coach knows about one decision. The worker makes it, and views put it into words."""

from typing import NamedTuple

from bot.engine import Decision, Move

TIE = 1e-9
"""Values that are closer than this are equal."""


class Advice(NamedTuple):
    decision: Decision
    chart: Move
    """The move to teach."""
    best: Move
    """The best move for these exact cards. It is the chart's unless another does better."""
    values: dict[Move, float]
    """Each legal move's expected gain per chip bet."""
    hit_busts: float
    dealer_busts: float
    """If the player stands. Like `hit_busts` and `stand_wins`, it is reckoned after the peek."""
    stand_wins: float
    dealer_blackjack: float
    """The chance before the peek."""

    def cost(self, move: Move) -> float:
        """What a move gives up against the chart's, per chip bet. Only a mistake costs anything."""
        shortfall = self.values[self.chart] - self.values[move]
        return shortfall if shortfall > TIE else 0.0
