import asyncio
import io
import os
import signal
import sys
from functools import partial

import aiohttp
import discord as dpy
import orjson
import pytest

from tests.loopback import BotProcess, Loopback, Unanswered, Upload, World, counter
from tests.loopback import world as world_module
from tests.support.windows import posix_only


@pytest.fixture
async def discord():
    async with Loopback(shards=2) as discord:
        yield discord
    assert discord.violations == []


@pytest.fixture
def channel(discord):
    return discord.guild(shard=1).channel()


@pytest.fixture
def ann(discord):
    return discord.user("Ann")


@pytest.fixture
async def bot(discord, channel):
    async with discord.running(counter.Counter()) as bot:
        assert discord.api_url == dpy.http.Route.BASE
        yield bot


async def ask(bot, user, channel):
    """An unanswered interaction, as the user and as the bot see it."""
    sent = user.slash(channel, "ask")
    seen = await user.world.until(lambda: dpy.utils.get(bot.seen, id=sent.id))
    return sent, seen


async def code_of(request):
    with pytest.raises(dpy.HTTPException) as caught:
        await request
    return caught.value.code


async def test_commands_buttons_menus_and_modals_go_round(discord, bot, ann, channel):
    assert (await ann.autocomplete(channel, "count", start=4)).choices == {"twice": 8}
    message = (await ann.slash(channel, "count", start=4)).message
    assert (message.text, message.buttons) == ("Count 4", ["Add", "Type"])
    assert (await ann.press(message, "Add")).callback == 7
    await ann.select(message, "Ten")
    assert (await ann.submit(await ann.press(message, "Type"), "21")).callback == 6
    await discord.until(lambda: message.text == "Count 21")
    assert [old.text[6:] for old in message.history] == ["4", "5", "10", "21"]
    assert (await ann.slash(ann.dm, "count")).message.text == "Count 0"
    assert discord.rejected == []


async def test_a_click_reaches_the_bot_only_while_its_id_is_on_the_message(bot, ann, channel):
    message = (await ann.slash(channel, "count")).message
    old = message.snapshot()
    await asyncio.gather(ann.press(message, "Add"), ann.press(message, "Add"))
    assert message.text == "Count 1"
    with pytest.raises(Unanswered, match="left the message"):
        await ann.press(old, "Add")
    await ann.press(old, "Type")
    assert bot.seen[-1].message.embeds[0].title == "Count 1"


async def test_a_user_cannot_do_what_the_client_would_not_allow(bot, ann, channel):
    message = (await ann.slash(channel, "count")).message
    for attempt in (
        lambda: ann.press(message, "Never"),
        lambda: ann.slash(channel, "count", start=100),
        lambda: ann.slash(channel, "file shout"),
        lambda: ann.slash(channel, "nonsense"),
    ):
        with pytest.raises(LookupError):
            attempt()


async def test_files_travel_both_ways(discord, bot, ann, channel):
    bob = channel.guild.join(discord.user("Bob"), nick="Bobby")
    reply = await ann.slash(channel, "file shout", file=Upload("a b.txt", b"hi" * 2**20), at=bob)
    assert (reply.message.text, reply.message.files) == ("Bobby", {"loud.txt": b"HI" * 2**20})


async def test_an_interaction_is_answered_once_and_in_time(discord, bot, ann, channel):
    sent, seen = await ask(bot, ann, channel)
    assert await code_of(seen.followup.send("early")) == 10015
    await seen.response.defer(ephemeral=True)
    assert discord.handle("POST", f"/interactions/1/{sent.token}/callback", {"type": 5})[0] == 400
    assert discord.requests[-1].code == 40060
    await seen.followup.send("first")
    second = await seen.followup.send("second")
    await second.edit(content="edited")
    assert ((await sent).message.text, sent.message.ephemeral) == ("first", True)
    assert [message.text for message in sent.followups] == ["edited"]
    by_channel = seen.channel.get_partial_message(sent.message.id)
    assert await code_of(by_channel.edit(content="x")) == 10008
    await seen.delete_original_response()
    assert await code_of(seen.edit_original_response(content="x")) == 10008

    late, seen_late = await ask(bot, ann, channel)
    discord.skip(15 * 60)
    assert await code_of(seen.followup.send("stale")) == 50027
    assert await code_of(seen_late.response.send_message("late")) == 10062
    with pytest.raises(Unanswered):
        await late


