import asyncio

import pytest

from bot.engine import CHIP, Refusal
from bot.tables import Stage, betting, dealing
from bot.tables.boxes import KEPT_SECONDS


async def play_a_round(room, **boxes):
    for name, box in boxes.items():
        await room.bet(name, 10, box)
    room.stack("9h " * 14)
    await room.shared.change(dealing.deal)
    for name in boxes:
        await room.move(name, "stand")


async def test_chips_go_on_the_box_that_was_picked_or_last_bet_on(room):
    await room.set(options={"boxes_per_player": 2})
    await room.do("Ann", betting.choose, 4)
    assert [await room.bet("Ann", 1, box) for box in (None, 2, None, 4, None)] == [4, 2, 2, 4, 4]


async def test_a_newcomer_avoids_boxes_that_others_have_picked_or_sat_at(room):
    await play_a_round(room, Ann=1, Ben=5)
    await room.do("Cy", betting.choose, 2)
    assert [await room.bet(name, 10) for name in ("Di", "Ben", "Ann")] == [3, 5, 1]


async def test_a_box_past_the_books_limit_can_be_neither_picked_nor_bet_on(room):  # rule 3
    await room.bet("Ann", 10, 3)
    for action, arguments in ((betting.add, (CHIP, 2)), (betting.choose, (2,))):
        with pytest.raises(Refusal, match="Bet on box 3"):
            await room.do("Ann", action, *arguments)
    with pytest.raises(Refusal, match="Place fewer bets"):
        await room.do("Ann", betting.play_solo, [CHIP, CHIP], at=await room.solo("Ann"))


async def test_a_repeat_needs_a_last_bet_and_no_chips_down_and_finds_a_free_box(room):
    with pytest.raises(Refusal, match="no bet to repeat"):
        await room.do("Ann", betting.repeat)
    await play_a_round(room, Ann=1)
    await asyncio.sleep(KEPT_SECONDS)
    await room.bet("Ben", 10, 1)
    await room.do("Ann", betting.repeat)
    assert list(room.table.stacks) == [1, 2]
    with pytest.raises(Refusal, match="already have a bet"):
        await room.do("Ann", betting.repeat)


async def test_undo_takes_chips_back_in_the_order_laid_past_a_cleared_box(room):
    await room.set(options={"boxes_per_player": 3})
    for chips, box in ((1, 1), (2, 2), (4, 1), (8, 1), (16, 2), (32, 3)):
        await room.bet("Ann", chips, box)
    await room.do("Ann", betting.clear)
    for staked in (15, 7, 3, 1, 0):
        await room.do("Ann", betting.undo)
        assert await room.chips("Ann") == (1000 - staked, staked)
    assert room.table.stacks == {}


async def test_the_deal_waits_for_someone_changing_their_bet_until_they_leave(room):
    room.stack("9h " * 6)
    for name in ("Ann", "Ben", "Cy"):
        await room.bet(name, 10)
    for action in (betting.ready, betting.clear):
        await room.do("Cy", action)
    with pytest.raises(Refusal, match="no bet yet"):
        await room.do("Cy", betting.ready)
    for name in ("Ann", "Ben"):
        await room.do(name, betting.ready)
    assert room.table.stage is Stage.BETTING
    await room.do("Cy", betting.leave)
    assert room.table.stage is Stage.PLAY


async def test_a_closed_table_opens_bare(room):
    await play_a_round(room, Ann=1)
    await room.bet("Ann", 10)
    await room.pit.close(room.shared)
    assert room.table.refunded
    await room.bet("Ann", 10)
    assert (room.table.round, room.table.refunded) == (None, False)
