from itertools import combinations_with_replacement

import pytest

from bot import odds
from bot.casino.books import rules_of
from bot.engine import CHIP, Decision, Move, total
from cogs.coach.advice import for_any_bet
from cogs.coach.jobs import advise
from cogs.coach.reasons import fine_point, reason

CLASSIC = rules_of("classic")
EARLY = CLASSIC.with_options({"surrender": "early"})


def asked(cards, up, rules=CLASSIC, **more):
    return Decision(rules, tuple(cards), up, 10 * CHIP, **more)


@pytest.mark.parametrize(
    ("decision", "move"),
    [
        (asked("A7", "4"), Move.DOUBLE),
        (asked("A34", "4"), Move.STAND),
        (asked("A6", "4", funds=0), Move.HIT),
        (asked("K6", "Q", hands=2), Move.HIT),
        (asked("88", "T"), Move.SPLIT),
        (asked("88", "T", funds=0), Move.SURRENDER),
        (asked("88", "6", hands=4), Move.STAND),
        (asked("22", "6", funds=0), Move.HIT),
        (asked("AA", "6", funds=0), Move.HIT),
        (asked("AK", "A", is_offer=True), Move.DECLINE),
        (asked("T6", "A", is_offer=True), Move.DECLINE),
        (asked("23", "A", EARLY, is_offer=True), Move.SURRENDER),
        (asked("23", "A", EARLY), Move.HIT),
    ],
)
def test_the_chart_has_a_move_for_what_it_does_not_list(decision, move):
    assert odds.chart_move(decision) is move


def test_a_close_case_is_a_fine_point_and_neither_move_a_mistake():
    advice = advise(asked("T2", "4"))
    assert (advice.chart, advice.best) == (Move.STAND, Move.HIT)
    assert advice.cost(Move.STAND) == advice.cost(Move.HIT) == 0 < advice.cost(Move.DOUBLE)
    assert "Hit is slightly better" in str(fine_point(advice))
    assert fine_point(advise(asked("93", "4"))) is None


def test_the_figures_agree_with_counting_and_with_the_values():
    advice = advise(asked("T2", "4"))
    assert advice.hit_busts == pytest.approx(95 / 309)
    assert advice.values[Move.STAND] == pytest.approx(2 * advice.dealer_busts - 1)
    assert "busts 31% of the time" in str(reason(advice))


def test_what_a_reason_says_without_a_figure_is_true():
    hands = [h for size in (2, 3) for h in combinations_with_replacement("A23456789T", size)]
    for cards in hands[:55] + hands[55::7]:
        points, soft = total(cards)
        for up in "26TA" if points < 21 else "":
            advice = advise(asked(cards, up))
            assert advice.values[advice.best] - advice.values[advice.chart] < 0.03
            for said in {str(reason(advice, made)) for made in advice.values}:
                assert "No card can bust" not in said or soft or points < 12


@pytest.mark.parametrize("hands", [1, 2])
@pytest.mark.parametrize("cards", [("Kh", "As"), ("As", "5d"), ("9c", "2h"), ("Qs", "Jd")])
def test_what_is_left_out_to_share_odds_changes_no_value(cards, hands):
    decision = asked(cards, "6d", hands=hands)
    assert odds.move_values(for_any_bet(decision)) == pytest.approx(odds.move_values(decision))
