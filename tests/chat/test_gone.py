"""Messages, channels, permissions and tokens that go away in the middle of a round."""

from asyncio import sleep

import pytest

from tests.chat.casino import EDITS, turn_at


async def test_a_deleted_table_is_posted_again_at_once(casino):
    table = await casino.dealt_table()
    table.delete()
    await sleep(1)
    assert turn_at(casino.table) == "Ann"
    await casino.ann.press(casino.table, "Stand")
    assert turn_at(casino.table) == "Ben"
    await casino.left_alone(ann=1100, ben=1100, requests=7)
    assert casino.world.rejected == []


async def test_a_table_deleted_while_it_is_being_edited_is_posted_once(casino):
    table = await casino.dealt_table()
    casino.faults.delay("PATCH", EDITS, 2)
    await sleep(31)
    table.delete()
    await sleep(5)
    assert turn_at(casino.table) == "Ben"
    await casino.left_alone(ann=1100, ben=1100, requests=8)


async def test_a_deleted_solo_hand_times_out_and_its_result_is_posted(casino):
    (await casino.solo_hand()).delete()
    await casino.left_alone(ann=900, requests=2)
    assert "You lose 100" in casino.table.text


async def test_a_deleted_solo_hand_comes_back_with_the_command(casino):
    (await casino.solo_hand()).delete()
    hand = (await casino.ann.slash(casino.channel, "blackjack", bet="5")).message
    await casino.ann.press(hand, "Stand")
    await casino.left_alone(ann=900, requests=4)  # the last is the coach's tip


@pytest.mark.parametrize("in_thread", [False, True], ids=["channel", "thread"])
async def test_a_round_in_a_deleted_channel_is_paid_without_it(casino, in_thread):
    if in_thread:
        casino.channel = casino.channel.thread()
    await casino.dealt_table()
    casino.channel.delete()
    await casino.left_alone(ann=1100, ben=1100, requests=2)


async def test_an_archived_thread_is_reopened_by_a_new_table(casino):
    casino.channel = casino.channel.thread()
    old = await casino.dealt_table()
    casino.channel.archive()
    await sleep(34)
    assert turn_at(casino.table) == "Ben"
    assert old.controls == []
    await casino.left_alone(ann=1100, ben=1100, requests=9)


async def test_a_locked_thread_is_given_up_on(casino):
    casino.channel = casino.channel.thread()
    await casino.dealt_table()
    casino.channel.archive(locked=True)
    await casino.left_alone(ann=1100, ben=1100, requests=2)


@pytest.mark.parametrize(
    ("permission", "name"),
    [
        ("view_channel", "View Channel"),
        ("send_messages", "Send Messages"),
        ("embed_links", "Embed Links"),
        ("send_messages_in_threads", "Send Messages in Threads"),
    ],
)
async def test_a_missing_permission_is_named_and_tokens_carry_the_round(casino, permission, name):
    casino.channel.deny(permission)
    if "threads" in permission:
        casino.channel = casino.channel.thread()
    table = await casino.dealt_table()
    assert f"I lack **{name}**" in table.text
    await casino.left_alone(ann=1100, ben=1100, requests=6)
    assert "closed" in table.text
    assert casino.world.rejected == []


async def test_a_withdrawn_permission_is_named_at_the_next_press(casino):
    table = await casino.dealt_table()
    casino.channel.deny("view_channel")
    casino.world.expire_tokens()
    await sleep(31)
    assert [request.code for request in casino.requests()] == [50027, 50001]
    await casino.ben.press(table, "Stand")
    assert "I lack **View Channel**" in table.text
    assert "The dealer plays" in table.text
    await casino.left_alone(ann=1100, ben=1100, requests=8)


async def test_an_embed_that_discord_drops_is_replaced_by_the_reason(casino):
    table = await casino.dealt_table()
    casino.channel.deny("embed_links")
    casino.world.expire_tokens()
    await sleep(31)
    assert "I lack **Embed Links**" in table.text
    await casino.left_alone(ann=1100, ben=1100, requests=3)


@pytest.mark.parametrize("permission", ["send_messages", "embed_links"])
async def test_a_buried_table_that_may_not_be_posted_stays_and_says_why(casino, permission):
    table = await casino.dealt_table()
    casino.channel.deny(permission)
    for _ in range(10):
        casino.ben.say(casino.channel, "hello")
    await sleep(70)
    assert casino.table is table
    assert f"I lack **{permission.replace('_', ' ').title()}**" in table.text
    await casino.left_alone(ann=1100, ben=1100, requests=7)


async def test_an_expired_token_is_tried_once_and_then_the_channel_serves(casino):
    table = await casino.dealt_table()
    casino.world.expire_tokens()
    await casino.left_alone(ann=1100, ben=1100, requests=7)
    assert len(casino.requests("/webhooks/")) == 1
    assert "closed" in table.text


async def test_a_token_is_not_used_near_the_end_of_its_life(casino):
    await casino.dealt_table()
    casino.world.skip(14 * 60)
    await casino.left_alone(ann=1100, ben=1100, requests=6)
    assert casino.requests("/webhooks/") == []


async def test_removing_the_bot_pays_dealt_hands_and_returns_open_bets(casino):
    await casino.dealt_table()
    await casino.ben.slash(casino.guild.channel("lounge"), "bet", amount="50")
    casino.world.expire_tokens()
    casino.guild.remove_bot()
    await sleep(1)
    assert casino.chips(casino.ben) == (1100, 0)
    await casino.left_alone(ann=1100, ben=1100, requests=5)
