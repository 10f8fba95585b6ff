import asyncio

import pytest

from bot.db import Statement, Unavailable
from bot.engine import CHIP, Refusal
from bot.tables import Stage, betting
from tests.faults.store import Fate
from tests.support.books import GUILD, enter, grant
from tests.support.venue import SHARED, SOLO


async def test_no_bet_is_taken_during_a_reset(room):
    await room.bet("Ann", 100)
    async with room.pit.cleared(GUILD):
        async with room.pit.cleared(GUILD):
            assert await room.chips("Ann") == (1000, 0)
        with pytest.raises(Refusal, match="being reset"):
            await room.bet("Ann", 100)
        with pytest.raises(Refusal, match="being reset"):
            await room.deal_solo(SOLO)
    await room.bet("Ann", 100)
    assert await room.chips("Ann") == (900, 100)


async def test_closing_stands_the_dealt_hands(room):
    await room.deal(SHARED)
    assert await room.pit.close(room.shared)
    assert (room.table.stage, await room.chips("Ben")) == (Stage.CLOSED, (1100, 0))
    assert not await room.pit.close(room.shared)


async def test_the_deal_waits_20_seconds_or_5_for_someone_ready_and_alone(room):
    for is_ready, seconds in ((False, 20), (True, 5)):
        room.stack(SOLO)
        await room.bet("Ann", 10)
        if is_ready:
            await room.do("Ann", betting.ready)
        await asyncio.sleep(seconds - 0.5)
        assert room.table.stage is Stage.BETTING
        await asyncio.sleep(1)
        assert room.table.stage is Stage.PLAY
        await room.move("Ann", "stand")
        await asyncio.sleep(4)


async def test_new_rules_wait_for_the_round_that_has_begun(room):
    room.stack(SOLO)
    await room.bet("Ann", 10)
    await room.set(options={"decks": 2})
    await asyncio.sleep(21)
    assert room.table.round.rules.decks == 6
    await room.move("Ann", "stand")
    assert room.table.rules.decks == 2


async def test_a_restart_keeps_the_round_and_starts_its_timer_afresh(room):
    await room.deal(SHARED)
    await room.move("Ann", "stand")
    await asyncio.sleep(29)
    [session] = await room.restart()
    await asyncio.sleep(29)
    assert session.table.round.turn[0] == 2
    await room.move("Ben", "stand")
    assert await room.chips("Ben") == (1100, 0)


@pytest.mark.parametrize(("lands", "chips"), [(False, (900, 100)), (True, (890, 110))])
async def test_after_a_write_in_doubt_the_table_is_what_is_on_disk(room, lands, chips):
    await room.bet("Ann", 100)
    room.fates.commits.append(Fate(fails=True, lands=lands))
    with pytest.raises(Unavailable):
        await room.bet("Ann", 10)
    assert await room.chips("Ann") == chips
    assert list((await room.shared.look()).stakes.values()) == [chips[1] * 100]


async def test_a_table_left_alone_pays_closes_and_leaves_memory(room):
    await room.deal(SHARED)
    await asyncio.sleep(500)
    assert (room.pit.sessions, room.watcher.heard[-1]) == ({}, "put away")
    assert await room.restart() == []
    assert await room.chips("Ann") == (1100, 0)


async def test_a_reset_of_some_players_closes_only_their_tables(room):
    hand = await room.deal_solo(SOLO)
    await room.bet("Ben", 100)
    ben = await enter(room.db, "Ben")
    async with room.pit.cleared(GUILD, [ben.user_id]):
        assert await room.chips("Ben") == (1000, 0)
    assert hand.table.stage is Stage.PLAY


async def test_withdrawing_returns_only_that_players_undealt_bet(room):
    for name in ("Ann", "Ben"):
        await room.bet(name, 100)
    await room.pit.withdraw((await enter(room.db, "Ann")).user_id)
    assert [await room.chips(name) for name in ("Ann", "Ben")] == [(1000, 0), (900, 100)]


async def test_a_timer_that_meets_an_outage_tries_again(room):
    await room.deal_solo(SOLO)
    room.fates.commits.append(Fate(fails=True))
    await asyncio.sleep(120 + 2)
    assert await room.chips("Ann") == (900, 100)
    await asyncio.sleep(120 + 2)
    assert await room.chips("Ann") == (900, 0)


async def test_chips_given_during_a_hand_can_double_it(room):
    hand = await room.deal_solo("5h Td 6c 9s Th", 600)
    await room.db.write(grant(await enter(room.db, "Ann"), 200 * CHIP))
    await room.move("Ann", "double", at=hand)
    assert await room.chips("Ann") == (2400, 0)


@pytest.mark.logs_errors
async def test_a_table_that_cannot_be_read_is_found_and_its_stakes_are_returned(room):
    await room.deal(SHARED)
    room.pit.put_away(room.shared)
    await room.db.write(Statement("UPDATE tables SET state = 'torn'", {}))
    assert len(await room.pit.close_all(GUILD)) == 1
    assert await room.chips("Ann") == (1000, 0)


async def test_a_reset_of_one_player_closes_the_table_that_they_share(room):
    for name in ("Ann", "Ben"):
        await room.bet(name, 100)
    await room.pit.close_all(GUILD, [(await enter(room.db, "Ben")).user_id])
    assert await room.chips("Ben") == (1000, 0)


async def test_closing_stands_a_solo_hand(room):
    assert await room.pit.close(await room.deal_solo(SOLO))
    assert await room.chips("Ann") == (900, 0)


async def test_a_table_in_mid_round_is_redrawn_in_a_new_language(room):
    await room.deal(SHARED)
    version = room.table.version
    await room.set(language="de")
    room.watcher.heard.clear()
    await room.pit.follow_rules(GUILD)
    assert (room.shared.casino.language, room.watcher.heard) == ("de", ["changed"])
    assert room.table.version == version  # so the buttons on show still work
