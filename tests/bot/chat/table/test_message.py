"""What a table's message costs, and when it moves."""

from asyncio import gather, sleep

import pytest

from bot.chat.table.delivery import BURIED_UNDER, OLD_SECONDS
from tests.support.venue import CALLBACK


async def test_a_solo_move_costs_one_request_and_a_tip_one_more(venue):
    hand = await venue.solo_hand()
    for count, move in [(1, "Hit"), (3, "Stand"), (4, "Again")]:
        await venue.ann.press(hand, move)
        await sleep(5)
        assert len(venue.requests()) == count


async def test_a_move_at_a_table_costs_one_request(venue):
    table = await venue.dealt_table()
    await venue.ann.press(table, "Stand")
    await sleep(10)
    assert [request.body["type"] for request in venue.requests()] == [7]


async def test_the_dealers_longest_reveal_stays_within_five_edits_in_five_seconds(venue):
    table = await venue.dealt_table("Th 5h 2d Tc 6c 2s 2h 2c 3d 3h 2d 2s")
    await venue.ann.press(table, "Stand")
    await venue.play(venue.ben, table, "Stand")
    await sleep(20)
    times = [request.at for request in venue.requests()]
    assert max(sum(start <= at <= start + 5 for at in times) for start in times) <= 5
    *frames, result = table.history[-4:]
    assert all("The dealer plays" in frame.text and "Win" not in frame.text for frame in frames)
    assert ["<:turning" in frame.text for frame in frames] == [True, False, False]
    assert "+100" in result.text


@pytest.mark.parametrize("cause", ["buried", "old"])
async def test_a_table_is_posted_afresh_only_between_rounds(venue, cause):
    old = await venue.dealt_table()
    if cause == "old":
        venue.world.skip(OLD_SECONDS)
    else:
        for _ in range(BURIED_UNDER):
            venue.ben.say(venue.channel, "hello")
    await sleep(31)
    assert venue.table is old
    await venue.ben.press(old, "Stand")
    await sleep(10)
    assert venue.table is venue.channel.messages[-1] is not old
    assert "Place your bets" in venue.table.text
    assert old.controls == []


async def test_a_little_chat_leaves_the_table_where_it_is(venue):
    table = await venue.dealt_table()
    for _ in range(BURIED_UNDER - 1):
        venue.ben.say(venue.channel, "hello")
    await sleep(70)
    assert venue.tables == [table]


async def test_a_press_on_a_table_that_has_moved_says_so(venue):
    old = (await venue.open_table()).snapshot()
    await venue.ben.slash(venue.channel, "table")
    await venue.ann.press(old, "+10")
    await sleep(1)
    assert "moved" in old.live.text
    assert "110" in venue.table.text


@pytest.mark.parametrize("move", ["Hit", "Double"])
async def test_a_double_click_moves_once(venue, move):
    hand = await venue.solo_hand()
    venue.faults.delay("POST", CALLBACK, 0.2)
    await gather(venue.ann.press(hand, move), venue.ann.press(hand, move))
    await sleep(1)
    assert ":total13_" in hand.text
    assert venue.chips(venue.ann) == {"Hit": (900, 100), "Double": (800, 0)}[move]


async def test_an_outdated_click_changes_nothing_and_redraws(venue):
    hand = await venue.solo_hand()
    venue.faults.drop("*", "", times=1000)
    venue.ann.press(hand, "Hit")
    await sleep(60)
    venue.faults.clear()
    assert ":total11_" in hand.text
    await venue.ann.press(hand, "Hit")
    assert ":total13_" in hand.text


async def test_of_two_bets_racing_for_the_same_chips_one_is_refused(venue):
    ann, lounge = venue.ann, venue.guild.channel("lounge")
    await ann.slash(venue.channel, "balance")
    bets = await gather(*(ann.slash(at, "bet", amount="700") for at in (venue.channel, lounge)))
    [refused] = [bet.message for bet in bets if bet.message.ephemeral]
    assert "not enough chips" in refused.text
    assert venue.chips(ann) == (300, 700)


async def test_two_first_bets_at_once_make_one_table(venue):
    venue.faults.delay("POST", CALLBACK, 0.5)
    players = venue.ann, venue.ben
    await gather(*(player.slash(venue.channel, "bet", amount="10") for player in players))
    await sleep(1)
    [table] = venue.tables
    assert "Ann" in table.text
    assert "Ben" in table.text