async def test_permissions_bind_channel_routes_but_not_tokens(bot, ann, channel):
    channel.guild.join(ann, manage_guild=True)
    channel.deny("send_messages", "embed_links")
    sent, seen = await ask(bot, ann, channel)
    assert seen.permissions.manage_guild
    assert not seen.app_permissions.embed_links
    assert not seen.channel.permissions_for(seen.guild.me).send_messages
    await seen.response.send_message("Words", embed=dpy.Embed(title="Embed"))
    assert sent.message.text == "Words\nEmbed"
    assert await code_of(seen.channel.send("x")) == 50013
    message = seen.channel.get_partial_message(sent.message.id)
    await message.edit(embed=dpy.Embed(title="Dropped"))
    assert sent.message.text == "Words"
    channel.deny("view_channel")
    assert await code_of(message.edit(content="x")) == 50001


async def test_threads_archive_channels_vanish_and_the_bot_is_removed(discord, bot, ann, channel):
    thread = channel.thread()
    _, seen = await ask(bot, ann, thread)
    message = await seen.channel.send("x", file=dpy.File(io.BytesIO(b"1"), "one.txt"))
    thread.archive()
    assert await code_of(message.edit(content="y")) == 50083
    await seen.channel.send("reopens")
    assert (await message.edit(content="y")).attachments[0].filename == "one.txt"
    thread.archive(locked=True)
    assert await code_of(seen.channel.send("x")) == 160005
    thread.delete()
    assert await code_of(message.edit(content="z")) == 10003
    channel.guild.remove_bot()
    await discord.until(lambda: not bot.guilds)
    discord.allow_user_installs()
    ann.install()
    for command in discord.commands:
        command["integration_types"] = [0, 1]
    asked, seen = await ask(bot, ann, channel)
    assert not seen.is_guild_integration()
    await seen.response.send_message("first")
    for _ in range(5):
        await seen.followup.send("more")
    assert (await code_of(seen.followup.send("more")), len(asked.followups)) == (40094, 5)
    assert await code_of(seen.channel.send("x")) == 50001


async def test_members_emojis_and_commands_can_be_fetched(discord, bot, ann, channel):
    channel.guild.join(ann)
    guild, gone = bot.get_guild(channel.guild.id), discord.user("Gone")
    assert [m.name for m in await guild.query_members(user_ids=[ann.id, gone.id])] == ["Ann"]
    assert await code_of(guild.fetch_member(gone.id)) == 10007
    emoji = await bot.create_application_emoji(name="ace", image=b"\x89PNG\r\n\x1a\n")
    assert await bot.fetch_application_emojis() == [emoji]
    before = await bot.tree.fetch_commands()
    assert [c.id for c in await bot.tree.sync()] == [c.id for c in before]
    assert (len(before), discord.syncs) == (3, 2)


async def test_faults_hit_only_the_next_matching_requests(discord, bot, channel):
    send = bot.get_channel(channel.id).send
    discord.faults.rate_limit("POST", "/messages$", 0.01, times=2)
    await send("retried")
    assert [request.status for request in discord.requests[-3:]] == [429, 429, 200]
    discord.faults.fail("*", "/channels/", 400, 200000)
    assert await code_of(send("blocked")) == 200000
    for after in (False, True):
        discord.faults.drop("POST", "/messages", after=after)
        with pytest.raises(aiohttp.ClientError):
            await send(f"after={after}", nonce=7)
    await send("the same nonce", nonce=7)
    delay = discord.faults.delay("POST", "/messages", 0.3)
    slow = asyncio.create_task(send("slow"))
    await discord.until(lambda: not delay.left)
    assert [message.text for message in channel.messages] == ["retried", "after=True"]
    assert (await slow).content == "slow"


async def test_a_global_limit_halts_every_route_but_those_of_tokens(discord, bot, ann, channel):
    discord.limit_globally(60)
    status, body = discord.handle("GET", "/users/@me")
    assert (status, body["global"]) == (429, True)
    assert (await ann.slash(channel, "count")).message.text == "Count 0"
    discord.skip(60)
    assert discord.handle("GET", "/users/@me")[0] == 200


async def test_follow_ups_share_their_channels_limit(discord, bot, ann, channel):
    def follow_up(sent):
        return discord.handle("POST", f"/webhooks/1/{sent.token}", {"content": "x", "flags": 64})[0]

    first, second = await ann.slash(channel, "count"), await ann.slash(channel, "count")
    assert [follow_up(first) for _ in range(30)] == [200] * 30
    assert follow_up(second) == 429
    assert follow_up(await ann.slash(channel.guild.channel("other"), "count")) == 200
    discord.skip(60)
    assert follow_up(second) == 200


async def test_history_is_read_in_pages_where_the_bot_may(bot, ann, channel):
    first, *later = (ann.say(channel, str(number)) for number in range(4))
    read = partial(bot.get_channel(channel.id).history, after=dpy.Object(first.id), limit=2)
    assert [message.id async for message in read()] == [message.id for message in later[:2]]
    channel.deny("read_message_history")
    assert [message async for message in read()] == []


