import pytest

from bot.casino.books import rules_of
from bot.engine.chart import CARDS
from bot.odds import house_edge, move_values
from bot.odds.edge import deals, essentials
from tests.bot.odds.cases import name_of, read_cases, rules_in

OLDER, NEWER = read_cases("house-edge.csv"), read_cases("new-rules-edge.csv")
# Each edge takes half a second, and the last three cover all of the newer options.
USUAL = OLDER[::4] + NEWER[-3:]
CASES = [
    pytest.param(case, id=name_of(case), marks=() if case in USUAL else pytest.mark.soak)
    for case in OLDER + NEWER
]


@pytest.mark.parametrize("case", CASES)
def test_the_edge_matches_the_reference_to_its_last_digit(case):
    expected = float(case["house_edge_percent"])
    assert 100 * house_edge(rules_in(case)) == pytest.approx(expected, abs=1e-4)


def test_the_chances_of_all_deals_add_up_to_one():
    rules = rules_of("classic", {"decks": 1})
    assert sum(chance for up in CARDS for chance, _ in deals(rules, up)) == pytest.approx(1)


def test_the_options_that_the_cache_ignores_do_not_move_the_edge():
    # One deck is where insurance and splitting tens come closest to paying.
    rules = rules_of("classic", {"decks": 1, "min_bet": 5, "boxes_per_player": 2})
    gain = sum(p * max(move_values(deal).values()) for up in CARDS for p, deal in deals(rules, up))
    assert essentials(rules) == essentials(rules_of("classic", {"decks": 1, "split": "rank"}))
    assert house_edge(rules) == pytest.approx(-gain, abs=1e-12)
