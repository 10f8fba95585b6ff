"""The cards that a player could have counted on a lasting shoe."""

from collections import Counter

from bot.engine import Card, Decision, Round
from bot.rounds.record import Deal


def is_counted(deal: Deal) -> bool:
    """Whether a round is from a lasting shoe. An older record shows it only by where it starts."""
    return deal.lasting or deal.start > 0


def cards_seen(deal: Deal, round: Round, decision: Decision) -> tuple[Card, ...]:
    """List what has been shown since the shuffle, beside a decision's own hand and up card.

    Earlier rounds showed every card, since the hole card is turned as a round ends. This round's
    is left out. A shoe that lasts one round, or has run out and been shuffled, has no count.
    """
    if not is_counted(deal) or round.position >= deal.shoe.size:
        return ()
    earlier = [deal.shoe[position] for position in range(deal.start)]
    hands = [hand for box in round.boxes.values() for hand in box.hands]
    on_the_table = Counter(card for hand in hands for card in hand.cards)
    return (*earlier, *(on_the_table - Counter(decision.cards)).elements())