def test_a_nonce_is_remembered_for_only_a_few_minutes():
    world = World()
    channel = world.guild().channel()
    for minutes, posted in ((0, 1), (1, 1), (5, 2)):
        world.skip(minutes * 60)
        body = {"content": "x", "nonce": "7", "enforce_nonce": True}
        world.handle("POST", f"/channels/{channel.id}/messages", body)
        assert len(channel.messages) == posted


async def test_a_resumed_shard_gets_the_events_it_missed(discord, bot, ann, channel):
    sessions = list(discord.sessions)
    discord.reconnect()
    assert (await ann.slash(channel, "count")).message.text == "Count 0"
    await discord.until(lambda: all(session.send for session in sessions))
    assert discord.sessions == sessions
    discord.reconnect(resumable=False)
    await discord.until(lambda: sum(session.ready for session in discord.sessions) == 2)
    assert (await ann.slash(channel, "count")).message.text == "Count 0"


@pytest.mark.parametrize("intent", [False, True])
async def test_chat_reaches_only_a_bot_with_the_intent(discord, ann, channel, intent):
    async with discord.running(counter.Counter(guild_messages=intent)) as bot:
        ann.say(channel, "hello")
        await ask(bot, ann, channel)
        assert [message.content for message in bot.cached_messages] == [""] * intent


@posix_only
@pytest.mark.soak
async def test_processes_share_the_shards_and_survive_a_kill(discord, ann, channel, tmp_path):
    def process(shard, **settings):
        command = sys.executable, counter.__file__
        shards = {"HOLECARD_SHARD_COUNT": 2, "HOLECARD_SHARD_IDS": shard}
        return BotProcess(discord, tmp_path, command, **shards, **settings)

    async with process(0) as zero, process(1) as one:
        message = (await ann.slash(channel, "count")).message
        assert await one.kill() == -signal.SIGKILL
        assert (await ann.slash(ann.dm, "count")).callback == 4
        await one.start()
        assert (await ann.press(message, "Add")).message.text == "Count 1"
        assert await zero.terminate() == -signal.SIGTERM
        assert one.output.count("Shard ID 1 has connected") == 2
    assert discord.rejected == []
    with pytest.raises(RuntimeError, match="Improper token"):
        await process(0, DISCORD_TOKEN="wrong").start()


def row(*custom_ids, label="Go"):
    buttons = [{"type": 2, "style": 1, "label": label, "custom_id": id} for id in custom_ids]
    return {"type": 1, "components": buttons}


@pytest.mark.parametrize(
    ("most", "body"),
    [
        (2000, lambda n: {"content": "x" * n}),
        (256, lambda n: {"embeds": [{"title": "x" * n}]}),
        (1024, lambda n: {"embeds": [{"fields": [{"name": "x", "value": "x" * n}]}]}),
        (3000, lambda n: {"embeds": [{"description": "x" * n}] * 2}),
        (80, lambda n: {"components": [row("a", label="x" * n)]}),
        (100, lambda n: {"components": [row("x" * n)]}),
        (1, lambda n: {"components": [row("a")] * n}),
        (5, lambda n: {"components": [row(*map(str, range(n)))]}),
        (5, lambda n: {"components": [row(str(id)) for id in range(n)]}),
    ],
)
def test_a_message_may_reach_a_limit_but_not_pass_it(most, body):
    world = World()
    path = f"/channels/{world.guild().channel().id}/messages"
    assert world.handle("POST", path, body(most))[0] == 200
    assert world.handle("POST", path, body(most + 1))[1]["code"] == 50035


def test_a_world_on_a_fake_clock_needs_no_socket_or_loop_and_forgets(monkeypatch):
    monkeypatch.setattr(world_module, "KEPT", 3)
    world, frames = World(clock=lambda: 1_800_000_000, record=False), []
    channel, ann = world.guild().channel(), world.user()
    world.identify(frames.append)
    world.handle("PUT", "/applications/1/commands", [{"name": "go", "description": "Go."}])
    for _ in range(5):
        sent = ann.slash(channel, "go")
        path = "/interactions/{id}/{token}/callback".format(**orjson.loads(frames[-1])["d"])
        world.handle("POST", path, {"type": 4, "data": {"content": "Gone"}})
    assert (sent.message.text, sent.latency) == ("Gone", 0)
    assert dpy.utils.snowflake_time(sent.id).timestamp() == 1_800_000_000
    assert (len(world.interactions), len(channel.messages), world.requests) == (3, 3, [])


@pytest.mark.skipif("DISCORD_OPENAPI" not in os.environ, reason="DISCORD_OPENAPI is not set")
def test_a_body_that_the_api_description_forbids_is_a_violation():
    world = World()
    path = f"/channels/{world.guild().channel().id}/messages"
    world.handle("POST", path, {"embeds": [{"title": "x", "color": -1}]})
    [violation] = world.violations
    assert "$.embeds[0].color" in violation
