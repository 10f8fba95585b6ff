import asyncio

import pytest

from bot.engine import Move
from bot.tables import Old, dealing, taps
from bot.tables.taps import Seen
from tests.chat.casino import SOLO


def press(draft, player, move, seen):
    taps.check_move(draft, player, Move(move), seen)
    dealing.play(draft, player, Move(move))


async def test_an_old_solo_button_does_nothing_and_says_so_unless_it_was_a_double_tap(room):
    hand = await room.deal_solo(SOLO)
    seen = Seen(hand.table.version)
    await room.do("Ann", press, "hit", seen, at=hand)
    with pytest.raises(Old, match=r"^$"):
        await room.do("Ann", press, "hit", seen, at=hand)
    with pytest.raises(Old, match="moved on"):
        await room.do("Ann", press, "stand", seen, at=hand)
    assert len(hand.table.round.plays) == 1
    await room.do("Ann", press, "hit", Seen(hand.table.version), at=hand)
    assert len(hand.table.round.plays) == 2


async def test_at_a_table_a_second_hit_must_be_seen_and_unhurried(room):
    await room.deal("2h 5h 6d 3c 6c Ts 2d 2s")
    dealt = room.table.version
    await room.do("Ann", press, "hit", Seen(dealt, 0))
    for wait, shown in ((0.4, 1), (1, 0)):
        await asyncio.sleep(wait)
        with pytest.raises(Old):
            await room.do("Ann", press, "hit", Seen(dealt, shown))
    await room.do("Ann", press, "hit", Seen(dealt, 1))
    assert len(room.table.round.plays) == 2


async def test_a_button_from_before_the_deal_makes_no_move(room):
    await room.deal("2h 5h 6d 3c 6c Ts")
    with pytest.raises(Old, match="moved on"):
        await room.do("Ann", press, "hit", Seen(room.table.version - 1, 0))


async def test_again_is_not_pressed_twice_by_a_double_tap_on_a_blackjack(room):
    hand = await room.deal_solo("Ah 9d Kc 7s")
    await room.do("Ann", taps.note_tap, at=hand)
    with pytest.raises(Old):
        await room.do("Ann", taps.check_solo_bet, at=hand)
    await asyncio.sleep(1)
    await room.do("Ann", taps.check_solo_bet, at=hand)


async def test_one_players_move_does_not_outdate_anothers_button(room):
    await room.deal("Th 5h Ad Tc 6c 7s")
    seen = Seen(room.table.version, 0)
    for name in ("Ann", "Ben"):
        await room.do(name, press, "decline", seen)
    assert room.table.round.turn == (1, 0)
