"""Waiting on Discord in one channel holds up no other, and no crowd's receipts."""

from asyncio import gather, sleep

from bot.chat import admission
from tests.faults.store import Fate
from tests.support.venue import CALLBACK


async def test_an_answer_that_is_on_its_way_holds_no_turn(venue, monkeypatch):
    monkeypatch.setattr(admission, "CAPACITY", 1)
    venue.faults.delay("POST", CALLBACK, 2)
    slow = venue.ann.slash(venue.channel, "balance")
    await sleep(0.1)
    other = await venue.ben.slash(venue.world.guild().channel(), "balance")
    assert other.latency < 0.1
    await slow


async def test_a_crowds_deferred_presses_need_no_follow_ups(venue):
    players = [venue.world.user(f"P{number}") for number in range(40)]
    table = (await venue.ann.slash(venue.channel, "table", kind="crowd")).message
    venue.rig.fates.otherwise = lambda: Fate(before=0.1)
    presses = await gather(*(player.press(table, "+10") for player in players))
    assert sum(press.latency >= 1.5 for press in presses) > 10
    assert all("Your bet" in press.message.text and press.message.ephemeral for press in presses)
    assert not any(press.followups for press in presses)


async def test_a_deferred_double_tap_in_a_crowd_leaves_nothing_behind(venue):
    venue.stack("Th 9c 2d 9s 7h Kc")
    table = (await venue.ann.slash(venue.channel, "table", kind="crowd")).message
    for player in (venue.ann, venue.ben):
        await player.press(table, "+10")
    await sleep(25)
    await venue.rig.bot.router.admission.lose_shard(0)  # so that every press is deferred
    first, second = await gather(*(venue.ann.press(table, "Hit") for _ in range(2)))
    assert "You chose **Hit**" in first.message.text
    assert second.message.deleted
