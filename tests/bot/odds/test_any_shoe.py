import pytest

from bot.casino.books import rules_of
from bot.engine import CHIP, Decision, Move, Refusal
from bot.engine.cards import POINTS
from bot.engine.chart import CARDS
from bot.odds import chart, house_edge, insurance_value, move_values
from bot.odds.stock import cache_by_shoe, stock_after
from tests.bot.odds.brute_force import BruteForce
from tests.bot.odds.cases import decision, name_of, read_cases, rules_in

ONE_DECK = rules_of("classic", {"decks": 1})


def all_but(cards):
    return {card: (16 if card == "T" else 4) - cards.count(card) for card in CARDS}


def points(cards):
    return tuple(sorted(POINTS[card] for card in cards))


@pytest.mark.parametrize("case", read_cases("seen-cards.csv"), ids=name_of)
def test_values_match_the_reference(case):
    asked = Decision(rules_in(case), tuple(case["hand"].split()), case["up"], CHIP)
    values = move_values(asked, case["seen"].split())
    for move in (Move.STAND, Move.HIT, Move.DOUBLE):
        assert values[move] == pytest.approx(float(case[move]), abs=1e-6)


@pytest.mark.parametrize("peeks", [True, False])
@pytest.mark.parametrize(("hand", "up"), [("T6", "T"), ("65", "A"), ("A7", "T")])
def test_values_match_a_brute_force_when_ranks_have_run_out(hand, up, peeks):
    gone = "22223333449T"
    slow = BruteForce(1, False, POINTS[up], points(gone), peeks)
    values = move_values(decision(hand, up, "classic" if peeks else "london", decks=1), gone)
    for move in (Move.STAND, Move.HIT, Move.DOUBLE):
        assert values[move] == pytest.approx(getattr(slow, move)(points(hand)), abs=1e-12)


def test_with_no_hole_card_both_split_hands_are_lost_to_a_blackjack():
    slow = BruteForce(1, False, 10, peeks=False).split_and_stand(1)
    values = move_values(decision("AA", "T", "london", decks=1))
    assert values[Move.SPLIT] == pytest.approx(slow, abs=1e-12)


def test_with_no_hole_card_the_chart_risks_no_more_against_a_ten_or_an_ace():
    london = chart(rules_of("london", {"surrender": "early"}))
    moves = {row.label: [cell.move for cell in row.cells[-2:]] for rows in london for row in rows}
    assert moves["11"] == [Move.HIT, Move.HIT]
    assert moves["AA"] == [Move.SPLIT, Move.HIT]
    assert moves["88"] == moves["14"] == [Move.SURRENDER, Move.SURRENDER]


def test_insurance_pays_once_over_a_third_of_the_shoe_is_tens():
    offer = decision("98", "A", decks=1, is_offer=True)
    assert insurance_value(offer, "2") == pytest.approx(0)
    assert insurance_value(offer) < 0 < insurance_value(offer, "23")


def test_a_fraction_of_a_card_has_that_fraction_of_its_effect():
    none, half, one = (move_values(decision("T6", "T"), {"5": n})[Move.HIT] for n in (0, 0.5, 1))
    assert half == pytest.approx((none + one) / 2, abs=1e-5)
    assert one < half < none


def test_a_shoe_of_tens_pushes_every_round():
    assert house_edge(ONE_DECK, all_but("T" * 8)) == pytest.approx(0)


@pytest.mark.parametrize("left", ["", "88A", "88AT", "88ATTT", "8888A2", "88AAAA22"])
def test_a_shoe_that_runs_out_gives_values_within_the_stakes(left):
    values = move_values(decision("88", "A", decks=1), all_but(left))
    for move, value in values.items():
        assert abs(value) <= {Move.DOUBLE: 2, Move.SPLIT: 4}.get(move, 1) + 1e-9


def test_more_cards_than_the_shoe_holds_are_refused():
    with pytest.raises(Refusal, match="one shoe"):
        house_edge(ONE_DECK, "55555")


def test_dealt_shoes_push_out_only_each_other():
    worked_out = []
    ask = cache_by_shoe(fresh=1, dealt=2)(worked_out.append)
    fresh, *dealt = (stock_after(1, seen) for seen in ("", "2", "3", "4"))
    for stock in (fresh, *dealt, fresh, dealt[2], dealt[0]):
        ask(stock)
    assert worked_out == [fresh, *dealt, dealt[0]]
