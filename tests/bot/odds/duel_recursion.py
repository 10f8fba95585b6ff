"""A duel's moves by plain recursion, from any proportions of cards, to check the solver with."""

from functools import cache

from bot.duel import Seat
from bot.engine import CHIP, Move, total
from bot.engine.cards import POINTS
from bot.engine.hands import Hand, is_blackjack
from bot.solver import chance_before

FRESH = dict.fromkeys("A23456789", 1 / 13) | {"T": 4 / 13}


def seat(stack, bet, *hands):
    """In chips. A hand that ends in `!` was doubled."""
    held = [Hand(tuple(cards.strip("!")), bet * CHIP * (1 + ("!" in cards))) for cards in hands]
    return Seat(int(stack * CHIP), bet * CHIP, tuple(held))


def move_chances(position, shoe=FRESH):
    mine, theirs, up, rounds_left, first, hand = position
    dealer = _dealer_totals(up, shoe)

    @cache
    def after(gain, their_gain):
        return chance_before(
            mine.stack + gain, theirs.stack + their_gain, rounds_left - 1, not first
        )

    def showdown(my_ends, their_ends):
        return sum(p * after(_gain(my_ends, d), _gain(their_ends, d)) for d, p in dealer.items())

    def worth(ends):
        if is_blackjack(theirs.hands[0].cards) and len(theirs.hands) == 1:
            return showdown(ends, ((99, theirs.bet * 3 // 2),))
        if not first:
            return showdown(ends, _ends(theirs.hands))
        return 1 - max(_moves(theirs, 0, lambda other: 1 - showdown(ends, other), shoe).values())

    return _moves(mine, hand, worth, shoe)


def _moves(seat, index, worth, shoe):
    bet = seat.bet

    def draw(then):
        return sum(chance * then(card) for card, chance in shoe.items())

    @cache
    def finish(ends, waiting):
        return draw(lambda card: dealt(waiting + card, ends, "")) if waiting else worth(ends)

    def dealt(cards, ends, waiting):
        if cards[0] == "A":
            return finish((*ends, _end(cards, bet)), waiting)
        return best(_count(cards), True, ends, waiting)

    @cache
    def best(held, is_two, ends, waiting):
        chances = moves(held, is_two, ends, waiting)
        return max(chances.values())

    def moves(held, is_two, ends, waiting):
        def end(held, stake):
            return finish((*ends, (_score(_points(held)), stake)), waiting)

        chances = {Move.STAND: end(held, bet)}
        if _points(held) < 21:
            chances[Move.HIT] = draw(lambda card: best(_count(card, held), False, ends, waiting))
            staked = sum(stake for _, stake in ends) + bet * (2 + len(waiting))
            if is_two and staked <= seat.stack:
                chances[Move.DOUBLE] = draw(lambda card: end(_count(card, held), 2 * bet))
        return chances

    cards = seat.hands[index].cards
    waiting = "".join(hand.cards[0] for hand in seat.hands[index + 1 :])
    chances = moves(_count(cards), len(cards) == 2, _ends(seat.hands[:index]), waiting)
    if len(seat.hands) == 1 and cards == (cards[0],) * 2 and 2 * bet <= seat.stack:
        chances[Move.SPLIT] = draw(lambda card: dealt(cards[0] + card, (), cards[0]))
    return chances


def _count(cards, held=(0, False)):
    """The hard total, and whether there is an ace."""
    return min(held[0] + sum(POINTS[card] for card in cards), 22), held[1] or "A" in cards


def _points(held):
    hard, has_ace = held
    return hard + 10 * (has_ace and hard <= 11)


def _score(points):
    return 0 if points > 21 else max(points, 16)


def _end(cards, stake):
    return _score(total(cards).points), stake


def _ends(hands):
    return tuple(_end(hand.cards, hand.stake) for hand in hands)


def _gain(ends, dealer):
    return sum(
        stake * ((score > dealer) - (score < dealer) if score else -1) for score, stake in ends
    )


def _dealer_totals(up, shoe):
    @cache
    def reaches(held, score):
        if _points(held) >= 17:
            return _score(_points(held)) == score
        return sum(chance * reaches(_count(card, held), score) for card, chance in shoe.items())

    holes = {card: chance for card, chance in shoe.items() if not is_blackjack((up, card))}
    return {
        score: sum(chance * reaches(_count(up + card), score) for card, chance in holes.items())
        / sum(holes.values())
        for score in (0, 17, 18, 19, 20, 21)
    }
