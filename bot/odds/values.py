"""What each move of a decision is worth, and the chances that explain it."""

from typing import NamedTuple

from bot.engine import CHIP, Decision, Move, total
from bot.engine.hands import is_blackjack
from bot.odds.dealer import BLACKJACK_HOLE, Dealer, play_values
from bot.odds.hands import AFTER, BUST, HELD, number_of, rank_of
from bot.odds.splits import split_value
from bot.odds.stock import ONE_DECK, Seen, Stock, stock_after

SURRENDER_VALUE = -0.5
_FIXED = {Move.SURRENDER: SURRENDER_VALUE, Move.EVEN_MONEY: 1.0}


def move_values(decision: Decision, seen: Seen = ()) -> dict[Move, float]:
    """Each legal move's expected gain per unit of opening bet, with best play afterwards.

    In play this is the gain of the one hand, given that any peek found no blackjack. For an offer
    it is the gain of the whole box. Later moves are taken to be affordable. `seen` is what has
    left the shoe beside the hand and the up card.

    >>> from bot.casino.books import rules_of
    >>> values = move_values(Decision(rules_of("classic"), ("Th", "6c"), "Td", 10 * CHIP))
    >>> {str(move): round(value, 3) for move, value in values.items()}
    {'hit': -0.535, 'stand': -0.541, 'double': -1.069, 'surrender': -0.5}
    """
    return values_from(stock_after(decision.rules.decks, seen), decision)


def values_from(stock: Stock, decision: Decision) -> dict[Move, float]:
    """`move_values`, for a hand and an up card that were dealt from this stock."""
    value = _answer_value if decision.is_offer else _play_value
    return {
        move: _FIXED[move] if move in _FIXED else value(stock, decision, move)
        for move in decision.moves
    }


def best_move(decision: Decision, seen: Seen = ()) -> Move:
    values = move_values(decision, seen)
    return max(values, key=values.__getitem__)


def insurance_value(decision: Decision, seen: Seen = ()) -> float:
    """The expected gain of each chip of insurance, which pays 2:1."""
    return 3 * blackjack_chance(decision, seen) - 1


def blackjack_chance(decision: Decision, seen: Seen = ()) -> float:
    """The chance, before any peek, that the dealer has blackjack."""
    return _blackjack_chance(stock_after(decision.rules.decks, seen), decision)


def _blackjack_chance(stock: Stock, decision: Decision) -> float:
    hole = BLACKJACK_HOLE.get(rank_of(decision.up))
    if hole is None:
        return 0.0
    dealt = [rank_of(card) for card in (*decision.cards, decision.up)]
    left = [max(count - dealt.count(rank), 0) for rank, count in enumerate(stock)]
    shoe = left if any(left) else ONE_DECK
    return shoe[hole] / sum(shoe)


def values_as_dealt(stock: Stock, decision: Decision) -> dict[Move, float]:
    """The value of each opening move, with the blackjacks counted that a peek would find."""
    played = values_from(stock, decision._replace(is_offer=False, funds=None))
    chance = _blackjack_chance(stock, decision) if decision.rules.has_hole_card else 0
    return {move: (1 - chance) * value - chance for move, value in played.items()}


def _answer_value(stock: Stock, decision: Decision, move: Move) -> float:
    chance = _blackjack_chance(stock, decision)
    if is_blackjack(decision.cards):
        value = (1 - chance) * decision.rules.blackjack_win(CHIP) / CHIP
    else:
        value = max(values_as_dealt(stock, decision).values())
    if move is Move.INSURE:
        value += (3 * chance - 1) * decision.most_insurance / decision.bet
    return value


def _play_value(stock: Stock, decision: Decision, move: Move) -> float:
    dealer = _dealer(stock, decision)
    if move is Move.SPLIT:
        return split_value(dealer, decision)
    value: float = getattr(play_values(dealer), move).item(number_of(decision.cards))
    return value


def _dealer(stock: Stock, decision: Decision) -> Dealer:
    rules, up = decision.rules, rank_of(decision.up)
    ruled_out = BLACKJACK_HOLE.get(up) if rules.has_hole_card else None
    return Dealer(stock, rules.dealer_hits_soft_17, up, ruled_out)


class Chances(NamedTuple):
    """The chances behind a decision, each given that any peek found no blackjack."""

    hit_busts: float
    dealer_busts: float
    """If the player draws no more."""
    stand_wins: float


def chances(decision: Decision, seen: Seen = ()) -> Chances:
    """Work out how often a hit busts, the dealer busts, and standing wins.

    >>> from bot.casino.books import rules_of
    >>> [round(chance, 2) for chance in chances(Decision(rules_of("classic"), ("T", "6"), "T", 1))]
    [0.61, 0.23, 0.23]
    """
    hand = number_of(decision.cards)
    dealer = _dealer(stock_after(decision.rules.decks, seen), decision)
    left = dealer.unseen(HELD[:, [hand]])
    ends = dealer.end_chances(left)[:, 0]
    matching = max(total(decision.cards).points - 17, 0)  # the first end that is not beaten
    return Chances(
        hit_busts=float(dealer.draw_chances(left)[AFTER[:, hand] == BUST].sum()),
        dealer_busts=float(1 - ends.sum()),
        stand_wins=float(1 - ends[matching:].sum()),
    )
