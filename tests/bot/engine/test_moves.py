import pytest

from bot.casino.books import rules_of
from bot.engine import Decision, read_cards


def moves(options, cards, up, **asked):
    decision = Decision(rules_of("classic", options), tuple(read_cards(cards)), up, 1000, **asked)
    return " ".join(decision.moves)


@pytest.mark.parametrize(
    ("options", "cards", "up", "answers"),
    [
        ({}, "Ah Kd", "As", "insure even-money decline"),
        ({"insurance": "none"}, "Ah Kd", "As", "decline"),
        ({"blackjack_pays": "6:5"}, "Ah Kd", "As", "insure decline"),
        ({"surrender": "early"}, "Ah Kd", "Ts", "decline"),
        ({"surrender": "early"}, "6h Kd", "Ts", "decline surrender"),
        ({"surrender": "early"}, "6h Kd", "9s", "decline"),
    ],
)
def test_what_is_offered_before_the_peek(options, cards, up, answers):  # rules 6 to 8
    assert moves(options, cards, up, is_offer=True) == answers


@pytest.mark.parametrize(
    ("options", "cards", "hands", "plays"),
    [
        ({}, "Kh Qd", 1, "hit stand double split surrender"),
        ({}, "4h 4d 4c", 1, "hit stand"),
        ({"double_after_split": False}, "5h 6d", 1, "hit stand double surrender"),
        ({"double_after_split": False}, "5h 6d", 2, "hit stand"),
    ],
)
def test_what_a_hand_may_do(options, cards, hands, plays):  # rules 13 to 15
    assert moves(options, cards, "6s", hands=hands) == plays
