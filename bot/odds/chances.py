"""How often things happen: the figures that explain a move."""

from typing import NamedTuple

from bot.engine import Decision, total
from bot.odds.dealer import Dealer
from bot.odds.hands import AFTER, BUST, HELD, number_of, rank_of


class Chances(NamedTuple):
    """Each is given that the dealer has no blackjack."""

    hit_busts: float
    dealer_busts: float
    """If the player draws no more."""
    stand_wins: float


def chances(decision: Decision) -> Chances:
    """
    >>> from bot.casino.books import rules_of
    >>> [round(chance, 2) for chance in chances(Decision(rules_of("classic"), ("T", "6"), "T", 1))]
    [0.61, 0.23, 0.23]
    """
    rules, hand = decision.rules, number_of(decision.cards)
    dealer = Dealer(rules.decks, rules.dealer_hits_soft_17, rank_of(decision.up))
    left = dealer.unseen(HELD[:, [hand]])
    ends = dealer.end_chances(left)[:, 0]
    matching = max(total(decision.cards).points - 17, 0)  # the first end that is not beaten
    return Chances(
        hit_busts=float(dealer.draw_chances(left)[AFTER[:, hand] == BUST].sum()),
        dealer_busts=float(1 - ends.sum()),
        stand_wins=float(1 - ends[matching:].sum()),
    )
