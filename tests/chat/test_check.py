"""`/casino check`."""

from asyncio import sleep

import pytest

from tests.chat.casino import Casino
from tests.loopback import Channel

POSTING = "POST", r"/channels/\d+/messages"
PRIVATE_THREAD = 12


async def check(casino, channel=None):
    casino.guild.join(casino.ann, manage_guild=True)
    asked = casino.ann.slash(channel or casino.channel, "casino check")
    await sleep(60)
    assert asked.message.ephemeral
    return asked


def faults(asked):
    return [line for line in asked.message.text.splitlines() if line.startswith("❌")]


async def test_it_posts_edits_attaches_and_pings_and_shows_the_cards_and_a_full_table(casino):
    asked = await check(casino)
    assert asked.message.text.startswith("This channel works")
    assert asked.message.text.count("✅") == 6
    cards, table, picture, ping = [m for m in casino.channel.messages if not m.ephemeral]
    assert (len(cards.history), cards.text.count("<:")) == (2, 53)
    assert all(name in table.text for name in ("Ada", "Ben", "Cleo", "Dev", "Eve", "Finn"))
    assert table.controls
    assert all(c["disabled"] and c["custom_id"].startswith("sample:") for c in table.controls)
    assert picture.files["card.png"].startswith(b"\x89PNG")
    assert f"<@{casino.ann.id}>" in ping.text
    [pinged] = [r.body for r in casino.requests("/channels") if r.body["content"] == ping.text]
    assert [*map(int, pinged["allowed_mentions"]["users"])] == [casino.ann.id]
    assert (casino.rig.bot.pit.sessions, casino.world.rejected, asked.followups) == ({}, [], [])


@pytest.mark.parametrize(
    ("denied", "step", "cure"),
    [
        (["view_channel"], "Post a message", "**View Channel**"),
        (["send_messages", "attach_files"], "Post a", "**Send Messages** and **Attach Files**"),
        (["embed_links"], "Show a table", "**Embed Links**"),
        (["attach_files"], "Attach a picture", "**Attach Files**"),
    ],
)
async def test_it_names_what_failed_and_the_permission_that_mends_it(casino, denied, step, cure):
    casino.channel.deny(*denied)
    [fault] = faults(await check(casino))
    assert step in fault
    assert f"Allow me {cure} under" in fault
    assert any("Finn" in message.text for message in casino.channel.messages)


async def test_a_private_thread_needs_the_bot_as_a_member(casino):
    thread = Channel(casino.world, PRIVATE_THREAD, "den", casino.guild, parent=casino.channel)
    casino.faults.fail(*POSTING, 403, 50001)
    [fault] = faults(await check(casino, thread))
    assert fault.endswith(
        "This thread is private, so I must be a member: mention me here to add me."
    )


async def test_a_voice_chat_needs_connect(casino):
    casino.faults.fail(*POSTING, 403, 50001)
    lounge = casino.guild.voice_chat()
    lounge.deny("connect")
    [fault] = faults(await check(casino, lounge))
    assert "Allow me **Connect** under" in fault


async def test_with_no_bot_member_it_gives_the_invite_and_shows_the_samples_privately(casino):
    casino.guild.remove_bot(keep_commands=True)
    asked = await check(casino)
    [fault] = faults(asked)
    assert "no permission mends that" in fault
    assert casino.rig.bot.invite in fault
    assert [message.ephemeral for message in asked.followups] == [True, True]
    assert casino.requests("/channels") == []


async def test_other_faults_are_not_blamed_on_a_permission(casino):
    casino.faults.delay("PATCH", "/channels/", 30)
    [slow] = faults(await check(casino))
    assert "Edit it.** Discord was slow or failed" in slow
    casino.faults.fail(*POSTING, 400, 200000)
    [blocked] = faults(await check(casino))
    assert "AutoMod blocked it" in blocked


async def test_it_says_how_many_cards_are_still_text(rig, stack):
    casino = Casino(rig, stack)
    rig.upload_cards()
    del rig.world.emojis["Kd"]
    casino.faults.delay("POST", "/emojis", 600)
    await rig.start()
    assert "52 of 53 card pictures" in (await check(casino)).message.text
    assert any("`K♦`" in message.text for message in casino.channel.messages)
