from asyncio import sleep

import pytest

from bot.chat.table.delivery import BURIED_UNDER


def pings(venue):
    return [message for message in venue.channel.messages if "your turn (" in message.text]


async def ask_for_pings(user, table):
    panel = (await user.press(table, "More…")).message
    await user.press(panel, "Ping me")


async def ben_is_called(venue):
    table = await venue.dealt_table()
    await ask_for_pings(venue.ben, table)
    await venue.ann.press(table, "Stand")
    await sleep(1)
    return table


async def test_only_those_who_asked_are_pinged_and_the_ping_goes_with_the_turn(venue):
    table = await ben_is_called(venue)
    await venue.ben.press(table, "Hint")
    [ping] = [request.body for request in venue.requests("/channels/.*/messages$")]
    assert ping["content"].startswith(f"<@{venue.ben.id}> it is your turn")
    assert ping["allowed_mentions"] == {"parse": [], "users": [venue.ben.id]}
    assert pings(venue)
    await venue.play(venue.ben, table, "Stand")
    await sleep(0.1)
    assert not pings(venue)


async def test_a_ping_does_not_count_as_chat(venue):
    table = await ben_is_called(venue)
    for _ in range(BURIED_UNDER - 1):
        venue.ann.say(venue.channel, "hello")
    await sleep(60)
    assert venue.table is table


async def test_a_bot_that_stops_takes_its_pings_down(venue):
    await ben_is_called(venue)
    await venue.rig.stop()
    assert not pings(venue)


@pytest.mark.parametrize("method", ["POST", "DELETE"])
async def test_a_ping_that_fails_harms_nothing(venue, method):
    table = await venue.dealt_table()
    await ask_for_pings(venue.ben, table)
    venue.faults.drop(method, "/channels/")
    await venue.left_alone(ann=1100, ben=1100, requests=9)


async def test_a_private_thread_that_refuses_pings_is_explained(venue):
    venue.faults.fail("POST", "/channels/", 403, 50001)
    assert "In a private thread, mention me" in (await ben_is_called(venue)).text


async def test_a_voice_chat_names_connect(venue):
    venue.channel = venue.guild.voice_chat()
    venue.channel.deny("connect")
    assert "I lack **Connect**" in (await ben_is_called(venue)).text


async def test_with_no_bot_member_the_table_asks_to_be_added_and_tokens_carry_it(venue):
    venue.guild.remove_bot(keep_commands=True)
    await sleep(1)
    table = await ben_is_called(venue)
    assert "[add me]" in table.text
    assert "oauth2/authorize" in table.text
    assert "I lack" not in table.text
    await venue.left_alone(ann=1100, ben=1100, requests=9)
    assert "has closed" in table.text
    assert venue.world.rejected == []
