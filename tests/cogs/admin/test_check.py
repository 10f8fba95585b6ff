"""`/casino check`."""

from asyncio import sleep

import pytest

from bot.chat.table import emojis
from tests.loopback import Channel
from tests.support.venue import Venue

POSTING = "POST", r"/channels/\d+/messages"
PRIVATE_THREAD = 12


async def check(venue, channel=None):
    venue.guild.join(venue.ann, manage_guild=True)
    asked = venue.ann.slash(channel or venue.channel, "casino check")
    await sleep(60)
    assert asked.message.ephemeral
    return asked


def faults(asked):
    return [line for line in asked.message.text.splitlines() if line.startswith("❌")]


async def test_it_posts_edits_attaches_and_pings_and_shows_the_cards_and_a_full_table(venue):
    asked = await check(venue)
    assert asked.message.text.startswith("This channel works")
    assert asked.message.text.count("✅") == 6
    cards, table, picture, ping = [m for m in venue.channel.messages if not m.ephemeral]
    assert (len(cards.history), cards.text.count("<:")) == (2, 53)
    assert all(name in table.text for name in ("Ada", "Ben", "Cleo", "Dev", "Eve", "Finn"))
    assert table.controls
    assert all(c["disabled"] and c["custom_id"].startswith("sample:") for c in table.controls)
    assert picture.files["card.png"].startswith(b"\x89PNG")
    assert f"<@{venue.ann.id}>" in ping.text
    [pinged] = [r.body for r in venue.requests("/channels") if r.body["content"] == ping.text]
    assert [*map(int, pinged["allowed_mentions"]["users"])] == [venue.ann.id]
    assert (venue.rig.bot.pit.sessions, venue.world.rejected, asked.followups) == ({}, [], [])


@pytest.mark.parametrize(
    ("denied", "step", "cure"),
    [
        (["view_channel"], "Post a message", "**View Channel**"),
        (["send_messages", "attach_files"], "Post a", "**Send Messages** and **Attach Files**"),
        (["embed_links"], "Show a table", "**Embed Links**"),
        (["attach_files"], "Attach a picture", "**Attach Files**"),
    ],
)
async def test_it_names_what_failed_and_the_permission_that_mends_it(venue, denied, step, cure):
    venue.channel.deny(*denied)
    [fault] = faults(await check(venue))
    assert step in fault
    assert f"me {cure} in" in fault
    assert any("Finn" in message.text for message in venue.channel.messages)


async def test_a_private_thread_needs_the_bot_as_a_member(venue):
    thread = Channel(venue.world, PRIVATE_THREAD, "den", venue.guild, parent=venue.channel)
    venue.faults.fail(*POSTING, 403, 50001)
    [fault] = faults(await check(venue, thread))
    assert "thread is private" in fault


async def test_a_voice_chat_needs_connect(venue):
    venue.faults.fail(*POSTING, 403, 50001)
    lounge = venue.guild.voice_chat()
    lounge.deny("connect")
    [fault] = faults(await check(venue, lounge))
    assert "me **Connect** in" in fault


async def test_with_no_bot_member_it_gives_the_invite_and_shows_the_samples_privately(venue):
    venue.guild.remove_bot(keep_commands=True)
    asked = await check(venue)
    [fault] = faults(asked)
    assert "not a member" in fault
    assert venue.rig.bot.invite in fault
    assert [message.ephemeral for message in asked.followups] == [True, True]
    assert venue.requests("/channels") == []


async def test_other_faults_are_not_blamed_on_a_permission(venue):
    venue.faults.delay("PATCH", "/channels/", 30)
    [slow] = faults(await check(venue))
    assert "Edit it.** Discord was slow or failed" in slow
    venue.faults.fail(*POSTING, 400, 200000)
    [blocked] = faults(await check(venue))
    assert "AutoMod blocked it" in blocked


async def test_it_says_how_many_cards_are_still_text(rig, stack):
    venue = Venue(rig, stack)
    rig.upload_cards()
    del rig.world.emojis[emojis.uploaded_name("Kd")]
    venue.faults.delay("POST", "/emojis", 600)
    await rig.start()
    assert f"{len(emojis.NAMES) - 1} of {len(emojis.NAMES)}" in (await check(venue)).message.text
    assert any("`K♦`" in message.text for message in venue.channel.messages)
