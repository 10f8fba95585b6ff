"""Someone who has added the app to their own account plays where the bot is not."""

from asyncio import sleep

import pytest

from tests.chat.casino import SOLO, Casino

PERSONAL = {
    *("blackjack", "train", "challenge", "daily", "balance", "stats", "history", "reminders"),
    *("help", "rules", "strategy", "fair", "verify", "privacy", "break"),
}


@pytest.fixture
async def casino(rig, stack):
    """Its channel is a group DM, and only Ann has the app."""
    casino = Casino(rig, stack)
    rig.world.allow_user_installs()
    casino.ann.install()
    casino.channel = casino.ann.group_dm()
    rig.upload_cards()
    await rig.start()
    yield casino
    assert rig.world.rejected == []


def offered_to_users(world):
    return {command["name"] for command in world.commands if 1 in command["integration_types"]}


async def test_commands_follow_the_portals_switch(rig):
    await rig.start()
    assert rig.world.commands
    assert offered_to_users(rig.world) == set()
    await rig.crash()
    rig.world.allow_user_installs()
    await rig.start()
    assert offered_to_users(rig.world) >= PERSONAL
    assert offered_to_users(rig.world).isdisjoint({"bet", "table", "give", "casino", "leaderboard"})


async def test_a_hand_in_a_group_dm_is_played_through_a_restart(casino):
    ann, hand = casino.ann, await casino.solo_hand()
    assert not hand.ephemeral
    refusal = (await casino.ben.press(hand, "Hit")).message
    assert (refusal.ephemeral, "someone else's hand" in refusal.text) == (True, True)
    await ann.press(hand, "Hit")
    await casino.rig.crash()
    casino.world.expire_tokens()
    await casino.rig.start()
    await sleep(5)
    for move in ("Hit", "Hit", "Stand"):
        await ann.press(hand, move)
    assert "You win 100" in hand.text
    assert (await ann.slash(casino.channel, "verify")).message.data["embeds"]
    assert "1,100" in (await ann.slash(ann.dm, "balance")).message.text
    assert casino.requests("/channels") == []


async def test_with_no_token_left_the_timer_settles_in_silence(casino):
    hand = await casino.solo_hand()
    await casino.rig.crash()
    await casino.rig.start()
    await sleep(125)
    assert (casino.chips(casino.ann), casino.requests("/channels")) == ((900, 0), [])
    await casino.ann.press(hand, "Hit")
    assert "Time ran out" in hand.text


async def test_a_server_without_the_bot_gets_no_casino_and_may_force_privacy(casino):
    server = casino.world.guild(has_bot=False)
    server.allows_external_apps = False
    casino.channel = server.channel()
    hand = await casino.solo_hand()
    await casino.ann.press(hand, "Hit")
    await sleep(125)
    assert (hand.ephemeral, "Time ran out" in hand.text) == (True, True)
    await casino.ann.press(hand, "Again")
    await sleep(1)
    assert casino.channel.messages == [hand]
    assert "Time ran out" not in hand.text
    rows = casino.rig.store.rows
    assert rows("SELECT guild, channel FROM tables") == [(0, 0)]
    assert rows("SELECT guild FROM players UNION SELECT guild FROM casinos") == [(0,)]
    assert casino.requests("/channels") == []


async def test_a_server_with_the_bot_keeps_its_allow_list_and_wallets(casino):
    ann, server = casino.ann, casino.guild
    allowed, other = server.channel(), server.channel("general")
    await server.join(casino.ben, manage_guild=True).slash(allowed, "casino channels", add=allowed)
    assert f"<#{allowed.id}>" in (await ann.slash(other, "blackjack", bet="10")).message.text
    casino.stack(SOLO)
    await ann.slash(allowed, "blackjack", bet="10")
    assert casino.rig.store.rows("SELECT DISTINCT guild FROM players") == [(server.id,)]


async def test_a_panel_left_in_a_server_gives_no_say_over_the_dms_casino(casino):
    owner = casino.guild.join(casino.ann, manage_guild=True)
    panel = (await owner.slash(casino.guild.channel(), "casino settings")).message
    casino.guild.remove_bot()
    answer = await owner.press(panel, custom_id=panel.controls[0]["custom_id"])
    assert "member of this server" in answer.message.text


async def test_the_personal_commands_answer_in_private(casino):
    for command in ("daily", "balance", "stats", "history", "help", "train", "challenge"):
        answer = await casino.ann.slash(casino.channel, command)
        assert "went wrong" not in answer.message.text
    await sleep(1)
    assert [message.ephemeral for message in casino.channel.messages] == [True] * 7


async def test_a_result_that_was_forced_private_can_still_be_shared(casino):
    ann, server = casino.ann, casino.world.guild(has_bot=False)
    server.allows_external_apps = False
    paper = (await ann.slash(server.channel(), "challenge")).message
    for _ in range(10):
        await sleep(1)
        await ann.press(paper, paper.buttons[0])
    assert (await ann.press(paper, "Share")).message.ephemeral
    result = (await ann.slash(casino.channel, "challenge")).message
    assert not (await ann.press(result, "Share")).message.ephemeral
