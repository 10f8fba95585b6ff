import pytest

from bot.engine import Move
from bot.engine.cards import POINTS
from bot.odds import move_values
from tests.bot.odds.brute_force import BruteForce
from tests.bot.odds.cases import decision


def split(*args, **options):
    return move_values(decision(*args, **options))[Move.SPLIT]


@pytest.mark.parametrize(("up", "decks"), [("A", 1), ("T", 1), ("4", 3)])
def test_split_aces_with_one_card_each_match_a_brute_force(up, decks):
    slow = BruteForce(decks, False, POINTS[up]).split_and_stand(1)
    assert split("AA", up, decks=decks) == pytest.approx(slow, abs=1e-12)


@pytest.mark.parametrize(("up", "decks"), [("5", 1), ("6", 7)])
def test_split_tens_match_a_brute_force(up, decks):  # here they stand on any second card
    slow = BruteForce(decks, False, POINTS[up]).split_and_stand(10)
    assert split("KQ", up, decks=decks) == pytest.approx(slow, abs=1e-12)


def test_a_resplit_is_limited_by_the_hands_that_are_left():
    by_limit = [split("88", "6", max_hands=most) for most in (2, 3, 4)]
    assert by_limit[0] < by_limit[1] < by_limit[2]
    assert [split("88", "6", hands=hands) for hands in (3, 2, 1)] == by_limit


def test_a_bad_pair_is_not_resplit():
    assert split("55", "T", max_hands=4) == split("55", "T", max_hands=2)


def test_one_deck_has_no_card_for_a_fourth_hand_when_the_dealer_shows_it():
    three, four = (split("66", "6", decks=1, max_hands=most) for most in (3, 4))
    assert split("66", "6", decks=1, max_hands=2) < three == pytest.approx(four, abs=1e-12)
