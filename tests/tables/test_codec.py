from dataclasses import replace

import pytest

from bot.casino.books import rules_of
from bot.engine import CHIP, Move
from bot.tables import Seat, Stack, Table, betting, codec, dealing


@pytest.mark.parametrize("solo", [True, False])
def test_every_field_of_a_table_is_stored(solo):
    seat = Seat(
        acted=3,
        box=2,
        last_bets=((2, 500),),
        ready=True,
        away=True,
        hinted=True,
        laid=(2, 2),
        tapped=9,
        last_side_bets={2: {"pairs": 100}},
    )
    table = Table(
        solo=solo,
        rules=rules_of("crockfords"),
        version=8,
        next_secret=b"secret",
        announced=True,
        since=5,
        is_open=True,
        lasting=True,
        seats={7: seat},
        stacks={2: Stack(7, (100, 200), {"21+3": 100})},
        last_bet=11,
        bet_was_informed=True,
        shoe_is_live=True,
        parent=12,
        dealt=4,
        refunded=True,
    )
    assert codec.decode(codec.encode(table)) == table


async def test_a_stored_round_comes_back_with_its_side_bets_and_moves(room):
    await room.do("Ann", betting.add, CHIP, None, {"pairs": CHIP})
    await room.deal("8h 5h Ad 8c 6c 7s 2d")
    await room.do("Ann", dealing.play, Move.INSURE, 3 * CHIP)
    table, again = room.table, codec.decode(codec.encode(room.table))
    assert (again.round.boxes, again.round.waiting) == (table.round.boxes, table.round.waiting)
    assert replace(again, round=table.round, deal=table.deal) == table


async def test_a_stored_round_keeps_the_rules_it_was_dealt_under(room):
    await room.set(options={"blackjack_pays": "6:5"})
    hand = await room.deal_solo("Ah 9d Kc 7s")
    table = replace(hand.table, rules=rules_of("crockfords"))
    assert codec.decode(codec.encode(table)).round.boxes[1].net == 120 * CHIP
