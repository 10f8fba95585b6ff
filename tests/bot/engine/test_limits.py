"""The edges of what may be bet, and of what it can return."""

import pytest

from bot.casino.books import rules_of
from bot.engine import Bet, Move, Refusal, Round
from bot.engine.wagers import on_hand, on_insurance, on_the_side

CLASSIC = rules_of("classic")
ACE_UP = ["Tc", "Ah", "9c", "8c"]


def test_a_wager_knows_its_greatest_return():
    wagers = on_hand(100), on_insurance(100), on_the_side("pairs", 100), on_the_side("21+3", 100)
    assert [wager.most for wager in wagers] == [250, 300, 2600, 10_100]


@pytest.mark.parametrize("premium", [0, 75, 550])
def test_insurance_is_half_chips_up_to_half_the_bet(premium):  # rule 6
    round = Round(CLASSIC, {1: Bet(7, 1000)}, ACE_UP)
    with pytest.raises(Refusal, match="steps of half a chip"):
        round.play(1, Move.INSURE, premium)


@pytest.mark.parametrize("side_bets", [{1: {"pairs": 0}}, {1: {"pairs": 150}}, {2: {"pairs": 100}}])
def test_a_side_bet_is_whole_chips_beside_a_bet(side_bets):  # rule 23
    with pytest.raises(Refusal, match="whole chips"):
        Round(CLASSIC, {1: Bet(7, 1000)}, ACE_UP, side_bets=side_bets)


@pytest.mark.parametrize("boxes", [[], [0], [1, 7]])
def test_a_round_is_played_on_boxes_1_to_6(boxes):  # rule 3
    with pytest.raises(Refusal, match="1 to 6 boxes"):
        Round(CLASSIC, {box: Bet(box, 100) for box in boxes}, ACE_UP)


@pytest.mark.parametrize(("funds", "may"), [(999, False), (1000, True)])
def test_a_double_or_a_split_takes_the_whole_bet_again(funds, may):  # rule 16
    moves = Round(CLASSIC, {1: Bet(7, 1000)}, ["8c", "6h", "8d", "Tc"]).decision(1, funds).moves
    assert (Move.DOUBLE in moves, Move.SPLIT in moves) == (may, may)


def test_the_limits_may_meet_but_not_cross():  # rule 4
    CLASSIC.with_options({"min_bet": 5, "max_bet": 5}).check_bet(500)
    with pytest.raises(Refusal, match="above the maximum"):
        CLASSIC.with_options({"min_bet": 6, "max_bet": 5})


def test_a_bet_is_whole_chips():  # rule 4
    with pytest.raises(Refusal, match=r"whole chips\. Try 10\."):
        CLASSIC.check_bet(1050)


def test_an_unknown_side_bet_is_refused_with_the_names_of_the_others():  # rule 23
    with pytest.raises(Refusal, match="There are: pairs, 21"):
        Round(CLASSIC, {1: Bet(7, 1000)}, ACE_UP, side_bets={1: {"sevens": 100}})
