from random import Random

import pytest

from bot.duel import BetPosition
from bot.engine import CHIP, Bet, Move, Round
from bot.solver import bet_chances
from cogs.duel.rules import RULES
from cogs.duel.strengths import NEAR_ENOUGH, POLICIES, MoveTurn, Strength
from tests.bench.duel import play_duel

BEGINNER, SOLID, SOLVER = POLICIES.values()


def second_to_move(cards, mine=20, theirs=20, rounds_left=1):
    """Both bet 10, and the first stands. The cards go first, second, dealer, twice."""
    round = Round(RULES, {1: Bet(1, 10 * CHIP), 2: Bet(2, 10 * CHIP)}, cards.split())
    round.play(1, Move.STAND)
    return MoveTurn(mine * CHIP, theirs * CHIP, rounds_left, round.face_up())


def test_only_the_solver_doubles_an_18_when_nothing_else_can_win():
    turn = second_to_move("Th Td 6c Ts 8d 9s", theirs=21)
    assert [each.move(turn) for each in POLICIES.values()] == ["stand", "stand", "double"]


def test_the_solver_follows_the_chart_once_no_move_matters():
    assert SOLVER.move(second_to_move("Th Td 6c Ts Kd 9s", mine=60, theirs=10)) is Move.STAND


def test_a_beginner_fears_a_bust():
    turn = second_to_move("Th Td 9c Ts 3d 9s")
    assert (BEGINNER.move(turn), SOLID.move(turn)) == (Move.STAND, Move.HIT)


@pytest.mark.parametrize("strength", Strength)
def test_nobody_stakes_more_than_their_stack(strength):
    policy, short = POLICIES[strength], BetPosition(250, 3000, 2, 500)
    assert {policy.bet(short, Random(seed)) for seed in range(9)} <= {100, 200}
    assert policy.move(second_to_move("Th 6d 6c Ts 5d 9s", mine=19)) in (Move.HIT, Move.STAND)


def test_a_solid_bet_is_near_the_best_and_the_solvers_is_the_best():
    turn = BetPosition(26 * CHIP, 20 * CHIP, 1, 10 * CHIP)
    chances = bet_chances(turn)
    best = max(chances.values())
    assert chances[SOLVER.bet(turn, Random(0))] == best
    assert all(best - chances[SOLID.bet(turn, Random(seed))] <= NEAR_ENOUGH for seed in range(9))


def test_a_seed_plays_the_same_duel_again():
    first, again = ([choice.made for choice in play_duel(BEGINNER, SOLID, 3).choices] for _ in "ab")
    assert first == again
    assert {type(made) for made in first} == {int, Move}
