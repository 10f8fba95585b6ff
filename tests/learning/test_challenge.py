from collections import Counter

import pytest

from bot.casino import Casino
from bot.casino.books import rules_of
from bot.engine import CHIP, Move
from bot.learning import challenge, papers
from bot.learning.challenge import Paper
from bot.learning.drawing import draw
from bot.odds import chart_move
from tests.bench import month

CLASSIC = rules_of("classic")
BARE = rules_of("classic", {"surrender": "none", "max_hands": 1})


@pytest.mark.parametrize(("rules", "most_alike"), [(CLASSIC, 3), (BARE, 4)])
def test_the_chart_scores_in_full_and_no_one_button_does_well(rules, most_alike):
    drawn = [Paper("", rules, draw(rules, str(secret))) for secret in range(30)]
    for paper in drawn:
        answers = [chart_move(question.decision(rules)) for question in paper.questions]
        assert paper.marks(answers) == [10] * 10
        assert max(Counter(answers).values()) <= most_alike
    for move in (Move.HIT, Move.STAND, Move.DOUBLE):
        assert sum(sum(paper.marks([move] * 10)) for paper in drawn) / len(drawn) < 55


def test_a_paper_follows_from_its_secret_and_survives_being_stored():
    paper = Paper("2040-01-01", BARE, draw(BARE, "one"))
    assert paper.questions == draw(BARE, "one") != draw(BARE, "two")
    assert papers.decode(papers.encode(paper)) == paper


@pytest.mark.parametrize(
    ("settings", "least", "most"),
    [
        ({}, 120, 600),
        ({"daily_chips": 1}, 0, 3),
        ({"daily_chips": 10**6}, 600_000, 3_000_000),
        ({"daily_chips": 0}, 0, 0),
        ({"daily_chips": 0, "challenge_chips": 50}, 10, 50),
        ({"challenge_chips": 50, "rewards": False}, 0, 0),
    ],
)
def test_the_reward_fits_the_servers_own_economy(settings, least, most):
    paid = [challenge.reward(Casino(**settings), score) for score in (0, 100)]
    assert paid == [least * CHIP, most * CHIP]


def test_playing_well_for_a_month_beats_only_claiming():
    figures = month.figures(Casino(), runs=3)
    assert figures["Claimer"] == 12_298
    assert figures["Runs ahead"] == 3
