"""Bets that cross with the deal, and the time that a result is given."""

from asyncio import sleep

import pytest

from tests.support.venue import EDITS, SHARED


def seconds_shown(table, words):
    first = next(version for version in table.history if words in version.text)
    dealt = next(v for v in table.history if v.at > first.at and "to play" in v.text)
    return dealt.at - first.at


async def all_stand(venue, table):
    venue.stack(SHARED)
    for player in (venue.ann, venue.ben):
        await venue.play(player, table, "Stand")


async def test_each_chip_puts_the_deal_off_up_to_a_limit(venue):
    venue.stack(SHARED)
    table, taps = await venue.open_table(), 0
    while "+1" in table.buttons:
        await venue.ann.press(table, "+1")
        await sleep(2.5)
        taps += 1
    assert taps == 16


@pytest.mark.parametrize(("label", "typed"), [("Amount…", "50"), ("Side bets", "5")])
@pytest.mark.parametrize("seconds", [25, 100], ids=["during the round", "after it"])
async def test_a_form_sent_after_the_deal_bets_nothing_and_says_so(venue, label, typed, seconds):
    venue.stack(SHARED)
    table = await venue.open_table()
    more = (await venue.ann.press(table, "More…")).message
    form = await venue.ann.press(more if label == "Side bets" else table, label)
    await sleep(seconds)
    before = venue.chips(venue.ann)
    sent = await venue.ann.submit(form, typed)
    await sleep(1)
    assert "already dealt" in (more if label == "Side bets" else sent.followups[0]).text
    assert "Next round" not in table.text
    assert venue.chips(venue.ann) == before


async def test_leave_tells_a_player_that_their_hand_plays_on(venue):
    table = await venue.dealt_table()
    await venue.ben.press(table, "Again")
    more = (await venue.ann.press(table, "More…")).message
    for _ in range(2):
        await venue.ann.press(more, "Leave")
        await sleep(1)
        assert "still plays" in more.text


@pytest.mark.parametrize("edits_take", [0, 3])
async def test_the_time_to_rejoin_counts_from_when_the_result_is_shown(venue, edits_take):
    table = await venue.dealt_table()
    await venue.ben.press(table, "Again")
    venue.faults.delay("PATCH", EDITS, edits_take, times=2)
    await all_stand(venue, table)
    await sleep(30)
    assert seconds_shown(table, "**+100**") == pytest.approx(8, abs=0.1)


async def test_a_result_is_shown_though_all_are_ready_at_once(venue):
    table = await venue.dealt_table()
    await all_stand(venue, table)
    await venue.world.until(lambda: "**+100**" in table.text, within=10)
    for player in (venue.ann, venue.ben):
        await venue.play(player, table, "Again")
    await sleep(10)
    assert seconds_shown(table, "**+100**") == pytest.approx(4, abs=0.1)


async def test_the_kind_cannot_change_while_the_dealer_plays(venue):
    table = await venue.dealt_table()
    await all_stand(venue, table)
    refusal = (await venue.ann.slash(venue.channel, "table", kind="crowd")).message
    await sleep(5)
    assert "after this round" in refusal.text
    assert "**+100**" in table.text


async def test_kept_boxes_are_listed_as_free_once_they_are(venue):
    table = await venue.dealt_table()
    await all_stand(venue, table)
    await sleep(10)
    assert "\n`3` `4` `5` `6` free" in table.text
    await sleep(11)
    assert "`1` `2` `3` `4` `5` `6` free" in table.text


async def test_a_result_keeps_the_balance_that_it_left(venue):
    table = await venue.dealt_table()
    await all_stand(venue, table)
    await sleep(5)
    await venue.ann.slash(venue.channel, "daily")
    await venue.ann.press(table, "+10")
    assert "**Ann** **+100** → 1,100" in table.text


async def test_a_hand_that_a_reset_ended_says_so(venue):
    hand = await venue.solo_hand("Th 9c Kd 9s")
    async with venue.rig.bot.pit.cleared(venue.guild.id):
        await sleep(1)
    assert "You win 100" in hand.text
    assert "paid before balances were reset" in hand.text
