"""What a table's message costs, and when it moves."""

from asyncio import gather, sleep

import pytest

from bot.chat.delivery import BURIED_UNDER, OLD_SECONDS
from tests.chat.casino import CALLBACK


async def test_a_solo_move_costs_one_request_and_a_tip_one_more(casino):
    hand = await casino.solo_hand()
    for count, move in [(1, "Hit"), (3, "Stand"), (4, "Again")]:
        await casino.ann.press(hand, move)
        await sleep(5)
        assert len(casino.requests()) == count


async def test_a_move_at_a_table_costs_one_request(casino):
    table = await casino.dealt_table()
    await casino.ann.press(table, "Stand")
    await sleep(10)
    assert [request.body["type"] for request in casino.requests()] == [7]


async def test_the_dealers_longest_reveal_stays_within_five_edits_in_five_seconds(casino):
    table = await casino.dealt_table("Th 5h 2d Tc 6c 2s 2h 2c 3d 3h 2d 2s")
    await casino.ann.press(table, "Stand")
    await casino.ben.press(table, "Stand")
    await sleep(20)
    times = [request.at for request in casino.requests()]
    assert max(sum(start <= at <= start + 5 for at in times) for start in times) <= 5
    *frames, result = table.history[-4:]
    assert all("The dealer plays" in frame.text and "Win" not in frame.text for frame in frames)
    assert "**+100**" in result.text


@pytest.mark.parametrize("cause", ["buried", "old"])
async def test_a_table_is_posted_afresh_only_between_rounds(casino, cause):
    old = await casino.dealt_table()
    if cause == "old":
        casino.world.skip(OLD_SECONDS)
    else:
        for _ in range(BURIED_UNDER):
            casino.ben.say(casino.channel, "hello")
    await sleep(31)
    assert casino.table is old
    await casino.ben.press(old, "Stand")
    await sleep(10)
    assert casino.table is casino.channel.messages[-1] is not old
    assert "Place your bets" in casino.table.text
    assert old.controls == []


async def test_a_little_chat_leaves_the_table_where_it_is(casino):
    table = await casino.dealt_table()
    for _ in range(BURIED_UNDER - 1):
        casino.ben.say(casino.channel, "hello")
    await sleep(70)
    assert casino.tables == [table]


async def test_a_press_on_a_table_that_has_moved_says_so(casino):
    old = (await casino.open_table()).snapshot()
    await casino.ben.slash(casino.channel, "table")
    await casino.ann.press(old, "+10")
    await sleep(1)
    assert "moved" in old.live.text
    assert "110" in casino.table.text


@pytest.mark.parametrize("move", ["Hit", "Double"])
async def test_a_double_click_moves_once(casino, move):
    hand = await casino.solo_hand()
    casino.faults.delay("POST", CALLBACK, 0.2)
    await gather(casino.ann.press(hand, move), casino.ann.press(hand, move))
    await sleep(1)
    assert "hard 13" in hand.text
    assert casino.chips(casino.ann) == {"Hit": (900, 100), "Double": (800, 0)}[move]


async def test_an_outdated_click_changes_nothing_and_redraws(casino):
    hand = await casino.solo_hand()
    casino.faults.drop("*", "", times=1000)
    casino.ann.press(hand, "Hit")
    await sleep(60)
    casino.faults.clear()
    assert "hard 11" in hand.text
    await casino.ann.press(hand, "Hit")
    assert "hard 13" in hand.text


async def test_of_two_bets_racing_for_the_same_chips_one_is_refused(casino):
    ann, lounge = casino.ann, casino.guild.channel("lounge")
    await ann.slash(casino.channel, "balance")
    bets = await gather(*(ann.slash(at, "bet", amount="700") for at in (casino.channel, lounge)))
    [refused] = [bet.message for bet in bets if bet.message.ephemeral]
    assert "not enough chips" in refused.text
    assert casino.chips(ann) == (300, 700)


async def test_two_first_bets_at_once_make_one_table(casino):
    casino.faults.delay("POST", CALLBACK, 0.5)
    players = casino.ann, casino.ben
    await gather(*(player.slash(casino.channel, "bet", amount="10") for player in players))
    await sleep(1)
    [table] = casino.tables
    assert "Ann" in table.text
    assert "Ben" in table.text
