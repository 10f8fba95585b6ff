import json
import shlex
from functools import cache

import pytest
from typer.testing import CliRunner

from bot.casino.books import rules_of
from bot.cli import app
from bot.engine import CHIP, Decision, Move
from bot.engine.counting import Index, index_move
from bot.odds import counting
from tests.bot.odds.cases import read_cases

WORK_OUT, ANALYSE = cache(counting.work_out), counting.analyse
NO_SURRENDER = rules_of("classic", {"surrender": "none"})


@cache
def analysis(rules):
    return ANALYSE(rules, [WORK_OUT(rules, count) for count in counting.COUNTS])


@pytest.fixture(autouse=True)
def three_counts_worked_out_once(monkeypatch):
    monkeypatch.setattr(counting, "COUNTS", (-4, 1, 7))
    monkeypatch.setattr(counting, "work_out", WORK_OUT)
    monkeypatch.setattr(counting, "analyse", lambda rules, parts: analysis(rules))


def run(line):
    words = shlex.split(f"count --option surrender=none {line}")
    return CliRunner().invoke(app, words, catch_exceptions=False)


def test_the_published_indices_are_found_with_the_best_first():
    indices = json.loads(run("--json").stdout)["indices"]
    found = {(row["hand"], row["up"], row["move"]): row["index"] for row in indices}
    assert list(found)[:2] == [("any", "A", "insure"), ("16", "T", "stand")]
    for row in read_cases("indices.csv"):
        assert abs(found[row["hand"], row["up"], row["move"]] - int(row["index"])) <= 1, row


def test_the_earnings_agree_with_a_long_simulation():
    result = json.loads(run("--json").stdout)
    won, sd = result["won_per_100"], result["sd_per_100"]
    assert won == pytest.approx(1.15, abs=0.15)
    assert sd == pytest.approx(30.3, abs=1)
    assert result["mean_bet"] == pytest.approx(1.61, abs=0.03)
    assert result["bankroll"] == pytest.approx(1.498 * sd**2 / won, rel=0.001)
    assert sum(row["frequency"] for row in result["counts"]) == pytest.approx(1)


def test_a_deeper_cut_earns_more():
    won = [counting.earnings(analysis(NO_SURRENDER), penetration=p)[0] for p in (0.5, 0.7, 0.9)]
    assert won[0] < won[1] < won[2]


def test_losing_bets_are_told_from_a_game_that_cannot_be_beaten():
    assert "Bankroll for a 5% risk" in run("").stdout
    assert "A wider spread can win" in run("--bets 1").stdout
    assert "cannot be beaten" in run("--penetration 0.1").stdout


@pytest.mark.parametrize("bets", ["", "0 0", "1 -2", "1 x", "nan", "inf", "1 " * 21])
def test_bad_bets_are_refused(bets):
    result = run(f"--bets '{bets}'")
    assert (result.exit_code, "such as 1 2 4 8 12" in result.stderr) == (1, True)


@pytest.mark.parametrize("cut", ["0", "75", "nan", "0.9 --option decks=1"])
def test_a_bad_penetration_is_refused(cut):
    result = run(f"--penetration {cut}")
    assert (result.exit_code, "Give 0.1 to" in result.stderr) == (1, True)


@pytest.mark.parametrize(
    ("cards", "count", "by_chart", "move"),
    [
        ("K5", -0.1, "hit", "hit"),
        ("K5", 0, "hit", "surrender"),
        ("K5", 6, "hit", "surrender"),
        ("K5", -1, "surrender", "hit"),
        ("K23", 3.9, "hit", "hit"),
        ("K23", 4, "hit", "stand"),
    ],
)
def test_an_index_is_followed_only_where_its_move_is_legal(cards, count, by_chart, move):
    indices = [
        Index("15", "T", Move.STAND, 4, Move.HIT),
        Index("15", "T", Move.SURRENDER, 0, Move.HIT),
    ]
    decision = Decision(rules_of("classic"), tuple(cards), "Qh", CHIP)
    assert index_move(indices, decision, count, Move(by_chart)) == move
