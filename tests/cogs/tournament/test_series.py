"""A tournament that repeats, on both databases."""

import pytest

from bot.db import Statement
from cogs.tournament import series
from tests.cogs.tournament.test_contests import SIXTEEN_DRAWS_5, lobby_of, play
from tests.support.simulated import DAY


@pytest.fixture
def database(either_database):
    return either_database


async def stored(casino):
    return await series.in_channel(casino.db, casino.guild.id, casino.channel.id)


async def open_next_lobby(casino, late=0):
    """Move the series back in time, which is quicker than waiting for a day."""
    early = (await stored(casino)).opens_at - int(casino.env.now().timestamp()) + late
    sql = "UPDATE series SET first_at = first_at - :early, next_at = next_at - :early"
    await casino.db.write(Statement(sql, {"early": early}))
    await casino.wait(62)


async def between_tournaments(owner):
    await owner.run("tournament start", repeat="weekly", prize="50", rounds=1)
    await owner.press(await owner.run("tournament cancel"), "Skip one")


async def test_a_skipped_one_returns_its_buy_ins_and_the_next_pays(casino, owner, ada, ben):
    await owner.run("tournament start", repeat="daily", buy_in="100", prize="50", rounds=1)
    first = casino.latest("Starts")
    await ada.press(first, "Join")
    question = await owner.run("tournament cancel")
    assert await ada.chips() == 900
    await owner.press(question, "Skip one")
    assert "It repeats every day" in question.text
    assert await ada.chips() == 1000

    await open_next_lobby(casino)
    second = casino.latest("Starts")
    assert second.id != first.id
    for player in (ada, ben):
        await player.press(second, "Join")
    await owner.press(second, "Start")
    await play(casino, second, SIXTEEN_DRAWS_5, {ada: ("200", "Stand"), ben: ("200", "Hit")})
    await casino.wait(8)
    assert (await ada.chips(), await ben.chips()) == (900, 1150)
    assert "Next:" in (await ada.run("tournament standings")).text


async def test_staff_skip_the_next_one_once_and_then_end_them_all(casino, owner, ada):
    await between_tournaments(owner)
    assert "Only staff" in (await ada.run("tournament cancel")).text
    next_at = (await stored(casino)).next_at
    question, twin = await owner.run("tournament cancel"), await owner.run("tournament cancel")
    await owner.press(question, "Skip one")
    assert "out of date" in (await owner.press(twin, "Skip one")).text
    assert (await stored(casino)).next_at == next_at + 7 * DAY
    await owner.press(await owner.run("tournament cancel"), "End all")
    assert await stored(casino) is None


async def test_a_members_lobby_makes_way(casino, owner, ada):
    await between_tournaments(owner)
    assert "regular tournament opens" in (await ada.run("tournament start", starts_in="7d")).text
    lobby = await lobby_of(ada, ada, starts_in="6d")
    await open_next_lobby(casino)
    assert "regular tournament" in lobby.text
    assert "🥇 **50**" in casino.latest("Starts").text


async def test_a_tournament_under_way_is_waited_for(casino, owner, ada, ben):
    await between_tournaments(owner)
    await ada.press(await lobby_of(ada, ada, ben, rounds=30), "Start")
    await open_next_lobby(casino, late=600)
    await owner.run("tournament cancel")
    await casino.wait(62)
    assert "🥇 **50**" in casino.latest("Starts").text


async def test_a_lobby_that_staff_host_takes_its_place(casino, owner):
    await between_tournaments(owner)
    lobby = await owner.run("tournament start", starts_in="1d")
    await open_next_lobby(casino, late=600)
    assert "skipped once" in casino.latest("regular tournament").text
    assert lobby.buttons == ["Join", "Leave", "Start"]


async def test_staff_get_back_the_cap_that_a_called_off_prize_took(casino, owner):
    role = casino.guild.create_role("Croupiers")
    await owner.run("casino staff", role=role, cap="500")
    sam = casino.join("Sam", roles=[role])
    await sam.run("tournament start", prize="400", repeat="daily")
    await sam.press(await sam.run("tournament cancel"), "Skip one")
    await open_next_lobby(casino)
    assert "🥇 **400**" in casino.latest("Starts").text


async def test_it_ends_and_says_so_when_its_host_is_no_longer_staff(casino, owner):
    role = casino.guild.create_role("Croupiers")
    await owner.run("casino staff", role=role, cap="500")
    await between_tournaments(casino.join("Sam", roles=[role]))
    await owner.run("casino staff", role=casino.guild.create_role("Dealers"), cap="500")
    await open_next_lobby(casino)
    assert casino.latest("no longer staff")
    assert await stored(casino) is None
