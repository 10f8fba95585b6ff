from dataclasses import replace

import pytest

from bot.casino.books import rules_of
from bot.engine import CHIP, Move
from bot.tables import Seat, Stack, Table, betting, codec, dealing
from bot.tables.modes import CROWD, SEATS, SOLO


@pytest.mark.parametrize("mode", [SOLO, SEATS, CROWD])
def test_every_field_of_a_table_is_stored(mode):
    seat = Seat(
        acted=3,
        box=2,
        last_bets=((2, 500),),
        ready=True,
        away=True,
        hinted=True,
        laid=(2, 2),
        tapped=9,
        is_regular=True,
        held_by=6,
        chosen={2: Move.HIT},
        state=["out"],
        last_side_bets={2: {"pairs": 100}},
    )
    table = Table(
        mode=mode,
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
        private=True,
        settled_at=1.5,
        language="de",
        state={"played": 2},
    )
    assert codec.decode(codec.encode(table)) == table


async def test_a_stored_round_comes_back_with_its_side_bets_and_moves(room):
    await room.do("Ann", betting.add, CHIP, None, {"pairs": CHIP})
    await room.deal("8h 5h Ad 8c 6c 7s 2d")
    await room.do("Ann", dealing.play, Move.INSURE, 3 * CHIP)
    table, again = room.table, codec.decode(codec.encode(room.table))
    assert (again.round.boxes, again.round.waiting) == (table.round.boxes, table.round.waiting)
    assert replace(again, round=table.round, deal=table.deal) == table


async def test_the_first_round_of_a_lasting_shoe_is_stored_as_such(room):
    await room.set(lasting_shoe=True)
    await room.deal("8h 5h 9d 8c 6c 7s")
    assert codec.decode(codec.encode(room.table)).deal.lasting


async def test_a_stored_round_keeps_the_rules_it_was_dealt_under(room):
    await room.set(options={"blackjack_pays": "6:5"})
    hand = await room.deal_solo("Ah 9d Kc 7s")
    table = replace(hand._table, rules=rules_of("crockfords"))
    assert codec.decode(codec.encode(table)).round.boxes[1].net == 120 * CHIP


async def test_a_round_with_no_hole_card_is_finished_after_a_restart(room):  # rule 33
    await room.set(book="london")
    await room.deal("8h Ah Ad 8c Kc Ts 9s Kh")
    await room.move("Ann", "insure")
    await room.move("Ben", "decline")
    await room.move("Ann", "split")
    await room.restart()
    await room.move("Ann", "stand")
    await room.move("Ann", "stand")
    assert [await room.chips(name) for name in ("Ann", "Ben")] == [(900, 0), (1000, 0)]
