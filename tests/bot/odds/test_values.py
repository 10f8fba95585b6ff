import pickle
import random

import pytest

from bot.engine import CHIP, Decision, Move, total
from bot.engine.cards import POINTS
from bot.odds import best_move, insurance_value, move_values
from tests.bot.odds.brute_force import BruteForce
from tests.bot.odds.cases import decision, name_of, read_cases, rules_in

PLAYS = ("stand", "hit", "double", "split", "surrender")


def offer(cards, up, **options):
    return decision(cards, up, is_offer=True, **options)


def unlisted_hands(count):
    rng = random.Random(5)
    while count:
        cards = "".join(rng.choices("A23456789T", k=rng.randint(2, 4)))
        if 12 <= sum(POINTS[card] for card in cards) <= 20:
            count -= 1
            yield cards, rng.choice("A23456789T"), rng.randint(2, 8), rng.random() < 0.5


@pytest.mark.parametrize("case", read_cases("move-values.csv"), ids=name_of)
def test_values_match_the_reference_to_its_last_digit(case):
    values = move_values(Decision(rules_in(case), tuple(case["hand"].split()), case["up"], CHIP))
    if case["hand"] == "T T":
        values.pop(Move.SPLIT, None)
    assert values == pytest.approx(
        {move: float(case[move]) for move in PLAYS if case[move]}, abs=1e-6
    )


@pytest.mark.parametrize(
    ("cards", "up", "decks", "hits_soft_17"),
    [
        ("AAAA2222", "3", 1, True),  # one deck runs out of a rank
        ("AAA2222", "A", 1, True),
        ("AAAA2222", "T", 1, False),  # no ace is left for a blackjack
        ("AAAA222233", "3", 1, False),
        ("444", "4", 1, False),
        ("55", "5", 1, True),
        ("A7", "T", 1, False),
        ("A" * 15, "A", 8, True),  # very long hands
        ("A" * 20, "2", 6, False),
        ("2" * 9, "6", 3, True),
        *unlisted_hands(8),
    ],
)
def test_values_match_a_brute_force(cards, up, decks, hits_soft_17):
    values = move_values(decision(cards, up, decks=decks, dealer_hits_soft_17=hits_soft_17))
    slow = BruteForce(decks, hits_soft_17, POINTS[up])
    hand = tuple(sorted(POINTS[card] for card in cards))
    for move in ["stand", "hit"] + ["double"] * (len(cards) == 2):
        assert values[move] == pytest.approx(getattr(slow, move)(hand), abs=1e-12)


def test_suits_order_and_pictures_make_no_difference():
    assert move_values(decision(["6c", "Kh"], "Qs")) == move_values(decision("T6", "T"))


@pytest.mark.parametrize(("cards", "up"), [("AAAAAA", "A"), ("22222", "2"), ("AAAAA9", "T")])
def test_a_hand_that_spans_two_shoes_still_has_values(cards, up):  # rule 22
    assert total(cards).points < 21
    values = move_values(decision(cards, up, decks=1))
    assert -1 < values[Move.STAND] < values[Move.HIT] < 1


def test_moves_that_cannot_be_paid_for_are_left_out():
    assert best_move(decision("65", "6")) is Move.DOUBLE
    assert best_move(decision("65", "6", funds=0)) is Move.HIT


def test_a_split_hand_has_the_values_of_the_same_cards_unsplit():
    whole = move_values(decision("83", "6"))
    del whole[Move.SURRENDER]
    assert move_values(decision("83", "6", hands=2)) == whole
    del whole[Move.DOUBLE]
    assert move_values(decision("83", "6", hands=2, double_after_split=False)) == whole


def test_insurance_counts_the_tens_in_the_hand():
    assert insurance_value(offer("98", "A", decks=1)) == pytest.approx(3 * 16 / 49 - 1)
    assert insurance_value(offer("KT", "A", decks=1)) == pytest.approx(3 * 14 / 49 - 1)


def test_declining_counts_the_dealers_blackjack():
    played = move_values(decision("T9", "A"))[Move.STAND]
    assert move_values(offer("T9", "A"))[Move.DECLINE] == pytest.approx((214 * played - 95) / 309)


@pytest.mark.parametrize(("funds", "share"), [(None, 0.5), (2 * CHIP, 0.2)])
def test_insuring_is_valued_at_the_most_that_the_player_can_stake(funds, share):
    values = move_values(offer("88", "A", funds=funds))
    declined = move_values(offer("88", "A"))[Move.DECLINE]
    assert values == pytest.approx(
        {"decline": declined, "insure": declined + share * (3 * 96 / 309 - 1)}
    )


def test_an_insured_blackjack_is_worth_even_money():
    assert move_values(offer("AK", "A")) == pytest.approx(
        {"insure": 1, "even-money": 1, "decline": 1.5 * 214 / 309}
    )


def test_a_blackjack_that_pays_six_to_five_is_worth_less():
    values = move_values(offer("AK", "A", blackjack_pays="6:5"))
    assert values[Move.DECLINE] == pytest.approx(1.2 * 214 / 309)


def test_some_hands_are_only_worth_surrendering_early():
    assert best_move(offer("T3", "A", surrender="early")) is Move.SURRENDER
    assert best_move(decision("T3", "A", surrender="early")) is Move.HIT
    assert best_move(offer("T9", "A", surrender="early")) is Move.DECLINE


def test_values_are_plain_floats_that_can_cross_to_another_process():
    values = move_values(pickle.loads(pickle.dumps(decision("88", "T"))))
    assert {type(value) for value in values.values()} == {float}
    assert pickle.loads(pickle.dumps(values)) == values
