"""Someone who has added the app to their own account plays where the bot is not."""

from asyncio import sleep

import pytest

from tests.support.venue import SOLO, Venue

PERSONAL = {
    *("blackjack", "train", "challenge", "daily", "balance", "stats", "history", "reminders"),
    *("help", "rules", "strategy", "fair", "verify", "privacy", "break"),
}


@pytest.fixture
async def venue(rig, stack):
    """Its channel is a group DM, and only Ann has the app."""
    venue = Venue(rig, stack)
    rig.world.allow_user_installs()
    venue.ann.install()
    venue.channel = venue.ann.group_dm()
    rig.upload_cards()
    await rig.start()
    yield venue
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


async def test_a_hand_in_a_group_dm_is_played_through_a_restart(venue):
    ann, hand = venue.ann, await venue.solo_hand()
    assert not hand.ephemeral
    refusal = (await venue.ben.press(hand, "Hit")).message
    assert (refusal.ephemeral, "someone else's hand" in refusal.text) == (True, True)
    await ann.press(hand, "Hit")
    await venue.rig.crash()
    venue.world.expire_tokens()
    await venue.rig.start()
    await sleep(5)
    await venue.play(ann, hand, "Hit", "Hit", "Stand")
    assert "You win 100" in hand.text
    assert (await ann.slash(venue.channel, "verify")).message.data["embeds"]
    assert "1,100" in (await ann.slash(ann.dm, "balance")).message.text
    assert venue.requests("/channels") == []


async def test_with_no_token_left_the_timer_settles_in_silence(venue):
    hand = await venue.solo_hand()
    await venue.rig.crash()
    await venue.rig.start()
    await sleep(125)
    assert (venue.chips(venue.ann), venue.requests("/channels")) == ((900, 0), [])
    await venue.ann.press(hand, "Hit")
    assert "Time ran out" in hand.text


async def test_a_server_without_the_bot_gets_no_casino_and_may_force_privacy(venue):
    server = venue.world.guild(has_bot=False)
    server.allows_external_apps = False
    venue.channel = server.channel()
    hand = await venue.solo_hand()
    await venue.ann.press(hand, "Hit")
    await sleep(125)
    assert (hand.ephemeral, "Time ran out" in hand.text) == (True, True)
    await venue.ann.press(hand, "Again")
    await sleep(1)
    assert venue.channel.messages == [hand]
    assert "Time ran out" not in hand.text
    rows = venue.rig.store.rows
    assert rows("SELECT guild, channel FROM tables") == [(0, 0)]
    assert rows("SELECT guild FROM players UNION SELECT guild FROM casinos") == [(0,)]
    assert venue.requests("/channels") == []


async def test_a_server_with_the_bot_keeps_its_allow_list_and_wallets(venue):
    ann, server = venue.ann, venue.guild
    allowed, other = server.channel(), server.channel("general")
    await server.join(venue.ben, manage_guild=True).slash(allowed, "casino channels", add=allowed)
    assert f"<#{allowed.id}>" in (await ann.slash(other, "blackjack", bet="10")).message.text
    venue.stack(SOLO)
    await ann.slash(allowed, "blackjack", bet="10")
    assert venue.rig.store.rows("SELECT DISTINCT guild FROM players") == [(server.id,)]


async def test_a_panel_left_in_a_server_gives_no_say_over_the_dms_casino(venue):
    owner = venue.guild.join(venue.ann, manage_guild=True)
    panel = (await owner.slash(venue.guild.channel(), "casino settings")).message
    venue.guild.remove_bot()
    answer = await owner.press(panel, custom_id=panel.controls[0]["custom_id"])
    assert "add me" in answer.message.text


async def test_the_personal_commands_answer_in_private(venue):
    for command in ("daily", "balance", "stats", "history", "help", "train", "challenge"):
        answer = await venue.ann.slash(venue.channel, command)
        assert "went wrong" not in answer.message.text
    await sleep(1)
    assert [message.ephemeral for message in venue.channel.messages] == [True] * 7


async def test_a_result_that_was_forced_private_can_still_be_shared(venue):
    ann, server = venue.ann, venue.world.guild(has_bot=False)
    server.allows_external_apps = False
    paper = (await ann.slash(server.channel(), "challenge")).message
    for _ in range(10):
        await sleep(1)
        await ann.press(paper, paper.buttons[0])
    assert (await ann.press(paper, "Share")).message.ephemeral
    result = (await ann.slash(venue.channel, "challenge")).message
    assert not (await ann.press(result, "Share")).message.ephemeral


@pytest.mark.parametrize("private", [False, True])
async def test_only_a_private_hand_shows_the_dm_balance_among_strangers(venue, private):
    venue.stack("Ah 9c Kd 9s")
    dealt = await venue.ann.slash(venue.channel, "blackjack", bet="100", private=private)
    assert "You win 150" in dealt.message.text
    assert ("1,150" in dealt.message.text) == private
