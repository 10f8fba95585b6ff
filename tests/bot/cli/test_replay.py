import json

import pytest
from typer.testing import CliRunner

from bot.cli import app
from tests.support import CASES_FOLDER

NAMES = ("rounds", "side-bets", "crowd", "new-rules")
FILES = [CASES_FOLDER / f"{name}.jsonl" for name in NAMES]
CASES = [line for file in FILES for line in file.read_text("utf-8").splitlines()]
PUSH = {"id": 1, "rules": "classic", "bets": [10], "cards": "Th 9c 8d 9s", "moves": ["stand"]}


def replay(text):
    result = CliRunner().invoke(app, ["replay", "-"], input=text, catch_exceptions=False)
    return result.exit_code, [json.loads(line) for line in result.stdout.splitlines()]


@pytest.mark.parametrize("line", CASES, ids=lambda line: json.loads(line)["id"])
def test_worked_round(line):
    case = json.loads(line)
    status, [result] = replay(line)
    if case["expect"].get("error"):
        assert (status, set(result)) == (1, {"id", "error"})
    else:
        assert (status, result) == (0, {"id": case["id"]} | case["expect"])


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"cards": "Th 9c 8d"}, "more than the 3 cards"),
        ({"cards": "Th 9c 8d Zs"}, "'Zs' is not a card"),
        ({"moves": [""]}, "needs another move"),
        ({"moves": ["stand hit"]}, "ended before box 1 could hit"),
        ({"moves": ["fold"]}, "not a move"),
        ({"moves": [1]}, "one string for each"),
        ({"bets": [10.5]}, "whole chips"),
        ({"bets": [True]}, "not an amount"),
        ({"bets": ["NaN"]}, "not an amount"),
        ({"bets": ["1e999999999"]}, "not an amount"),
        ({"bets": 10}, "as a list"),
        ({"mode": "mob"}, "seats or crowd"),
        ({"mode": 1}, "as a string"),
        ({"mode": "crowd", "bets": [1] * 1001}, "1 to 1,000 players"),
        ({"rules": "macau"}, "There are: classic, crockfords, vegas"),
        ({"options": {"decks": 9}}, "from 1 to 8"),
        ({"options": {"jokers": 2}}, "no option called"),
    ],
)
def test_a_bad_script_names_its_cause(change, cause):
    _, [result] = replay(json.dumps(PUSH | change))
    assert cause in result["error"]


def test_other_lines_still_run_after_a_bad_one():
    status, results = replay("\n".join(["{oops", "", "[" * 50_000, "3", json.dumps(PUSH)]))
    assert status == 1
    assert ["error" in result for result in results] == [True, True, True, False]


def test_rounds_saved_as_utf_16_are_replayed():
    file = CASES_FOLDER / "files" / "rounds-utf16.jsonl"
    result = CliRunner().invoke(app, ["replay", str(file)])
    assert (result.exit_code, len(result.stdout.splitlines())) == (0, 4)
