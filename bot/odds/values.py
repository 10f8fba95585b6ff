"""What each move of a decision is worth."""

from bot.engine import CHIP, Decision, Move
from bot.engine.hands import is_blackjack
from bot.odds.dealer import BLACKJACK_HOLE, Dealer
from bot.odds.hands import ACE, TEN, number_of, rank_of
from bot.odds.play import play_values
from bot.odds.splits import split_value

_FIXED = {Move.SURRENDER: -0.5, Move.EVEN_MONEY: 1.0}


def move_values(decision: Decision) -> dict[Move, float]:
    """Each legal move's expected gain per unit of opening bet, with best play afterwards.

    After the peek this is the gain of the one hand, given that the dealer has no blackjack. For
    an offer it is the gain of the whole box. Later moves are taken to be affordable.

    >>> from bot.casino.books import rules_of
    >>> values = move_values(Decision(rules_of("classic"), ("Th", "6c"), "Td", 10 * CHIP))
    >>> {str(move): round(value, 3) for move, value in values.items()}
    {'hit': -0.535, 'stand': -0.541, 'double': -1.069, 'surrender': -0.5}
    """
    value = _answer_value if decision.is_offer else _play_value
    return {
        move: _FIXED[move] if move in _FIXED else value(decision, move) for move in decision.moves
    }


def best_move(decision: Decision) -> Move:
    values = move_values(decision)
    return max(values, key=values.__getitem__)


def insurance_value(decision: Decision) -> float:
    """The expected gain of each chip of insurance, which pays 2:1."""
    return 3 * blackjack_chance(decision) - 1


def blackjack_chance(decision: Decision) -> float:
    """The chance, before the peek, that the dealer has blackjack."""
    hole = BLACKJACK_HOLE.get(rank_of(decision.up))
    if hole is None:
        return 0.0
    decks, ranks = decision.rules.decks, [rank_of(card) for card in decision.cards]
    return (decks * (16 if hole == TEN else 4) - ranks.count(hole)) / (52 * decks - len(ranks) - 1)


def _answer_value(decision: Decision, move: Move) -> float:
    chance = blackjack_chance(decision)
    if is_blackjack(decision.cards):
        value = (1 - chance) * decision.rules.blackjack_win(CHIP) / CHIP
    else:
        played = move_values(decision._replace(is_offer=False, funds=None))
        value = (1 - chance) * max(played.values()) - chance
    if move is Move.INSURE:
        value += insurance_value(decision) * decision.most_insurance / decision.bet
    return value


def _play_value(decision: Decision, move: Move) -> float:
    rules = decision.rules
    dealer = Dealer(rules.decks, rules.dealer_hits_soft_17, rank_of(decision.up))
    if move is Move.SPLIT:
        pair = rank_of(decision.cards[0])
        room = rules.max_hands - decision.hands + 1
        one_card = pair == ACE and rules.split_aces == "one_card"
        return split_value(dealer, pair, room, rules.double_after_split, one_card)
    value: float = getattr(play_values(dealer), move).item(number_of(decision.cards))
    return value
