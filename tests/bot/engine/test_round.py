import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.casino.books import rules_of
from bot.engine import BOXES, CHIP, Bet, Move, Outcome, Phase, Refusal, Round, Shoe, total
from bot.engine.hands import is_blackjack
from bot.engine.rules import OPTIONS
from bot.engine.side_bets import SIDE_BETS

LIMITS = ("min_bet", "max_bet")
CONTESTED = (Outcome.BLACKJACK, Outcome.WIN, Outcome.PUSH, Outcome.LOSE)

any_rules = st.fixed_dictionaries(
    {name: st.sampled_from(values) for name, values in OPTIONS.items() if name not in LIMITS}
).map(lambda options: rules_of("classic", options))

# Plenty of aces and pairs, so that offers and resplits come up often.
rich_shoes = st.randoms(use_true_random=True).map(
    lambda random: random.choices(["Ah", "As", "8c", "8d", "Td", "Ks", "2c", "5h"], k=600)
)
fair_shoes = st.binary(min_size=4, max_size=4).map(lambda secret: Shoe(secret, "1", decks=1))


def state(round):
    return round.phase, round.turn, dict(round.boxes), round.plays, round.position, round.waiting


def any_side_bets(random, bet):
    names = random.sample(list(SIDE_BETS), random.randint(0, len(SIDE_BETS)))
    return {name: random.randint(1, bet.amount // CHIP) * CHIP for name in names}


def check_side_bets_were_decided_by_the_deal(round, shoe, side_bets):  # rules 23 to 25
    count = len(round.boxes)
    for place, (number, box) in enumerate(round.boxes.items()):
        assert box.side_stakes == side_bets.get(number, {})
        for wager in box.side_bets:
            prize = SIDE_BETS[wager.name].prize(shoe[place], shoe[count + 1 + place], shoe[count])
            assert wager.net == wager.stake * (prize.pays if prize else -1)


def check_the_dealers_second_card(round):  # rules 31 to 33
    boxes = round.boxes.values()
    hands = [(box, hand) for box in boxes for hand in box.hands]
    contested = [(box, hand) for box, hand in hands if hand.outcome in CONTESTED]
    waits = any(not box.has_blackjack for box, _ in contested)
    is_due = waits or any(box.insurance for box in boxes)
    is_due |= round.dealer[0][0] in "ATJQK" and bool(contested)
    assert (len(round.dealer) > 1) == (is_due or round.rules.has_hole_card)
    assert waits or len(round.dealer) <= 2
    has_it = is_blackjack(round.dealer)
    assert all(box.insurance_net == box.insurance * (2 if has_it else -1) for box in boxes)
    if has_it:
        assert all(hand.net == (0 if box.has_blackjack else -hand.stake) for box, hand in contested)


def check_doubles_and_split_aces(round):  # rules 13 and 14
    rules = round.rules
    for box in round.boxes.values():
        for hand in box.hands:
            if hand.stake > box.bet and rules.double_on != "any":
                points, soft = total(hand.cards[:2])
                assert not soft
                assert points in {"9-11": (9, 10, 11), "10-11": (10, 11)}[rules.double_on]
            if box.is_split and hand.cards[0][0] == "A" and rules.split_aces != "free":
                assert len(hand.cards) == 2
                assert len(box.hands) == 2 or rules.split_aces == "resplit"


@settings(max_examples=250, derandomize=True, deadline=None, database=None)
@given(any_rules, rich_shoes | fair_shoes, st.sets(st.sampled_from(BOXES), min_size=1), st.data())
def test_random_rounds_end_take_every_offered_move_and_refuse_the_rest(rules, shoe, boxes, data):
    random = data.draw(st.randoms(use_true_random=True))
    bets = {
        box: Bet(seat // rules.boxes_per_player, random.randint(1, 99) * CHIP)
        for seat, box in enumerate(boxes)
    }
    side_bets = {box: any_side_bets(random, bet) for box, bet in bets.items() if rules.side_bets}
    round = Round(rules, bets, shoe, side_bets=side_bets)
    for _ in range(600):
        if round.phase is Phase.SETTLED:
            break
        assert len(round.dealer) == 1
        before, funds = state(round), random.choice([None, None, 0, 70, 5000])
        offered = [(n, m) for n in round.waiting.values() for m in round.decision(n, funds).moves]
        for box in BOXES:
            for move in Move:
                if (box, move) in offered:
                    round.copy().play(box, move, funds=funds)
                else:
                    with pytest.raises(Refusal):
                        round.play(box, move, funds=funds)
        assert state(round) == before
        round.play(*random.choice(offered), funds=funds)

    assert round.phase is Phase.SETTLED
    hands = [hand for box in round.boxes.values() for hand in box.hands]
    assert all(hand.outcome for hand in hands)
    on_the_table = [*round.dealer, *(card for hand in hands for card in hand.cards)]
    assert sorted(on_the_table) == sorted(shoe[n] for n in range(round.position))
    wagers = [wager for box in round.boxes.values() for wager in box.wagers]
    assert all(0 <= wager.stake + wager.net <= wager.most for wager in wagers)
    check_side_bets_were_decided_by_the_deal(round, shoe, side_bets)
    check_the_dealers_second_card(round)
    check_doubles_and_split_aces(round)
    again, plain = Round(rules, bets, shoe, side_bets=side_bets), Round(rules, bets, shoe)
    for play in round.plays:
        again.play(*play)
        plain.play(*play)
    assert state(again) == state(round)
    for number, box in round.boxes.items():
        without = plain.boxes[number]
        assert box._replace(side_bets=()) == without
        assert box.stake == without.stake + sum(box.side_stakes.values())
        assert box.net == without.net + sum(wager.net for wager in box.side_bets)


def test_players_answer_together_and_each_from_their_highest_box():  # rule 9
    rules = rules_of("crockfords", {"insurance": "any"})
    bets = {1: Bet(7, 1000), 2: Bet(8, 1000), 3: Bet(7, 1000)}
    round = Round(rules, bets, ["2c", "3c", "4c", "Ah", "5c", "6c", "7c", "8c"])
    assert round.waiting == {7: 3, 8: 2}
    round.play(3, Move.DECLINE)
    assert round.waiting == {7: 1, 8: 2}


def test_insurance_defaults_to_what_the_player_can_afford():  # rule 6
    round = Round(rules_of("classic"), {1: Bet(7, 1000)}, ["Tc", "Ah", "9c", "8c"])
    round.play(1, Move.INSURE, funds=340)
    assert round.boxes[1].insurance == 300


def test_a_blackjack_is_settled_while_others_still_play():  # rule 20
    bets = {1: Bet(7, 1000), 2: Bet(8, 1000)}
    round = Round(rules_of("classic"), bets, ["Ah", "5c", "9c", "Kd", "6c", "8c"])
    assert (round.phase, round.boxes[1].hands[0].outcome) == (Phase.PLAY, Outcome.BLACKJACK)


def test_with_no_hole_card_a_blackjack_waits_and_has_no_move_to_pick():  # rule 33
    bets = {1: Bet(7, 1000), 2: Bet(8, 1000)}
    round = Round(rules_of("london"), bets, ["5c", "Ah", "Tc", "6c", "Kd"])
    assert (round.boxes[2].hands[0].outcome, round.to_come(8)) == (None, {})


def test_aces_that_cannot_be_split_again_stand_by_themselves():  # rule 14
    rules = rules_of("vegas", {"max_hands": 2})
    round = Round(rules, {1: Bet(7, 1000)}, ["Ah", "9c", "Ad", "9s", "As", "Ac"])
    round.play(1, Move.SPLIT)
    assert round.boxes[1].net == -2000


def test_a_player_takes_no_more_boxes_than_the_book_allows():  # rule 3
    with pytest.raises(Refusal, match="may take one box"):
        Round(rules_of("classic"), {1: Bet(7, 100), 2: Bet(7, 100)}, [])


@pytest.mark.parametrize(
    ("cards", "move", "outcome"),
    [("Th 9c 2d 9s Td", Move.HIT, Outcome.BUST), ("Th 6c 2d Ts 6d", Move.STAND, Outcome.WIN)],
    ids=["player", "dealer"],
)
def test_22_is_bust(cards, move, outcome):  # rule 18
    round = Round(rules_of("classic"), {1: Bet(7, 1000)}, cards.split())
    round.play(1, move)
    assert round.boxes[1].hands[0].outcome is outcome


@pytest.mark.parametrize(
    ("cards", "move"), [("Ah 9c Ad 9s Td Kd", Move.SPLIT), ("5h 9c 6d 9s Td", Move.HIT)]
)
def test_21_after_a_split_or_a_hit_is_no_blackjack(cards, move):  # rule 2
    round = Round(rules_of("classic"), {1: Bet(7, 1000)}, cards.split())
    round.play(1, move)
    assert not round.boxes[1].has_blackjack
    assert round.boxes[1].net == round.boxes[1].stake
