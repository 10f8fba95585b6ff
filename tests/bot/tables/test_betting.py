import asyncio
from fractions import Fraction

import pytest

from bot.engine import CHIP, Refusal
from bot.tables import Stage, betting
from tests.support.venue import SHARED, SOLO


async def test_undo_clear_and_leave_each_return_their_own_chips(room):
    await room.set(options={"boxes_per_player": 3})
    for chips, box in ((100, 1), (20, 2), (30, 3), (4, 3), (5, 1)):
        await room.bet("Ann", chips, box)
    await room.do("Ann", betting.undo)
    assert await room.chips("Ann") == (846, 154)
    await room.do("Ann", betting.choose, 3)
    await room.do("Ann", betting.clear)
    assert await room.chips("Ann") == (880, 120)
    await room.do("Ann", betting.leave)
    assert await room.chips("Ann") == (1000, 0)
    assert room.table.stage is Stage.IDLE


async def test_a_refused_bet_changes_nothing(room):
    await room.set(options={"min_bet": 10, "max_bet": 2000})
    await room.bet("Ben", 10, 1)
    version = room.table.version
    for chips, box, cause in ((9, 2, "minimum"), (1001, 2, "1,000"), (10, 1, "Box 1 is taken")):
        with pytest.raises(Refusal, match=cause):
            await room.bet("Ann", chips, box)
    assert (room.table.version, await room.chips("Ann")) == (version, (1000, 0))


async def test_the_limit_counts_the_chips_that_are_on_the_box_already(room):
    await room.set(options={"max_bet": 100})
    await room.bet("Ann", 60)
    with pytest.raises(Refusal, match="room for 40"):
        await room.bet("Ann", 41)
    await room.bet("Ann", 40)
    assert await room.chips("Ann") == (900, 100)


async def test_a_seventh_player_finds_the_table_full(room):
    assert sorted([await room.bet(name, 10) for name in "ABCDEF"]) == [1, 2, 3, 4, 5, 6]
    with pytest.raises(Refusal, match="full"):
        await room.bet("G", 10)


async def test_no_chip_comes_or_goes_once_the_cards_are_out(room):
    await room.deal(SHARED)
    await room.bet("Cy", 10)
    await room.do("Ann", betting.repeat)
    await room.do("Ann", betting.set_side_bets, {"pairs": CHIP})
    assert await room.chips("Cy") == (1000, 0)
    for action in (betting.undo, betting.leave):
        assert await room.chips("Ann") == (900, 100)
        await room.do("Ann", action)
    assert await room.chips("Ann") == (900, 100)


async def test_changing_a_bet_takes_back_the_press_of_deal(room):
    room.stack(SHARED)
    await room.bet("Ann", 10)
    await room.bet("Ben", 10)
    await room.do("Ann", betting.ready)
    await room.bet("Ann", 10)
    await room.do("Ben", betting.ready)
    assert room.table.stage is Stage.BETTING
    await room.do("Ann", betting.ready)
    assert room.table.stage is Stage.PLAY


@pytest.mark.parametrize(("times", "bet"), [(1, 25), (Fraction(1, 2), 12), (2, 40)])
async def test_a_repeat_is_whole_chips_within_the_limits(room, times, bet):
    await room.set(options={"max_bet": 40})
    hand = await room.deal_solo(SOLO, 25)
    await room.move("Ann", "stand", at=hand)
    await asyncio.sleep(1)
    room.stack(SOLO)
    await room.do("Ann", betting.repeat, Fraction(times), at=hand)
    assert await room.chips("Ann") == (975 - bet, bet)


async def test_a_solo_repeat_is_dealt_at_once_and_never_below_the_minimum(room):
    await room.set(options={"min_bet": 10})
    hand = await room.deal_solo("Ah 9d Kc 7s", 10)
    room.stack(SOLO)
    await room.do("Ann", betting.repeat, Fraction(1, 2), at=hand)
    assert hand.table.in_play.boxes[1].bet == 10 * CHIP
