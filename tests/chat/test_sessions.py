"""Tables coming into memory and leaving it, and a store that fails."""

import gc
import weakref
from asyncio import sleep

import pytest

from bot.tables.session import LINGER_SECONDS
from tests.chat.casino import turn_at
from tests.faults.store import Fate


async def test_an_idle_table_leaves_memory_and_holds_no_task_or_timer(casino):
    await sleep(10)
    life, pit = casino.rig.life, casino.rig.bot.pit
    at_rest = set(life.running), len(life.timers)
    await casino.dealt_table()
    await casino.solo_hand()
    await sleep(10)
    assert set(life.running) == at_rest[0]
    sessions = [weakref.ref(session) for session in pit.sessions.values()]
    await sleep(600)
    gc.collect()
    assert [session() for session in sessions] == [None, None]
    assert (set(life.running), len(life.timers)) == at_rest


async def test_a_table_that_was_looked_up_but_never_read_leaves_memory(casino):
    table = await casino.open_table()
    casino.faults.drop("*", "", times=1000)  # so that its buttons stay lit
    await sleep(3000)
    casino.faults.clear()
    assert (await casino.ann.press(table, "Amount…")).modal
    await sleep(600)
    assert casino.rig.bot.pit.sessions == {}


async def test_a_press_just_as_a_table_is_due_to_be_put_away_is_served(casino):
    hand = await casino.solo_hand()
    await casino.ann.press(hand, "Stand")
    await sleep(LINGER_SECONDS - 0.1)
    casino.rig.fates.otherwise = lambda: Fate(before=0.2)
    casino.stack("5h Td 6c 9s")
    await casino.ann.press(hand, "Again")
    assert casino.chips(casino.ann) == (800, 100)


async def test_a_table_put_away_in_the_middle_of_a_change_does_not_haunt_the_next(casino):
    hand, pit = await casino.solo_hand(), casino.rig.bot.pit
    casino.rig.fates.commits.append(Fate(after=1))
    casino.ann.press(hand, "Stand")
    await sleep(0.5)
    pit.put_away(*pit.sessions.values())
    await sleep(1)
    assert "Your move" in (await casino.solo_hand()).text
    await sleep(600)
    assert pit.sessions == {}


@pytest.mark.parametrize(("lands", "count"), [(False, "hard 11"), (True, "hard 13")])
async def test_a_move_in_doubt_is_shown_as_the_store_has_it(casino, lands, count):
    hand = await casino.solo_hand()
    casino.rig.fates.commits.append(Fate(fails=True, lands=lands))
    refusal = (await casino.ann.press(hand, "Hit")).message
    assert refusal.ephemeral
    assert "No chips are lost" in refusal.text
    await sleep(5)
    assert count in hand.text
    await casino.left_alone(ann=900, requests=3)


async def test_nobody_loses_their_turn_to_an_outage_of_the_store(casino):
    table = await casino.dealt_table()
    casino.rig.fates.otherwise = lambda: Fate(fails=True)
    await sleep(300)
    casino.rig.fates.otherwise = Fate
    await sleep(20)
    assert turn_at(table) == "Ann"
    await casino.left_alone(ann=1100, ben=1100, requests=7)


async def test_a_table_that_cannot_be_read_at_the_start_is_resumed_later(casino):
    await casino.dealt_table()
    await casino.rig.crash()
    casino.rig.fates.commits.append(Fate(fails=True))
    await casino.rig.start()
    await casino.left_alone(ann=1100, ben=1100, requests=11)
