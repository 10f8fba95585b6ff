"""Interactions that come too late to be answered, or come twice."""

from asyncio import create_task, sleep

import pytest

from bot.chat.backlog import Backlog
from tests.chat.casino import CALLBACK
from tests.faults.store import Fate


async def test_gifts_tried_while_the_gateway_was_down_give_nothing(casino):
    for user in (casino.ann, casino.ben):
        await user.slash(casino.channel, "daily")
    outage = create_task(casino.rig.wire.cut_off(10))
    for _ in range(3):
        await sleep(2)
        casino.ann.slash(casino.channel, "give", user=casino.ben, amount="100")
    await sleep(1.5)
    in_time = casino.ann.slash(casino.channel, "give", user=casino.ben, amount="7")
    await outage
    assert "gave" in (await in_time).message.text
    assert casino.chips(casino.ben) == (1207, 0)


async def test_a_press_whose_deferral_came_too_late_changes_nothing(casino):
    hand = await casino.solo_hand()
    casino.rig.fates.otherwise = lambda: Fate(before=5)
    casino.faults.delay("POST", CALLBACK, 2)
    casino.ann.press(hand, "Double")
    await sleep(30)
    assert casino.chips(casino.ann) == (900, 100)


@pytest.mark.parametrize("seconds", [-3600, 2.5, 3600])
async def test_a_wrong_clock_turns_nobody_away_and_lets_nothing_dead_in(casino, seconds):
    casino.world.skip(seconds)
    casino.rig.bot.now = lambda: casino.world.now() - seconds
    table = await casino.open_table()
    assert (await casino.ann.press(table, "Amount…")).modal
    outage = create_task(casino.rig.wire.cut_off(4))
    await sleep(0.1)
    casino.ann.press(table, "+10")
    await outage
    await sleep(1)
    assert casino.chips(casino.ann) == (900, 100)


@pytest.mark.parametrize("restarts", [False, True], ids=["at once", "after a restart"])
async def test_a_duplicate_acts_once(casino, restarts):
    table = await casino.dealt_table()
    press = await casino.ben.press(table, "Ping me")
    if restarts:
        await casino.rig.crash()
        await sleep(3)
        await casino.rig.start()
    press.duplicate()
    await sleep(1)
    assert casino.rig.store.rows("SELECT name FROM players WHERE ping = 1") == [("Ben",)]


async def test_a_duplicate_does_not_close_the_next_table(casino):
    owner = casino.guild.join(casino.world.user("Olive"), manage_guild=True)
    await casino.open_table()
    closing = await owner.slash(casino.channel, "casino close")
    await casino.ann.slash(casino.channel, "bet", amount="5")
    closing.duplicate()
    await sleep(1)
    assert casino.chips(casino.ann) == (995, 5)


@pytest.mark.parametrize("is_public", [False, True])
async def test_a_file_waits_for_a_deferral(casino, is_public):
    await casino.ann.press(await casino.solo_hand(), "Stand")
    sent = await casino.ann.slash(casino.channel, "stats" if is_public else "verify")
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
