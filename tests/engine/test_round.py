import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.casino.books import rules_of
from bot.engine import BOXES, CHIP, Bet, Move, Outcome, Phase, Refusal, Round, Shoe
from bot.engine.rules import OPTIONS

any_rules = st.fixed_dictionaries(
    {name: st.sampled_from(values) for name, values in OPTIONS.items() if "_bet" not in name}
).map(lambda options: rules_of("classic", options))

# Plenty of aces and pairs, so that offers and resplits come up often.
rich_shoes = st.randoms(use_true_random=True).map(
    lambda random: random.choices(["Ah", "As", "8c", "8d", "Td", "Ks", "2c", "5h"], k=600)
)
fair_shoes = st.binary(min_size=4, max_size=4).map(lambda secret: Shoe(secret, "1", decks=1))


def state(round):
    return round.phase, round.turn, dict(round.boxes), round.plays, round.position, round.waiting


@settings(max_examples=250, derandomize=True, deadline=None, database=None)
@given(any_rules, rich_shoes | fair_shoes, st.sets(st.sampled_from(BOXES), min_size=1), st.data())
def test_random_rounds_end_take_every_offered_move_and_refuse_the_rest(rules, shoe, boxes, data):
    random = data.draw(st.randoms(use_true_random=True))
    bets = {
        box: Bet(seat // rules.boxes_per_player, random.randint(1, 99) * CHIP)
        for seat, box in enumerate(boxes)
    }
    round = Round(rules, bets, shoe)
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
    assert all(-box.stake <= box.net <= 2 * box.stake for box in round.boxes.values())
    again = Round(rules, bets, shoe)
    for play in round.plays:
        again.play(*play)
    assert state(again) == state(round)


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


def test_a_player_takes_no_more_boxes_than_the_book_allows():  # rule 3
    with pytest.raises(Refusal, match="may take one box"):
        Round(rules_of("classic"), {1: Bet(7, 100), 2: Bet(7, 100)}, [])
