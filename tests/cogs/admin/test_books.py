"""Who is in the books, where that turns on what Discord tells the bot."""

import asyncio

import pytest

from bot.chat import members

FOR_SERVERS = {
    "staff",
    "tournament",
    "bet",
    "table",
    "give",
    "leaderboard",
    "casino",
    "shop",
}


@pytest.fixture
def olive(venue):
    return venue.guild.join(venue.world.user("Olive"), manage_guild=True)


async def said(user, channel, command, /, **options):
    return (await user.slash(channel, command, **options)).message.text


async def test_server_commands_are_registered_for_servers_alone(venue):
    contexts = {command["name"]: command["contexts"] for command in venue.world.commands}
    assert {name for name, where in contexts.items() if where == [0]} == FOR_SERVERS
    assert all(contexts[name] == [0, 1] for name in contexts.keys() - FOR_SERVERS)


async def test_an_old_registration_shows_no_balance_in_a_dm(venue):
    ann, ben = venue.ann, venue.ben
    await ben.slash(ben.dm, "daily")
    for command in venue.world.commands:
        command["contexts"] = [0, 1]
    for command, options in (
        ("leaderboard", {}),
        ("table", {}),
        ("bet", {"amount": "5"}),
        ("give", {"user": ben, "amount": "5"}),
        ("casino settings", {}),
    ):
        assert "only works in a server" in await said(ann, ann.dm, command, **options)
    old = ann.dm.post(venue.world.bot, {"content": "Richest", "components": [old_pager(ann)]})
    assert "only works in a server" in (await ann.press(old, "Next")).message.text
    assert venue.rig.store.rows("SELECT name FROM players") == [("Ben",)]


def old_pager(user):
    id = f"board:{user.id}:1:richest:0:0"
    return {"type": 1, "components": [{"type": 2, "style": 2, "label": "Next", "custom_id": id}]}


async def test_roles_and_boards_work_with_no_bot_member(venue, olive):
    vip, channel = venue.guild.role("VIP"), venue.channel
    venue.guild.join(venue.ann, vip)
    venue.guild.remove_bot(keep_commands=True)
    await olive.slash(channel, "casino roles", add=vip)
    await olive.slash(channel, "casino channels", add=channel)
    assert "Day 1" in await said(venue.ann, channel, "daily")
    assert f"<@&{vip.id}>" in await said(venue.ben, channel, "daily")
    board = await venue.ben.slash(channel, "leaderboard", board="richest")
    assert "`#1` **Ann** · 1,200" in board.message.text
    assert board.latency < members.ANSWER_SECONDS  # on the fake clock: nobody was asked


async def test_deleting_the_last_allowed_role_or_channel_keeps_play_shut(venue, olive):
    vip, lounge = venue.guild.role("VIP"), venue.guild.channel("lounge")
    await olive.slash(venue.channel, "casino roles", add=vip)
    await olive.slash(venue.channel, "casino channels", add=lounge)
    await olive.slash(lounge, "casino channel-book", book="crockfords")
    await venue.rig.stop()
    lounge.delete()
    venue.guild.roles.remove(vip)
    await venue.rig.start()
    for _ in range(2):
        assert "`/casino channels`" in await said(venue.ann, venue.channel, "daily")
    assert len(venue.requests(f"/channels/{lounge.id}$")) == 1
    await olive.slash(venue.channel, "casino channels", add=venue.channel)
    assert "role was deleted" in await said(venue.ann, venue.channel, "daily")
    await olive.slash(venue.channel, "casino roles", clear=True)
    await asyncio.sleep(members.TRUSTED_SECONDS + 1)
    assert "Day 1" in await said(venue.ann, venue.channel, "daily")
    assert (await venue.rig.bot.casinos.get(venue.guild.id)).named_channels == {venue.channel.id}
    assert "**Holecard** removed deleted" in await said(olive, venue.channel, "casino log")


async def test_an_archived_thread_stays_on_the_list_until_it_is_deleted(venue, olive):
    thread = venue.channel.thread()
    await olive.slash(venue.channel, "casino channels", add=thread)
    thread.archive()
    for _ in range(2):
        assert f"<#{thread.id}>" in await said(venue.ann, venue.channel, "daily")
    assert len(venue.requests(f"/channels/{thread.id}$")) == 1
    await olive.slash(venue.channel, "casino channels", add=venue.guild.channel("lounge"))
    assert f"<#{thread.id}>" in await said(venue.ann, venue.channel, "daily")
    thread.delete()
    await asyncio.sleep(members.TRUSTED_SECONDS + 1)
    assert f"<#{thread.id}>" not in await said(venue.ann, venue.channel, "daily")


async def test_a_thread_follows_its_channels_book(venue, olive):
    thread = venue.channel.thread()
    await olive.slash(venue.channel, "casino channel-book", book="crockfords")
    for command in ("rules", "strategy"):
        assert "crockfords" in await said(venue.ann, thread, command)
    assert "Rule book: classic" in await said(olive, thread, "casino channel-book", book="classic")
    cleared = await said(olive, venue.channel, "casino channel-book", channel=thread)
    assert "Rule book: crockfords" in cleared
