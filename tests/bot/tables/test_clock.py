import asyncio

import pytest

from bot.tables import Stage, betting
from tests.support.venue import SHARED


async def lasts(room, stage, seconds):
    await asyncio.sleep(seconds - 0.25)
    assert room.table.stage is stage
    await asyncio.sleep(0.5)
    assert room.table.stage is not stage


@pytest.mark.parametrize(
    ("waits", "left"), [([1], 19), ([15], 10), ([19, 9, 9], 3)], ids=["early", "late", "capped"]
)
async def test_taking_a_bet_back_buys_10_seconds_and_20_at_most(room, waits, left):
    room.stack("5h Td 6c 9s")
    await room.bet("Ben", 10)
    for wait in waits:
        await asyncio.sleep(wait)
        await room.bet("Ann", 10)
        await room.do("Ann", betting.clear)
    await lasts(room, Stage.BETTING, left)


async def test_an_idle_table_closes_after_five_minutes(room):
    await room.do("Ann", betting.choose, 1)
    session = room.shared
    await asyncio.sleep(299)
    assert session.table.stage is Stage.IDLE
    await asyncio.sleep(2)
    assert session.table.stage is Stage.CLOSED


async def test_offers_share_one_timer(room):
    await room.deal("Th 5h Ad Tc 6c 7s")
    await asyncio.sleep(20)
    await room.move("Ben", "decline")
    await lasts(room, Stage.OFFERS, 10)
    assert room.table.round.turn[0] == 2


async def test_a_move_starts_the_timer_afresh(room):
    await room.deal(SHARED)
    await asyncio.sleep(20)
    await room.move("Ann", "stand")
    await lasts(room, Stage.PLAY, 30)


async def test_the_idle_time_runs_from_the_end_of_the_round(room):
    room.stack("Ah 9d Kc 7s")
    await room.bet("Ann", 10)
    await asyncio.sleep(21)
    assert room.table.since == room.table.version
    await lasts(room, Stage.IDLE, 299)


@pytest.mark.parametrize("jump", [-3600, 3600])
async def test_setting_the_hosts_clock_moves_no_deal(room, jump):
    room.stack("Th 9h 8c Td 7d Ts")
    await room.bet("Ann", 100)
    await asyncio.sleep(5)
    true_time = room.pit.now
    room.pit.now = lambda: true_time() + jump
    await room.bet("Ben", 100)
    await asyncio.sleep(14)
    assert not room.table.in_play
    await asyncio.sleep(2)
    assert room.table.in_play
