"""simcord starts at midnight UTC on Thursday, 1 January."""

import discord

from bot.casino import outbox
from bot.casino.days import DAY
from bot.chat.sending import POLL_SECONDS
from bot.db import Unavailable
from bot.runtime.shards import Shards
from cogs.calendar.cog import Announcer
from tests.support.simulated import Shown

WIN = "Th 9c Kd 9s"
HOUR = 3600


def posts(casino, channel):
    return [Shown(casino.env, message).text for message in messages(casino, channel)]


def messages(casino, channel):
    return list(casino.env.backend.messages.get(channel.id, {}).values())


async def test_a_change_of_zone_gives_no_second_daily_and_keeps_the_streak(casino, ada, owner):
    await ada.run("daily")
    assert "`Asia/Tokyo`?" in (await owner.run("casino timezone", zone="tokyoo")).text
    for zone in ("honolulu", "Kiritimati", "TOKYO"):
        answer = await owner.run("casino timezone", zone=zone)
        await ada.run("daily")
        assert await ada.chips() == 1200
    assert "**Asia/Tokyo**" in answer.text
    await ada.play(WIN, "Stand")
    await casino.wait(16 * HOUR)
    assert "Nobody yet" in (await ada.run("leaderboard", board="profit", period="day")).text
    await ada.run("daily")
    assert await ada.chips() == 1300
    await ada.play(WIN, "Stand", bet="10")
    assert "+10 " in (await ada.run("leaderboard", board="profit", period="day")).text
    await casino.wait(23 * HOUR)
    assert "Day 2 of your streak" in (await ada.run("daily")).text


async def test_a_recap_and_a_monthly_season_each_happen_once(casino, ada, owner):
    news, bot = casino.guild.create_text_channel("news"), casino.env.bot
    await owner.run("casino announcements", channel=news, monthly_seasons=True)
    await ada.play(WIN, "Stand")
    start = casino.env.now().timestamp()
    await casino.wait(3 * DAY)
    assert posts(casino, news) == []
    await casino.wait(2 * DAY)
    [recap] = posts(casino, news)
    assert "take 30 moves without a hint.\n\nMost profit: **Ada** · 100" in recap
    assert await ada.chips() == 1100

    async def restart_two_months_later(shards):
        ours, bot.served = bot.served, shards
        await bot.feature(Announcer).run(start + 70 * DAY)
        bot.served = ours
        await casino.wait(POLL_SECONDS)

    await restart_two_months_later(Shards(2, (1 - (casino.guild.id >> 22) % 2,)))
    assert await ada.chips() == 1100  # that process serves other servers
    for _ in range(2):
        await restart_two_months_later(Shards())
    _, winners = posts(casino, news)
    assert "Season 1 is over\nNo medals for skill" in winners
    assert "Richest: **Ada** · 1,100" in winners
    assert await ada.chips() == 1000
    assert "**Holecard** ended season 1" in (await owner.run("casino log")).text


async def test_a_season_ended_by_hand_is_announced_until_that_is_cleared(casino, ada, owner):
    news = casino.guild.create_text_channel("news")
    await owner.run("casino announcements", channel=news)
    await ada.play(WIN, "Stand")
    await owner.press(await owner.run("casino season"), "Start season 2")
    await owner.run("casino announcements", clear=True)
    await owner.press(await owner.run("casino season"), "Start season 3")
    [winners] = posts(casino, news)
    assert "Most profit: **Ada** · 100" in winners


async def test_a_seasons_winners_wait_out_an_outage_of_the_database(casino, owner, monkeypatch):
    async def unreachable(*_):
        raise Unavailable("the disk is full")

    news = casino.guild.create_text_channel("news")
    await owner.run("casino announcements", channel=news)
    with monkeypatch.context() as outage:
        outage.setattr(outbox, "first", unreachable)
        await owner.press(await owner.run("casino season"), "Start season 2")
    assert posts(casino, news) == []
    await casino.wait(HOUR)
    [winners] = posts(casino, news)
    assert "Season 1 is over" in winners


async def test_a_recap_waits_out_an_outage_of_discord(casino, ada, owner, monkeypatch):
    async def unreachable(*_, **__):
        raise ConnectionError

    news = casino.guild.create_text_channel("news")
    await owner.run("casino announcements", channel=news)
    await ada.play(WIN, "Stand")
    with monkeypatch.context() as outage:
        outage.setattr(discord.PartialMessageable, "send", unreachable)
        await casino.wait(4 * DAY)
    assert posts(casino, news) == []
    await casino.wait(2 * DAY)
    assert len(posts(casino, news)) == 1


async def test_a_missing_permission_is_named_at_set_up(casino, owner):
    muted = {casino.guild.default_role: discord.PermissionOverwrite(send_messages=False)}
    news = casino.guild.create_text_channel("news", overwrites=muted)
    answer = await owner.run("casino announcements", channel=news)
    assert "until I have **Send Messages" in answer.text
