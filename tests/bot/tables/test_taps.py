import pytest

from bot.engine import Move
from bot.tables import Outdated, dealing, taps
from bot.tables.taps import Seen
from tests.support.venue import SOLO


def press(draft, player, move, seen):
    taps.check_move(draft, player, seen)
    dealing.play(draft, player, Move(move))


async def test_an_old_solo_button_does_nothing_and_says_so(room):
    hand = await room.deal_solo(SOLO)
    seen = Seen(hand.table.version)
    await room.do("Ann", press, "hit", seen, at=hand)
    with pytest.raises(Outdated, match="moved on"):
        await room.do("Ann", press, "stand", seen, at=hand)
    await room.do("Ann", press, "hit", Seen(hand.table.version), at=hand)
    assert len(hand.table.round.plays) == 2


async def test_at_a_table_a_second_hit_needs_the_first_to_have_been_shown(room):
    await room.deal("2h 5h 6d 3c 6c Ts 2d 2s")
    dealt = room.table.version
    await room.do("Ann", press, "hit", Seen(dealt, 0))
    with pytest.raises(Outdated):
        await room.do("Ann", press, "hit", Seen(dealt, 0))
    await room.do("Ann", press, "hit", Seen(dealt, 1))
    assert len(room.table.round.plays) == 2


async def test_a_button_from_before_the_deal_makes_no_move(room):
    await room.deal("2h 5h 6d 3c 6c Ts")
    with pytest.raises(Outdated, match="moved on"):
        await room.do("Ann", press, "hit", Seen(room.table.version - 1, 0))


async def test_one_players_move_does_not_outdate_anothers_button(room):
    await room.deal("Th 5h Ad Tc 6c 7s")
    seen = Seen(room.table.version, 0)
    for name in ("Ann", "Ben"):
        await room.do(name, press, "decline", seen)
    assert room.table.round.turn == (1, 0)
