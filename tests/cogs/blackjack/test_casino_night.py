"""What surrounds a tournament: its podium, its wins, its repeats and its staff."""

from datetime import datetime
from zoneinfo import ZoneInfo

import discord
import orjson
import pytest

from bot.db import Statement
from cogs.tournament import series
from cogs.tournament.series import Series
from tests.cogs.tournament.test_contests import SIXTEEN_DRAWS_5, lobby_of, play
from tests.support.simulated import DAY


@pytest.fixture
async def sam(casino, owner):
    role = casino.guild.create_role("Croupiers")
    await owner.run("casino staff", role=role, cap="500")
    return casino.join("Sam", roles=[role])


def posts(casino, words):
    return sum(words in (message.content or "") for message in casino.channel.history())


async def test_a_win_is_announced_counted_and_outlives_an_erasure(casino, owner, ada, ben):
    table = await lobby_of(owner, ada, ben, rounds=1, prize="50", starts_in="1h")
    await casino.wait(601)
    await owner.press(table, "Start")
    await play(casino, table, SIXTEEN_DRAWS_5, {ada: ("200", "Stand"), ben: ("200", "Hit")})
    await casino.wait(8)
    assert posts(casino, "the tournament has begun") == 1
    end = casino.latest("The tournament is over")
    assert "**Ben** wins!" in end.text
    assert (await end.file()).startswith(b"\x89PNG")
    await casino.wait(DAY / 24)
    assert casino.latest("The tournament is over").id == end.id

    await ada.press(await ada.run("privacy"), "Erase…", "Erase everything")
    assert "Tournaments: 1 won of 1" in (await ben.run("stats")).text
    assert "**Ben** · 1" in (await ben.run("leaderboard", board="tournaments", period="month")).text
    data = orjson.loads(await (await ben.press(await ben.run("privacy"), "Download")).file())
    assert [(each["place"], each["won"]) for each in data["wallets"][0]["contests"]] == [(1, True)]

    question = await owner.run("casino season")
    await owner.press(question, question.buttons[0])
    assert "Nobody yet" in (await ben.run("leaderboard", board="tournaments")).text
    assert "**Ben** · 1" in (await ben.run("leaderboard", board="tournaments", season=1)).text
    await ben.press(await ben.run("privacy"), "Erase…", "Erase everything")
    vacated = await casino.db.read("SELECT score FROM vacated WHERE board = 'tournaments'")
    assert [score for (score,) in vacated] == [1]


async def test_a_repeat_opens_once_within_the_cap_until_it_is_cancelled(casino, sam, ada):
    assert "Only staff" in (await ada.run("tournament start", repeat="daily")).text
    assert "cap of 500" in (await sam.run("tournament start", prize="501")).text
    await sam.run("tournament start", prize="400", repeat="daily")
    first = casino.latest("Starts")
    assert "cannot play" in (await sam.press(first, "Join")).text
    await casino.wait(301)
    await casino.db.write(Statement("UPDATE series SET prize = 60000", {}))
    await casino.wait(DAY - 200)
    second = casino.latest("Starts")
    assert second.id != first.id
    assert posts(casino, "No added prize") == 1
    await sam.press(await sam.run("tournament cancel"), "End all")
    assert await series.in_server(casino.db, casino.guild.id) == []
    log = (await sam.run("staff log")).text
    assert "put up 400" in log
    assert "ended the repeating tournament" in log


async def test_staff_call_off_a_duel_and_put_up_no_powerful_role(casino, sam, ada, ben):
    mods = casino.guild.create_role("Mods", permissions=discord.Permissions(kick_members=True))
    assert "moderating" in (await sam.run("tournament start", role=mods)).text
    await ada.run("duel", user=ben)
    await ben.press(casino.latest("challenges"), "Accept")
    assert "Only staff" in (await ben.run("tournament cancel", duel=ada)).text
    assert "Called off" in (await sam.run("tournament cancel", duel=ben)).text


def test_a_series_keeps_its_time_of_day_through_daylight_saving_and_an_outage():
    def at(day):
        return int(datetime(2027, 3, day, 20, tzinfo=ZoneInfo("Europe/Berlin")).timestamp())

    daily = Series(1, 1, 0, 1, 10, 0, 0, 0, 1, at(26), 3600, at(27), 0)
    assert daily.start_after(at(27), "Europe/Berlin") == at(28) == at(27) + DAY - 3600
    assert daily.due_start(at(30) + 99, "Europe/Berlin") == at(30)
    assert daily.terms(at(30), at(30) + 99).starts_at == at(30) + 699
