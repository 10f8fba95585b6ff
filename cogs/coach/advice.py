"""The odds of one decision, as the worker hands them to the views."""

from typing import NamedTuple

from bot.engine import CHIP, Decision, Move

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
    """The chance if the player stands. Like the two beside it, it is for after any peek."""
    stand_wins: float
    dealer_blackjack: float
    """The chance before any peek."""
    better_with_peek: tuple[Move, ...] = ()
    """The moves that lose to the chart's only because the dealer may still get blackjack."""

    def cost(self, move: Move) -> float:
        """What a move gives up against the chart's, per chip bet. Only a mistake costs anything."""
        shortfall = self.values[self.chart] - self.values[move]
        return shortfall if shortfall > TIE else 0.0


def for_any_bet(decision: Decision) -> Decision:
    """Leave out what changes no move's value for each chip: the bet, suits and the cards' order."""
    rules, cards, up, _, hands, is_offer, _ = decision
    ranks = [card[0] for card in cards]
    if hands == 1:  # after a split, the first card tells what was split
        ranks.sort()
    return Decision(rules, tuple(ranks), up[0], CHIP, hands, is_offer)
