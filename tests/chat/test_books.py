"""Who is in the books, where that turns on what Discord tells the bot."""

import asyncio

import pytest

from bot.chat import deleted, members

FOR_SERVERS = {
    "staff",
    "tournament",
    "duel",
    "bet",
    "table",
    "give",
    "leaderboard",
    "casino",
    "shop",
}


@pytest.fixture
def olive(casino):
    return casino.guild.join(casino.world.user("Olive"), manage_guild=True)


async def said(user, channel, command, /, **options):
    return (await user.slash(channel, command, **options)).message.text


async def test_server_commands_are_registered_for_servers_alone(casino):
    contexts = {command["name"]: command["contexts"] for command in casino.world.commands}
    assert {name for name, where in contexts.items() if where == [0]} == FOR_SERVERS
    assert all(contexts[name] == [0, 1] for name in contexts.keys() - FOR_SERVERS)


async def test_an_old_registration_shows_no_balance_in_a_dm(casino):
    ann, ben = casino.ann, casino.ben
    await ben.slash(ben.dm, "daily")
    for command in casino.world.commands:
        command["contexts"] = [0, 1]
    for command, options in (
        ("leaderboard", {}),
        ("table", {}),
        ("bet", {"amount": "5"}),
        ("give", {"user": ben, "amount": "5"}),
        ("casino settings", {}),
    ):
        assert "only works in a server" in await said(ann, ann.dm, command, **options)
    old = ann.dm.post(casino.world.bot, {"content": "Richest", "components": [old_pager(ann)]})
    assert "only works in a server" in (await ann.press(old, "Next")).message.text
    assert casino.rig.store.rows("SELECT name FROM players") == [("Ben",)]


def old_pager(user):
    id = f"board:{user.id}:1:richest:0:0"
    return {"type": 1, "components": [{"type": 2, "style": 2, "label": "Next", "custom_id": id}]}


async def test_roles_and_boards_work_with_no_bot_member(casino, olive):
    vip, channel = casino.guild.role("VIP"), casino.channel
    casino.guild.join(casino.ann, vip)
    casino.guild.remove_bot(keep_commands=True)
    await olive.slash(channel, "casino roles", add=vip)
    await olive.slash(channel, "casino channels", add=channel)
    assert "Day 1" in await said(casino.ann, channel, "daily")
    assert f"<@&{vip.id}>" in await said(casino.ben, channel, "daily")
    board = await casino.ben.slash(channel, "leaderboard")
    assert "`#1` **Ann** · 1,200" in board.message.text
    assert board.latency < members.ANSWER_SECONDS  # on the fake clock: nobody was asked


async def test_a_deleted_role_or_channel_locks_nobody_out(casino, olive):
    vip, lounge = casino.guild.role("VIP"), casino.guild.channel("lounge")
    await olive.slash(casino.channel, "casino roles", add=vip)
    await olive.slash(casino.channel, "casino channels", add=lounge)
    await olive.slash(lounge, "casino channel-book", book="crockfords")
    await casino.rig.stop()
    lounge.delete()
    casino.guild.roles.remove(vip)
    await casino.rig.start()
    assert "Day 1" in await said(casino.ann, casino.channel, "daily")
    assert "Everyone, in any channel" in await said(olive, casino.channel, "casino settings")
    assert "**Holecard** took deleted" in await said(olive, casino.channel, "casino log")


async def test_an_archived_thread_stays_on_the_list_until_it_is_deleted(casino, olive):
    thread = casino.channel.thread()
    await olive.slash(casino.channel, "casino channels", add=thread)
    thread.archive()
    for _ in range(2):
        assert f"<#{thread.id}>" in await said(casino.ann, casino.channel, "daily")
    assert len(casino.requests(f"/channels/{thread.id}$")) == 1
    thread.delete()
    await asyncio.sleep(deleted.TRUSTED_SECONDS + 1)
    assert "Day 1" in await said(casino.ann, casino.channel, "daily")


async def test_a_thread_follows_its_channels_book(casino, olive):
    thread = casino.channel.thread()
    await olive.slash(casino.channel, "casino channel-book", book="crockfords")
    for command in ("rules", "strategy"):
        assert "crockfords" in await said(casino.ann, thread, command)
    assert "Rule book: classic" in await said(olive, thread, "casino channel-book", book="classic")
    cleared = await said(olive, casino.channel, "casino channel-book", channel=thread)
    assert "Rule book: crockfords" in cleared
