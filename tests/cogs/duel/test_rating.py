import pytest

from bot.duel import BetPosition, bets_from
from bot.engine import CHIP, Bet, Move, Round
from cogs.duel.review.choices import Choice, Story, cost
from cogs.duel.review.rating import PERFECT, PROVISIONAL_DUELS, TYPICAL_WEIGHT, Effort, Rating
from cogs.duel.review.verdicts import judge
from cogs.duel.strengths import MoveTurn
from tests.bench.duel import RULES

ME, RIVAL = 1, 2
USUAL = Rating(error=0.5, weight=1.0, duels=5)


def bet(chips, mine=26, theirs=20, their_bet=None, player=ME, timed_out=False):
    turn = BetPosition(mine * CHIP, theirs * CHIP, 1, their_bet and their_bet * CHIP)
    return Choice(player, turn, chips and chips * CHIP, timed_out)


def move(made, player):
    """Play a 19 against a 6, with everything still to win."""
    bets = {1: Bet(player, 10 * CHIP), 2: Bet(3 - player, 10 * CHIP)}
    round = Round(RULES, bets, ["Th", "9c", "6d", "9s", "9d", "Tc"]).face_up()
    return Choice(player, MoveTurn(20 * CHIP, 20 * CHIP, 1, round), made)


GOOD, BAD = bet(10, 22, 20, their_bet=10), bet(1, 22, 20, their_bet=10)


def after(*choices, score=1, rating=USUAL, **ending):
    _, effort = judge(Story({ME: score, RIVAL: 1 - score}, choices, **ending))[ME]
    return rating.after(effort)


def test_choices_move_the_rating_and_the_result_does_not():
    assert after(BAD).points < USUAL.points < after(GOOD).points
    assert after(GOOD, score=0) == after(GOOD, score=1)


def test_a_difference_finer_than_the_solver_costs_nothing():
    chances = {1: 0.5, 2: 0.497, 3: 0.4}
    assert [cost(chances, each) for each in chances] == [0, 0, pytest.approx(0.1)]


@pytest.mark.parametrize(
    "choice",
    [bet(1, 1, 5), move(Move.STAND, ME), bet(1, 39, 1), bet(1, 33, 20, 5), bet(10, 10, 60)],
    ids=["forced", "obvious", "won", "nearly won", "lost"],
)
def test_trivial_choices_count_for_nothing_however_many(choice):
    assert after(*[choice] * 3) == USUAL


def test_resigning_never_raises_it_and_hides_no_mistake():
    assert after(GOOD, score=0, quitter=ME).points <= USUAL.points
    assert after(BAD, score=0, quitter=ME).points < after(BAD).points
    assert after(score=0, quitter=ME).points < USUAL.points


def test_resigning_to_dodge_a_choice_is_worse_than_guessing():
    guesses = [after(GOOD._replace(made=made)).points for made in bets_from(GOOD.turn.mine)]
    assert after(GOOD._replace(made=None), score=0, quitter=ME).points < sum(guesses) / 10


def test_resigning_a_lost_duel_is_free():
    assert after(bet(None, 10, 60), score=0, quitter=ME).points == USUAL.points


def test_timing_out_never_raises_it():
    assert after(GOOD, bet(1, 1, 5, timed_out=True)) == USUAL
    assert after(BAD._replace(timed_out=True)).points <= after(BAD).points


def test_an_accomplice_who_resigns_can_neither_raise_it_nor_void_a_mistake():
    assert after(GOOD, quitter=RIVAL) == USUAL
    assert after(BAD, quitter=RIVAL).points == after(BAD).points


def test_an_accomplice_who_throws_the_duel_cannot_raise_it():
    assert after(GOOD, move(Move.HIT, RIVAL)) == USUAL
    assert after(GOOD, move(Move.STAND, RIVAL)) == after(GOOD)


def test_the_house_is_no_accomplice_and_gets_no_rating():
    assert after(GOOD, move(Move.HIT, RIVAL), house=RIVAL) == after(GOOD)
    assert list(judge(Story({ME: 1, RIVAL: 0}, [GOOD], house=RIVAL))) == [ME]


def test_it_is_provisional_at_first_and_follows_recent_duels():
    rating, perfect = Rating(), Effort(0, TYPICAL_WEIGHT, True)
    for _ in range(PROVISIONAL_DUELS):
        assert rating.is_provisional
        rating = rating.after(Effort(1, TYPICAL_WEIGHT, True))
    assert not rating.is_provisional
    for _ in range(200):
        rating = rating.after(perfect)
    assert PERFECT - 5 < rating.points <= PERFECT
