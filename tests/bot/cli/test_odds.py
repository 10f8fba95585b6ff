import json
import shlex

import pytest
import typer
from typer.testing import CliRunner

from bot.app.shell import refusing
from bot.casino.books import rules_of
from bot.cli import game
from bot.cli.simulation import play_rounds
from bot.engine import DECK
from tests.bot.odds.cases import read_cases

app = typer.Typer()
for command in (game.odds, game.simulate):
    app.command()(refusing(command))


def run(line):
    return CliRunner().invoke(app, shlex.split(line), catch_exceptions=False)


def answer(line):
    return json.loads(run(f"{line} --json").stdout)


def test_the_edge_is_printed_in_percent():
    printed = answer("odds --rules crockfords --option decks=6 --option blackjack_pays=6:5")
    assert printed == pytest.approx({"house_edge_percent": 1.5322}, abs=1e-4)


def test_the_edge_reads_as_text_and_the_book_defaults_to_classic():
    assert run("odds").stdout == "House edge: 0.3303%\n"
    assert "-0.2241% (players have the advantage)" in run("odds --option surrender=early").stdout


def test_a_hand_gets_a_key_for_each_legal_move():
    printed = answer("odds --hand '4 3 2' --up 2")
    assert printed == pytest.approx({"stand": -0.291946, "hit": 0.075975}, abs=1e-6)


def test_seen_cards_change_the_edge_and_the_values():
    case = read_cases("seen-cards.csv")[0]
    line = f"odds --option {case['options']} --seen '{case['seen']}'"
    edge = answer(line)["house_edge_percent"]
    assert edge == pytest.approx(float(case["house_edge_percent"]), abs=1e-4)
    values = answer(f"{line} --hand '{case['hand']}' --up {case['up']}")
    assert values["hit"] == pytest.approx(float(case["hit"]), abs=1e-6)


def test_moves_read_as_text_with_the_best_first():
    assert run("odds --hand '8 8' --up T").stdout.splitlines()[:3] == [
        "Hard 16 against T, per chip bet:",
        "  split     -0.474894  best",
        "  surrender -0.500000",
    ]


@pytest.mark.parametrize(("hand", "up"), [("10,6", "k"), ("qH, 6s", "10d"), (" 6 j ", "t")])
def test_cards_may_be_typed_in_several_ways(hand, up):
    assert answer(f"odds --hand '{hand}' --up {up}") == answer("odds --hand 'T 6' --up T")


def test_pictures_keep_their_rank_where_that_decides_a_split():
    assert "split" in answer("odds --rules crockfords --hand 'K K' --up 6")
    assert "split" not in answer("odds --rules crockfords --hand 'K Q' --up 6")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("odds --rules moon", "crockfords"),
        ("odds --option decks", "NAME=VALUE"),
        ("odds --option decks=9", "from 1 to 8"),
        ("odds --hand 'T 6'", "go together"),
        ("odds --up T", "go together"),
        ("odds --hand T --up T", "at least two cards"),
        ("odds --hand '' --up T", "at least two cards"),
        ("odds --hand 'T 6' --up 'T 5'", "shows one card"),
        ("odds --hand 'T 1' --up T", "'1' is not a card"),
        ("odds --hand T6 --up T", "spaces between cards"),
        ("odds --hand 'T 6 9' --up T", "25 is bust"),
        ("odds --hand 'A K' --up T", "21 stands by itself"),
        ("odds --hand '2 2 2 2' --up 2 --option decks=1", "2 5 times"),
        ("odds --hand '8h 8h' --up 2 --option decks=1", "8h 2 times"),
        (f"odds --hand '{'A ' * 101}' --up 2", "200 characters"),
        ("odds --seen '5 X'", "'X' is not a card"),
        ("odds --seen 'K K K K K' --option decks=1", "K 5 times"),
        ("odds --seen '5 5 5' --hand '5 6' --up 5 --option decks=1", "5 5 times"),
        (f"odds --seen '{'T ' * 16} Q' --option decks=1", "ten-value card 17 times"),
        (f"odds --seen '{' '.join(DECK[3:])}' --option decks=1", "leaves 3 card"),
        (f"odds --seen '{'A ' * 2001}'", "4,000 characters"),
        ("odds --seen 5 --side-bet pairs", "Leave out --seen"),
        ("simulate --rounds 1", "from 2 to"),
        ("simulate --rounds 100000001", "from 2 to"),
        ("simulate --option jokers=2", "no option called"),
    ],
)
def test_bad_input_is_refused_with_its_cause(line, cause):
    result = run(line)
    assert (result.exit_code, result.stdout) == (1, "")
    assert cause in result.stderr


def test_simulate_prints_its_estimate_beside_the_exact_edge():
    printed = answer("simulate --option surrender=none --rounds 100 --seed 3")
    tally = play_rounds(rules_of("classic", {"surrender": "none"}), 3, range(100))
    assert printed == {
        "rounds": 100,
        "house_edge_percent": pytest.approx(-tally.net / 100),
        "standard_error_percent": pytest.approx(11.5, abs=2),
        "exact_house_edge_percent": pytest.approx(0.4029, abs=1e-4),
    }


def test_simulate_reads_as_text():
    estimate, exact = run("simulate --rounds 2").stdout.splitlines()
    assert estimate.startswith("House edge over 2 rounds: ")
    assert exact == "Exact house edge: 0.3303%"


def test_a_side_bet_is_priced_for_the_shoe_of_the_rules():
    printed = answer("odds --side-bet Pairs --option decks=8")
    assert printed["house_edge_percent"] == pytest.approx(4.0964, abs=5e-5)
    assert printed["pay_table"][0] == {"prize": "perfect", "pays": 25, "chance": 7 / 415}
    text = run("odds --side-bet 21+3 --rules crockfords").stdout
    assert "House edge: 6.3902%" in text
    assert "side_bets=true" in text


@pytest.mark.parametrize(
    ("flags", "way_out"), [("lucky", "pairs, 21+3"), ("pairs --up T", "Leave out --hand and --up")]
)
def test_a_side_bet_that_cannot_be_priced_is_refused(flags, way_out):
    result = run(f"odds --side-bet {flags}")
    assert result.exit_code == 1
    assert way_out in result.stderr
