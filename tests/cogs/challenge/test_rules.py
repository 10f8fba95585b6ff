from collections import Counter
from itertools import cycle

import pytest

from bot.casino import Casino
from bot.casino.books import rules_of
from bot.engine import CHIP, Move
from bot.odds import chart_move
from cogs.challenge import rules as challenge
from cogs.challenge import store
from cogs.challenge.jobs import draw
from cogs.challenge.rules import Quiz
from tests.bench import month

CLASSIC = rules_of("classic")
BARE = rules_of("classic", {"surrender": "none", "max_hands": 1})


@pytest.mark.parametrize(("rules", "most_alike"), [(CLASSIC, 3), (BARE, 4)])
def test_the_chart_misses_only_the_duels_and_no_one_button_does_well(rules, most_alike):
    drawn = [Quiz("", rules, draw(rules, str(secret))) for secret in range(10)]
    for quiz in drawn:
        answers = [chart_move(quiz.decision(place)) for place in range(10)]
        in_duels = [bool(question.duel) for question in quiz.questions]
        assert sum(in_duels) == 2
        assert [marks < 10 for marks in quiz.marks(answers)] == in_duels
        assert quiz.marks([question.answer for question in quiz.questions]) == [10] * 10
        charted = [move for move, in_duel in zip(answers, in_duels, strict=True) if not in_duel]
        assert max(Counter(charted).values()) <= most_alike
        for place, question in enumerate(quiz.questions):
            assert {*question.costs} == {*quiz.decision(place).moves}
    for move in (Move.HIT, Move.STAND, Move.DOUBLE):
        assert sum(sum(quiz.marks([move] * 10)) for quiz in drawn) / len(drawn) < 55


async def test_a_quiz_follows_from_its_secret_and_survives_being_stored(db):
    quiz = Quiz("2040-01-01", BARE, draw(BARE, "one"))
    assert quiz.questions == draw(BARE, "one") != draw(BARE, "two")
    await store.fix_quiz(db, 1, 2, "one", quiz)
    assert await store.quiz(db, 1, 2) == quiz


@pytest.mark.parametrize(
    ("settings", "least", "most"),
    [
        ({}, 120, 600),
        ({"daily_chips": 1}, 0, 3),
        ({"daily_chips": 10**6}, 600_000, 3_000_000),
        ({"daily_chips": 0}, 0, 0),
        ({"daily_chips": 0, "extras": {"challenge_chips": 50}}, 10, 50),
        ({"extras": {"challenge_chips": 50, "rewards": False}}, 0, 0),
    ],
)
def test_the_reward_fits_the_servers_own_economy(settings, least, most):
    paid = [challenge.reward(Casino(**settings), score) for score in (0, 100)]
    assert paid == [least * CHIP, most * CHIP]


def test_playing_well_for_a_month_beats_only_claiming(monkeypatch):
    quizzes = cycle([draw(CLASSIC, str(secret)) for secret in range(10)])  # ninety would be slow
    monkeypatch.setattr(month, "draw", lambda *_: next(quizzes))
    monkeypatch.setattr(month, "DAYS", month.MONTH)
    claimer, *players = [month.live(Casino(), seed, False, False).last for seed in (None, 0, 1, 2)]
    assert claimer == 12_298
    assert min(players) > claimer
