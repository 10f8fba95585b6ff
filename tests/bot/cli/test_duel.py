import json

import pytest
import typer
from typer.testing import CliRunner

from bot.app.shell import refusing
from bot.cli.duel import duel

app = typer.Typer()
app.command()(refusing(duel))


def run(mine, theirs, rounds_left, *more):
    line = ["--mine", mine, "--theirs", theirs, "--rounds-left", rounds_left, *more]
    return CliRunner().invoke(app, list(map(str, line)), catch_exceptions=False)


def test_each_bet_that_the_stack_allows_has_a_chance():
    bets = json.loads(run(3.5, 4, 1, "--their-bet", 2, "--json").stdout)["bets"]
    assert list(bets) == ["1", "2", "3"]
    assert all(0 < chance < 1 for chance in bets.values())


def test_the_best_bet_is_marked():
    lines = run(26, 20, 1).stdout.splitlines()
    assert [line.split()[0] for line in lines if "best" in line] == ["5"]


@pytest.mark.parametrize(
    ("position", "words"),
    [
        ((20, 20, 0), "1 to 5"),
        ((20, 20, 6), "1 to 5"),
        ((0.5, 20, 1), "--mine must be 1 or more"),
        ((20, 20.25, 1), "--theirs must be whole or half"),
        (("nan", 20, 1), "whole or half"),
        (("inf", 20, 1), "at most 160"),
        ((41, 20, 4), "at most 40"),
        ((26, 20, 5), "must be 20"),
        ((20, 20, 1, "--their-bet", 0), "1 to 10"),
        ((20, 4.5, 1, "--their-bet", 5), "1 to 4"),
    ],
)
def test_an_impossible_position_is_refused(position, words):
    result = run(*position)
    assert (result.exit_code, result.stdout) == (1, "")
    assert words in result.stderr
