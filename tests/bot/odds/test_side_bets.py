from collections import Counter
from itertools import permutations

import pytest

from bot.engine import DECK, Refusal
from bot.engine.side_bets import SIDE_BETS
from bot.odds import side_bet_chances, side_bet_edge


@pytest.mark.parametrize(
    ("name", "percents"),
    [("pairs", [10.1449, 6.1093, 4.0964]), ("21+3", [6.3902, 4.6210, 3.7039])],
)
def test_the_edges_at_four_six_and_eight_decks(name, percents):  # rule 26
    edges = [100 * side_bet_edge(name, decks) for decks in (4, 6, 8)]
    assert edges == pytest.approx(percents, abs=5e-5)


@pytest.mark.parametrize("bet", SIDE_BETS.values(), ids=SIDE_BETS)
def test_one_deck_never_deals_a_card_twice(bet):
    won = Counter(bet.judge(*deal) for deal in permutations(DECK, 3))
    assert side_bet_chances(bet.name, 1) == {key: won[key] / won.total() for key in bet.prizes}


def test_an_unknown_bet_or_shoe_is_refused():
    with pytest.raises(Refusal, match="There are: pairs"):
        side_bet_edge("lucky", 6)
    with pytest.raises(Refusal, match="1 to 8 decks"):
        side_bet_edge("pairs", 0)
