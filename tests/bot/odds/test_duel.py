from statistics import mean

import numpy as np
import pytest

from bot.duel import BetPosition, MovePosition, Reason, bet_reason
from bot.engine import CHIP, Move
from bot.odds.duel.deals import best_play_chance, result_chances
from bot.odds.duel.finishes import RESULTS
from bot.solver import bet_chances, chance_before, move_chances
from tests.bot.odds import duel_recursion
from tests.bot.odds.cases import read_cases
from tests.bot.odds.duel_recursion import seat


def position(mine, theirs, rounds_left, their_bet=0):
    stacks = (int(float(stack) * CHIP) for stack in (mine, theirs))
    return BetPosition(*stacks, int(rounds_left), int(their_bet or 0) * CHIP or None)


def test_bets_agree_with_a_model_that_has_no_splits():
    gaps, costs = [], []
    for case in read_cases("duel-bets.csv"):
        ours = bet_chances(position(*list(case.values())[:4]))
        theirs = {bet: float(case[str(bet // CHIP)]) for bet in ours}
        gaps += [abs(ours[bet] - theirs[bet]) for bet in ours]
        costs.append(max(theirs.values()) - theirs[max(ours, key=ours.get)])
    assert mean(gaps) < 0.005
    assert max(costs) < 0.002


@pytest.mark.parametrize(
    "asked",
    [
        MovePosition(seat(20, 6, "88"), seat(31.5, 3, "T9"), "6", 1, first=False),
        MovePosition(seat(20, 5, "AA"), seat(22, 4, "92T!", "97"), "A", 3, first=False),
        MovePosition(seat(19, 6, "83", "8"), seat(25, 3, "TA"), "T", 2, first=True),
        MovePosition(seat(19, 6, "83T!", "82"), seat(25, 3, "T6T"), "5", 1, first=False, hand=1),
        MovePosition(seat(10, 10, "A24"), seat(9, 3, "99"), "7", 2, first=True),
        MovePosition(seat(21, 7, "55"), seat(20, 10, "A6"), "9", 1, first=True),
    ],
)
def test_moves_agree_with_plain_recursion(asked):
    assert move_chances(asked) == pytest.approx(duel_recursion.move_chances(asked), abs=1e-9)


def test_a_hard_18_doubles_when_standing_cannot_win():
    chances = move_chances(MovePosition(seat(20, 10, "T8"), seat(25, 10, "TT"), "7", 1, False))
    assert chances[Move.STAND] == 0
    assert chances[Move.DOUBLE] > 10 * chances[Move.HIT]


@pytest.mark.parametrize("rounds_left", range(1, 6))
def test_the_stored_table_holds_the_best_bet(rounds_left):
    for mine, theirs in [(20, 20), (3.5, 11), (38, 26.5)]:
        asked = position(mine, theirs, rounds_left)
        stored = chance_before(asked.mine, asked.theirs, rounds_left, first=True)
        assert stored == pytest.approx(max(bet_chances(asked).values()), abs=2e-4)


def test_the_stored_table_holds_the_last_round():
    after = (np.sign(-1 + 4 * RESULTS[:, None] - 8 * RESULTS.clip(-2, 2)) + 1) / 2
    stored = bet_chances(position(21, 20, 1, their_bet=4))[8 * CHIP]
    assert stored == pytest.approx(1 - best_play_chance(after, 1, 1), abs=1e-4)


def test_a_duel_ends_with_its_rounds_or_with_a_stack_below_one():
    assert [chance_before(mine, 2000, 0, True) for mine in (1950, 2000, 2050)] == [0, 0.5, 1]
    assert [chance_before(mine, 50, 3, False) for mine in (0, 50, 100)] == [0, 0.5, 1]


def test_stacks_beyond_the_table_keep_their_lead():
    assert bet_chances(position(156, 150, 1)) == bet_chances(position(46, 40, 1))
    assert chance_before(11_600, 11_000, 2, True) == pytest.approx(
        chance_before(4600, 4000, 2, True), abs=0.001
    )


def test_play_for_gain_has_about_the_edge_of_the_game():
    chances = result_chances()[-1, -1]
    assert chances.sum() == pytest.approx(1)
    assert chances.sum(axis=1) @ RESULTS == pytest.approx(-0.0057, abs=0.0002)


@pytest.mark.parametrize(
    ("asked", "better", "made", "reason"),
    [
        ((15, 14, 1, 8), 8, 10, Reason.BOTH_LOSE),
        ((15, 14, 1, 8), 8, 7, Reason.BOTH_WIN),
        ((26, 20, 1), 5, 4, Reason.BOTH_WIN),
        ((30, 20, 1, 4), 5, 7, Reason.SAFE),
        ((11, 18.5, 1, 1), 5, 6, Reason.DOUBLE),
        ((20, 20, 5), 1, 2, None),
    ],
)
def test_a_better_bet_has_a_reason(asked, better, made, reason):
    assert bet_reason(position(*asked), better * CHIP, made * CHIP) is reason
