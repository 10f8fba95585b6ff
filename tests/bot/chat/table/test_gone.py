"""Messages, channels, permissions and tokens that go away in the middle of a round."""

from asyncio import sleep

import pytest

from tests.support.venue import EDITS, turn_at


async def test_a_deleted_table_is_posted_again_at_once(venue):
    table = await venue.dealt_table()
    table.delete()
    await sleep(1)
    assert turn_at(venue.table) == "Ann"
    await venue.ann.press(venue.table, "Stand")
    assert turn_at(venue.table) == "Ben"
    await venue.left_alone(ann=1100, ben=1100, requests=7)
    assert venue.world.rejected == []


async def test_a_table_deleted_while_it_is_being_edited_is_posted_once(venue):
    table = await venue.dealt_table()
    venue.faults.delay("PATCH", EDITS, 2)
    await sleep(31)
    table.delete()
    await sleep(5)
    assert turn_at(venue.table) == "Ben"
    await venue.left_alone(ann=1100, ben=1100, requests=8)


async def test_a_deleted_solo_hand_times_out_and_its_result_is_posted(venue):
    (await venue.solo_hand()).delete()
    await venue.left_alone(ann=900, requests=2)
    assert "You lose 100" in venue.table.text


async def test_a_deleted_solo_hand_comes_back_with_the_command(venue):
    (await venue.solo_hand()).delete()
    hand = (await venue.ann.slash(venue.channel, "blackjack", bet="5")).message
    await venue.ann.press(hand, "Stand")
    await venue.left_alone(ann=900, requests=4)  # the last is the coach's tip


@pytest.mark.parametrize("in_thread", [False, True], ids=["channel", "thread"])
async def test_a_round_in_a_deleted_channel_is_paid_without_it(venue, in_thread):
    if in_thread:
        venue.channel = venue.channel.thread()
    await venue.dealt_table()
    venue.channel.delete()
    await venue.left_alone(ann=1100, ben=1100, requests=2)


async def test_an_archived_thread_is_reopened_by_a_new_table(venue):
    venue.channel = venue.channel.thread()
    old = await venue.dealt_table()
    venue.channel.archive()
    await sleep(34)
    assert turn_at(venue.table) == "Ben"
    assert old.controls == []
    await venue.left_alone(ann=1100, ben=1100, requests=9)


async def test_a_locked_thread_is_given_up_on(venue):
    venue.channel = venue.channel.thread()
    await venue.dealt_table()
    venue.channel.archive(locked=True)
    await venue.left_alone(ann=1100, ben=1100, requests=2)


@pytest.mark.parametrize(
    ("permission", "name"),
    [
        ("view_channel", "View Channel"),
        ("send_messages", "Send Messages"),
        ("embed_links", "Embed Links"),
        ("send_messages_in_threads", "Send Messages in Threads"),
    ],
)
async def test_a_missing_permission_is_named_and_tokens_carry_the_round(venue, permission, name):
    venue.channel.deny(permission)
    if "threads" in permission:
        venue.channel = venue.channel.thread()
    table = await venue.dealt_table()
    assert f"I lack **{name}**" in table.text
    await venue.left_alone(ann=1100, ben=1100, requests=6)
    assert "closed" in table.text
    assert venue.world.rejected == []


async def test_a_withdrawn_permission_is_named_at_the_next_press(venue):
    table = await venue.dealt_table()
    venue.channel.deny("view_channel")
    venue.world.expire_tokens()
    await sleep(31)
    assert [request.code for request in venue.requests()] == [50027, 50001]
    await venue.ben.press(table, "Stand")
    assert "I lack **View Channel**" in table.text
    assert "The dealer plays" in table.text
    await venue.left_alone(ann=1100, ben=1100, requests=8)


async def test_an_embed_that_discord_drops_is_replaced_by_the_reason(venue):
    table = await venue.dealt_table()
    venue.channel.deny("embed_links")
    venue.world.expire_tokens()
    await sleep(31)
    assert "I lack **Embed Links**" in table.text
    await venue.left_alone(ann=1100, ben=1100, requests=3)


@pytest.mark.parametrize("permission", ["send_messages", "embed_links"])
async def test_a_buried_table_that_may_not_be_posted_stays_and_says_why(venue, permission):
    table = await venue.dealt_table()
    venue.channel.deny(permission)
    for _ in range(10):
        venue.ben.say(venue.channel, "hello")
    await sleep(70)
    assert venue.table is table
    assert f"I lack **{permission.replace('_', ' ').title()}**" in table.text
    await venue.left_alone(ann=1100, ben=1100, requests=7)


async def test_an_expired_token_is_tried_once_and_then_the_channel_serves(venue):
    table = await venue.dealt_table()
    venue.world.expire_tokens()
    await venue.left_alone(ann=1100, ben=1100, requests=7)
    assert len(venue.requests("/webhooks/")) == 1
    assert "closed" in table.text


async def test_a_token_is_not_used_near_the_end_of_its_life(venue):
    await venue.dealt_table()
    venue.world.skip(14 * 60)
    await venue.left_alone(ann=1100, ben=1100, requests=6)
    assert venue.requests("/webhooks/") == []


async def test_removing_the_bot_pays_dealt_hands_and_returns_open_bets(venue):
    await venue.dealt_table()
    await venue.ben.slash(venue.guild.channel("lounge"), "bet", amount="50")
    venue.world.expire_tokens()
    venue.guild.remove_bot()
    await sleep(1)
    assert venue.chips(venue.ben) == (1100, 0)
    await venue.left_alone(ann=1100, ben=1100, requests=5)
