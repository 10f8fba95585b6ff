import pytest

from bot.duel import BetPosition, MovePosition, Seat
from bot.engine import CHIP, Hand, Move
from cogs.duel.review.reasons import reason

HIT, STAND, DOUBLE = Move.HIT, Move.STAND, Move.DOUBLE


def seat(stack, bet, cards):
    return Seat(stack * CHIP, bet * CHIP, (Hand(tuple(cards), bet * CHIP),))


@pytest.mark.parametrize(
    ("mine", "theirs", "their_bet", "best", "made", "why"),
    [
        (40, 20, 5, 5, 4, "matching their bet guards your lead."),
        (21, 16, 3, 2, 9, "if you both lose, you are ahead."),
        (22, 20, 10, 10, 1, "if you both win, you are ahead."),
        (20, 14, 6, 5, 3, "if you both win, you are ahead even if they have blackjack."),
        (15, 35, 0, 7, 2, "you are behind, so you need a bigger win."),
        (20, 20, 0, 4, 3, "it wins the duel 60% of the time, against 50%."),
    ],
)
def test_a_bet_has_a_reason_that_the_stacks_bear_out(mine, theirs, their_bet, best, made, why):
    position = BetPosition(mine * CHIP, theirs * CHIP, 1, their_bet * CHIP or None)
    chances = {best * CHIP: 0.6, made * CHIP: 0.5}
    assert str(reason(position, chances, made * CHIP)) == f"Bet {best}: {why}"


@pytest.mark.parametrize(
    ("mine", "theirs", "first", "best", "made", "why"),
    [
        ((20, 5, "T8"), (30, 5, "T7"), False, DOUBLE, STAND, "winning one bet is not enough"),
        ((20, 5, "T8"), (21, 5, "T9"), False, HIT, STAND, "standing cannot win you the duel"),
        ((20, 5, "T8"), (21, 5, "T6"), True, HIT, STAND, "it wins the duel 60%"),
        ((20, 5, "T8"), (21, 5, "T7"), False, HIT, STAND, "it wins the duel 60%"),
        ((22, 5, "T2"), (20, 5, "TT5"), False, STAND, HIT, "you win the duel whatever"),
        ((20, 5, "T2"), (20, 5, "T9"), True, STAND, HIT, "one more card busts you 31%"),
        ((20, 5, "65"), (21, 5, "T9"), True, DOUBLE, HIT, "if you both win, you need twice"),
        ((22, 5, "65"), (20, 5, "T9"), True, HIT, DOUBLE, "if you both lose, you are ahead"),
        ((22, 5, "65"), (20, 5, "AT"), True, HIT, DOUBLE, "a double gets only one card"),
        ((20, 5, "A6"), (20, 5, "T9"), True, HIT, STAND, "no card can bust you"),
    ],
)
def test_a_move_has_a_reason_that_the_hands_bear_out(mine, theirs, first, best, made, why):
    position = MovePosition(seat(*mine), seat(*theirs), "9", 1, first)
    assert str(reason(position, {best: 0.6, made: 0.5}, made)).startswith(f"{best.title()}: {why}")


def test_a_forced_bet_says_so():
    position = BetPosition(CHIP, 5 * CHIP, 1)
    assert str(reason(position, {CHIP: 0.1})) == "Bet 1: you have no other choice."
