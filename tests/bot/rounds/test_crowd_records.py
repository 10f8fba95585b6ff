"""What follows from the record of the largest crowd."""

import json
import subprocess
import sys
from importlib.resources import files

import pytest
from typer.testing import CliRunner

from bot.cli import app
from bot.db.postgres import batching as waves
from bot.engine import LARGEST_CROWD, Move, Refusal, Shoe
from bot.rounds import codec, proof, shares
from bot.rounds import store as rounds
from bot.rounds.record import Note
from cogs.coach import grading, jobs, review
from cogs.coach.advice import for_any_bet
from cogs.coach.habits import Lapse
from cogs.fairness.views import verified
from tests.bot.rounds.crowds import crowd_record, shoe_dealing

PLAYERS = range(70_001, 70_001 + LARGEST_CROWD)
SEEDS = [f"{player:x<32}" for player in PLAYERS]


@pytest.fixture(scope="module")
def record():
    return crowd_record(PLAYERS, shoe_dealing("8A8", ",".join(["1", *SEEDS])))


def test_both_checkers_pass_its_proof_which_names_nobody(record):
    checked = proof.checked(record, PLAYERS[16])
    assert (checked.fault, checked.bets, checked.place) == (None, 1000, 17)
    assert any(box.is_split for box in record.boxes.values())
    assert CliRunner().invoke(app, ["verify"], input=checked.proof).exit_code == 0
    command = [sys.executable, "-I", str(files("data") / "checker.py")]
    assert subprocess.run(command, input=checked.proof, capture_output=True).returncode == 0
    assert "70017" not in json.dumps(json.loads(checked.proof) | {"salt": ""})
    shown = verified(record, checked, SEEDS[16], {}).embed.description
    assert f"1,000 seeds, including your `{SEEDS[16]}`" in shown
    assert len(shown) < 1200


def test_an_altered_proof_fails_in_a_few_words(record):
    true = proof.proof_of(record)
    for change, cause in (
        ({"net": [*true["net"][:-1], 10**6]}, "for bet 1,000"),
        ({"hands": true["hands"][1:]}, "one item for each bet"),
        ({"salt": true["salt"][:-1]}, "the shuffle deals"),
        ({"cards": true["cards"][:-3]}, "needs more than"),
        ({"mode": "seats"}, "1 to 6 boxes"),
        ({"start": 1}, "fresh shoe"),
    ):
        with pytest.raises(Refusal, match=cause) as refused:
            proof.check(true | change)
        assert len(str(refused.value)) < 100


def test_a_record_that_does_not_replay_is_reported(record):
    assert proof.checked(record._replace(moves=record.moves[1:]), 0).fault


def test_a_share_is_the_players_part_of_the_record(record):
    blackjacks = crowd_record(range(1, 13), shoe_dealing("A5K", "1"))
    small = crowd_record(range(1, 13), shoe_dealing("868", "1"))
    assert not blackjacks.moves
    for whole in (record, blackjacks, small):
        row = (*whole[:5], codec.encode_round(whole))
        numbers = list(whole.boxes)
        for player in (0, *numbers[:12], numbers[-1]):
            moves = tuple(made for made in whole.moves if made.play.box == player)
            expected = whole._replace(boxes=whole.boxes_of(player), moves=moves)
            assert shares.decode(player, row)._replace(deal=whole.deal) == expected


def test_it_is_stored_in_four_steps(record):
    assert len(list(waves.steps([list(rounds.settle(record))]))) == 4


def test_each_decision_is_worked_out_once_and_graded_as_if_alone(record):
    replayed, best, faced = record.dealt_again(), {}, set()
    for play, funds, _ in record.moves:
        decision = replayed.decision(play.box, funds)
        faced.add(for_any_bet(decision))
        if play.box in PLAYERS[:50]:
            best.setdefault(play.box, []).append((play.move, jobs.advise(decision)))
        replayed.play(*play)
    grading._move_values.cache_clear()
    graded = grading.grade(record)
    assert grading._move_values.cache_info().misses == len(faced) < 200
    for grade in graded[:50]:
        pairs = enumerate(best[grade.player])
        expected = [(place, advice.chart) for place, (made, advice) in pairs if advice.cost(made)]
        assert [(slip.move, slip.better) for slip, _ in grade.mistakes] == expected


async def test_a_players_own_share_is_enough_to_explain_their_mistakes(worker):
    for id in range(10):
        record = crowd_record(range(1, 9), Shoe(bytes(32), str(id), 6), id=id)
        row = (*record[:5], codec.encode_round(record))
        for grade in grading.grade(record):
            mistakes = [mistake for mistake, _ in grade.mistakes]
            played = rounds.Played(shares.decode(grade.player, row), 0, mistakes)
            explained = await review.explain(worker, [played])
            assert [advice.chart for advice in explained.values()] == [m.better for m in mistakes]


def test_a_hit_made_for_the_absent_is_a_lapse_and_never_skill():
    def absent(decision):
        return Move.HIT if len(decision.cards) == 2 else Move.STAND, Note.TIMED_OUT

    graded = grading.grade(crowd_record(range(1, 9), shoe_dealing("655", "1"), choose=absent))
    assert {grade.sums["unhinted"] for grade in graded} == {0}
    slips = {(slip.move, slip.better, habit) for each in graded for slip, habit in each.mistakes}
    assert (0, Move.DOUBLE, Lapse.TIMEOUT) in slips


def test_small_crowds_prove_out_whatever_is_dealt():
    for id in range(60):
        record = crowd_record(range(1, 9), Shoe(bytes(32), str(id), 6), id=id)
        assert proof.checked(record, 1).fault is None
