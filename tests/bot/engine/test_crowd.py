"""Rules 27 to 33, over seeded random rounds."""

from random import Random

import pytest

from bot.casino.books import BOOKS, rules_of
from bot.engine import CHIP, DECK, Bet, CrowdRound, Phase, Round

RULES = [
    *map(rules_of, BOOKS),
    *(rules_of(book, {"surrender": "early"}) for book in ("classic", "london")),
]
SPLITTABLE = [card for card in DECK if card[0] in "A388T"]


@pytest.fixture
def deals():
    """Rules, bets and a shoe. Half of the shoes are rich in pairs and aces."""
    random = Random(27)
    bets = {box: Bet(box, 2 * box * CHIP) for box in range(1, 13)}
    return [
        (random.choice(RULES), bets, random.choices(random.choice([DECK, SPLITTABLE]), k=200))
        for _ in range(120)
    ]


def choices(round, box):
    return tuple(play.move for play in round.plays if play.box == box)


def play_out(round, order=None):
    """Yields after each move. A box's choices do not depend on the order of choosing."""
    randoms = {box: Random(f"{box} {round.boxes[box]}") for box in round.boxes}
    while round.phase is not Phase.SETTLED:
        boxes = sorted(round.waiting.values())
        for box in order.sample(boxes, len(boxes)) if order else boxes:
            round.play(box, randoms[box].choice(round.decision(box).moves))
            yield box


def result(round, order=None):
    for _ in play_out(round, order):
        pass
    return round.boxes, round.dealer, round.position


def test_everyone_is_dealt_the_first_and_third_cards(deals):  # rule 27
    for rules, bets, shoe in deals:
        round = CrowdRound(rules, bets, shoe)
        assert {box.hands[0].cards for box in round.boxes.values()} == {(shoe[0], shoe[2])}
        dealt = (shoe[1], shoe[3]) if rules.has_hole_card else (shoe[1],)
        assert result(round)[1][: len(dealt)] == dealt


def test_nothing_of_an_open_step_is_shown(deals):  # rule 28
    for deal in deals:
        round = CrowdRound(*deal)
        number, shown, choices_shown = round.step.number, dict(round.boxes), round.last_choices
        undecided = set(round.waiting)
        for box in play_out(round, Random(28)):
            undecided.remove(box)
            if not undecided:
                number, shown, undecided = number + 1, dict(round.boxes), set(round.waiting)
                choices_shown = round.last_choices
            assert (round.step.number, round.step.boxes) == (number, shown)
            assert (round.last_choices, set(round.waiting)) == (choices_shown, undecided)
            assert len(round.dealer) == 1 or round.phase is Phase.SETTLED


def test_the_order_of_choosing_changes_nothing(deals):  # rule 29
    for deal in deals:
        assert result(CrowdRound(*deal), Random(29)) == result(CrowdRound(*deal))


def test_those_who_choose_alike_hold_the_same_cards(deals):  # rule 29
    splits = 0
    for deal in deals:
        round, held = CrowdRound(*deal), {}
        for number, box in result(round, Random(29))[0].items():
            hands = [(hand.cards, hand.outcome) for hand in box.hands]
            assert held.setdefault(choices(round, number), hands) == hands
            splits += box.is_split
    assert splits > 20


def test_the_dealer_draws_only_cards_that_nobody_took(deals):  # rules 29 and 30
    for rules, bets, shoe in deals:
        numbered = [f"{card}{place}" for place, card in enumerate(shoe)]
        boxes, dealer, position = result(CrowdRound(rules, bets, numbered))
        held = {card for box in boxes.values() for hand in box.hands for card in hand.cards}
        assert sorted([*held, *dealer]) == sorted(numbered[:position])


def test_a_crowd_of_one_is_an_ordinary_round(deals):
    for rules, bets, shoe in deals:
        alone = {1: bets[1]}
        assert result(CrowdRound(rules, alone, shoe)) == result(Round(rules, alone, shoe))
