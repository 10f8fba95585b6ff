from asyncio import sleep

import pytest

from bot.chat.delivery import BURIED_UNDER


def pings(casino):
    return [message for message in casino.channel.messages if "your turn," in message.text]


async def ben_is_called(casino):
    table = await casino.dealt_table()
    await casino.ben.press(table, "Ping me")
    await casino.ann.press(table, "Stand")
    await sleep(1)
    return table


async def test_only_those_who_asked_are_pinged_and_the_ping_goes_with_the_turn(casino):
    table = await ben_is_called(casino)
    await casino.ben.press(table, "Hint")
    [ping] = [request.body for request in casino.requests("/channels/.*/messages$")]
    assert ping["content"].startswith(f"<@{casino.ben.id}> it is your turn")
    assert ping["allowed_mentions"] == {"parse": [], "users": [casino.ben.id]}
    assert pings(casino)
    await casino.ben.press(table, "Stand")
    await sleep(0.1)
    assert not pings(casino)


async def test_a_ping_does_not_count_as_chat(casino):
    table = await ben_is_called(casino)
    for _ in range(BURIED_UNDER - 1):
        casino.ann.say(casino.channel, "hello")
    await sleep(60)
    assert casino.table is table


async def test_a_bot_that_stops_takes_its_pings_down(casino):
    await ben_is_called(casino)
    await casino.rig.stop()
    assert not pings(casino)


@pytest.mark.parametrize("method", ["POST", "DELETE"])
async def test_a_ping_that_fails_harms_nothing(casino, method):
    table = await casino.dealt_table()
    await casino.ben.press(table, "Ping me")
    casino.faults.drop(method, "/channels/")
    await casino.left_alone(ann=1100, ben=1100, requests=9)


async def test_a_private_thread_that_refuses_pings_is_explained(casino):
    casino.faults.fail("POST", "/channels/", 403, 50001)
    assert "In a private thread, mention me" in (await ben_is_called(casino)).text


async def test_a_voice_chat_names_connect(casino):
    casino.channel = casino.guild.voice_chat()
    casino.channel.deny("connect")
    assert "I lack **Connect**" in (await ben_is_called(casino)).text


async def test_with_no_bot_member_the_table_asks_to_be_added_and_tokens_carry_it(casino):
    casino.guild.remove_bot(keep_commands=True)
    await sleep(1)
    table = await ben_is_called(casino)
    assert "not a member of this server" in table.text
    assert "oauth2/authorize" in table.text
    assert "I lack" not in table.text
    await casino.left_alone(ann=1100, ben=1100, requests=9)
    assert "has closed" in table.text
    assert casino.world.rejected == []
