"""Tables coming into memory and leaving it, and a store that fails."""

import gc
import weakref
from asyncio import sleep

import pytest

from bot.tables.session import LINGER_SECONDS
from tests.faults.store import Fate
from tests.support.venue import turn_at


async def test_an_idle_table_leaves_memory_and_holds_no_task_or_timer(venue):
    await sleep(10)
    life, pit = venue.rig.life, venue.rig.bot.pit
    at_rest = set(life.running), len(life.timers)
    await venue.dealt_table()
    await venue.solo_hand()
    await sleep(10)
    assert set(life.running) == at_rest[0]
    sessions = [weakref.ref(session) for session in pit.sessions.values()]
    await sleep(600)
    gc.collect()
    assert [session() for session in sessions] == [None, None]
    assert (set(life.running), len(life.timers)) == at_rest


async def test_a_table_that_was_looked_up_but_never_read_leaves_memory(venue):
    table = await venue.open_table()
    venue.faults.drop("*", "", times=1000)  # so that its buttons stay lit
    await sleep(3000)
    venue.faults.clear()
    assert (await venue.ann.press(table, "Amount…")).modal
    await sleep(600)
    assert venue.rig.bot.pit.sessions == {}


async def test_a_press_just_as_a_table_is_due_to_be_put_away_is_served(venue):
    hand = await venue.solo_hand()
    await venue.ann.press(hand, "Stand")
    await sleep(LINGER_SECONDS - 0.1)
    venue.rig.fates.otherwise = lambda: Fate(before=0.2)
    venue.stack("5h Td 6c 9s")
    await venue.ann.press(hand, "Again")
    assert venue.chips(venue.ann) == (800, 100)


async def test_a_table_put_away_in_the_middle_of_a_change_does_not_haunt_the_next(venue):
    hand, pit = await venue.solo_hand(), venue.rig.bot.pit
    venue.rig.fates.commits.append(Fate(after=1))
    venue.ann.press(hand, "Stand")
    await sleep(0.5)
    pit.put_away(*pit.sessions.values())
    await sleep(1)
    assert ":back_" in (await venue.solo_hand()).text
    await sleep(600)
    assert pit.sessions == {}


@pytest.mark.parametrize(("lands", "count"), [(False, ":total11_"), (True, ":total13_")])
async def test_a_move_in_doubt_is_shown_as_the_store_has_it(venue, lands, count):
    hand = await venue.solo_hand()
    venue.rig.fates.commits.append(Fate(fails=True, lands=lands))
    refusal = (await venue.ann.press(hand, "Hit")).message
    assert refusal.ephemeral
    assert "No chips are lost" in refusal.text
    await sleep(5)
    assert count in hand.text
    await venue.left_alone(ann=900, requests=3)


async def test_nobody_loses_their_turn_to_an_outage_of_the_store(venue):
    table = await venue.dealt_table()
    venue.rig.fates.otherwise = lambda: Fate(fails=True)
    await sleep(300)
    venue.rig.fates.otherwise = Fate
    await sleep(20)
    assert turn_at(table) == "Ann"
    await venue.left_alone(ann=1100, ben=1100, requests=7)


async def test_a_table_that_cannot_be_read_at_the_start_is_resumed_later(venue):
    await venue.dealt_table()
    await venue.rig.crash()
    venue.rig.fates.commits.append(Fate(fails=True))
    await venue.rig.start()
    await venue.left_alone(ann=1100, ben=1100, requests=11)
