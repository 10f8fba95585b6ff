"""Interactions that come too late to be answered, or come twice."""

from asyncio import create_task, sleep

import pytest

from bot.chat.line import Backlog
from tests.faults.store import Fate
from tests.support.venue import CALLBACK


async def test_gifts_tried_while_the_gateway_was_down_give_nothing(venue):
    for user in (venue.ann, venue.ben):
        await user.slash(venue.channel, "daily")
    outage = create_task(venue.rig.wire.cut_off(10))
    for _ in range(3):
        await sleep(2)
        venue.ann.slash(venue.channel, "give", user=venue.ben, amount="100")
    await sleep(1.5)
    in_time = venue.ann.slash(venue.channel, "give", user=venue.ben, amount="7")
    await outage
    assert "gave" in (await in_time).message.text
    assert venue.chips(venue.ben) == (1207, 0)


async def test_a_press_whose_deferral_came_too_late_changes_nothing(venue):
    hand = await venue.solo_hand()
    venue.rig.fates.otherwise = lambda: Fate(before=5)
    venue.faults.delay("POST", CALLBACK, 2)
    venue.ann.press(hand, "Double")
    await sleep(30)
    assert venue.chips(venue.ann) == (900, 100)


@pytest.mark.parametrize("seconds", [-3600, 2.5, 3600])
async def test_a_wrong_clock_turns_nobody_away_and_lets_nothing_dead_in(venue, seconds):
    venue.world.skip(seconds)
    venue.rig.bot.now = lambda: venue.world.now() - seconds
    table = await venue.open_table()
    assert (await venue.ann.press(table, "Amount…")).modal
    outage = create_task(venue.rig.wire.cut_off(4))
    await sleep(0.1)
    venue.ann.press(table, "+10")
    await outage
    await sleep(1)
    assert venue.chips(venue.ann) == (900, 100)


@pytest.mark.parametrize("restarts", [False, True], ids=["at once", "after a restart"])
async def test_a_duplicate_acts_once(venue, restarts):
    table = await venue.dealt_table()
    panel = (await venue.ben.press(table, "More…")).message
    press = await venue.ben.press(panel, "Ping me")
    if restarts:
        await venue.rig.crash()
        await sleep(3)
        await venue.rig.start()
    press.duplicate()
    await sleep(1)
    assert venue.rig.store.rows("SELECT name FROM players WHERE ping = 1") == [("Ben",)]


async def test_a_duplicate_does_not_close_the_next_table(venue):
    owner = venue.guild.join(venue.world.user("Olive"), manage_guild=True)
    await venue.open_table()
    closing = await owner.slash(venue.channel, "casino close")
    await venue.ann.slash(venue.channel, "bet", amount="5")
    closing.duplicate()
    await sleep(1)
    assert venue.chips(venue.ann) == (995, 5)


@pytest.mark.parametrize("is_public", [False, True])
async def test_a_file_waits_for_a_deferral(venue, is_public):
    await venue.ann.press(await venue.solo_hand(), "Stand")
    sent = await venue.ann.slash(venue.channel, "stats" if is_public else "verify")
    assert sent.callback == 5
    assert sent.message.files
    assert sent.message.ephemeral != is_public


def test_one_stall_is_not_taken_for_a_wrong_clock():
    backlog = Backlog()
    assert [backlog.wait(0, 0), backlog.wait(10_000 << 22, 12.5)] == [
        0,
        pytest.approx(2.5, abs=0.1),
    ]
    backlog.forgive(keeping=0.5)
    assert backlog.wait(20_000 << 22, 23.5) > 3
