"""Looking makes no wallet, and an erased person stays gone."""

from tests.cogs.admin.test_admin import sheet
from tests.cogs.privacy.test_privacy import erase, take_break

WIN = "Th 9c Kd 9s"
DAY = 24 * 3600


async def look_around(person):
    for command in ("balance", "stats", "fair", "verify"):
        await person.run(command)
    await person.pick(await person.run("leaderboard", board="richest"), "profit")
    await person.press(await person.run("history"), "Ledger")


async def everything(casino):
    tables = await casino.db.driver.table_names()
    return str([await casino.db.read(f"SELECT * FROM {table}") for table in tables])


async def test_looks_and_refusals_store_no_player(casino, ada, ben, owner):
    await look_around(ada)
    for command in ("settings", "log", "season"):
        await owner.run(f"casino {command}")
    assert "no wallet here" in (await owner.run("casino take", user=ada, amount="5")).text
    assert "too new" in (await ada.run("give", user=ben, amount="5")).text
    await take_break(ben, "1 hour")
    assert "on a break" in (await ben.run("daily")).text
    assert await casino.db.read("SELECT * FROM players") == []


async def test_a_refused_daily_or_gift_makes_no_wallet_at_either_end(casino, ada, ben, owner):
    cleo = casino.people[2]
    await owner.run("casino gifts", account_age=0)
    await owner.run("casino chips", daily="0")
    assert "no daily chips" in (await ada.run("daily")).text
    await cleo.run("give", user=ben, amount="400")
    assert "100 more today" in (await ada.run("give", user=ben, amount="101")).text
    assert "give 100 more today" in (await cleo.run("give", user=ada, amount="101")).text
    assert await ada.player() is None


async def test_a_refused_bet_or_a_seed_lists_nobody(ada, ben):
    await ada.run("blackjack", bet="5k")
    await ada.run("fair", seed="lucky")
    assert "Nobody yet" in (await ben.run("leaderboard", board="richest")).text
    assert "has not played here" in (await ben.run("stats", user=ada)).text


async def test_an_owner_is_logged_with_no_wallet_until_erased(casino, owner):
    await owner.run("casino chips", starting="5k")
    assert "**Olive** changed Starting chips" in (await owner.run("casino log")).text
    assert await owner.player() is None
    await erase(owner)
    assert "Olive" not in (await owner.run("casino log")).text
    assert str(owner.id) not in await everything(casino)
    assert "**5,000**" in (await owner.run("balance")).text


async def test_an_erased_person_stays_gone_until_they_play(casino, ada, ben, owner):
    await owner.run("casino gifts", account_age=0)
    await ada.play(WIN, "Stand")
    await erase(ada)
    await casino.wait(DAY)
    assert "cannot be given" in (await ben.run("give", user=ada, amount="5")).text
    for command in ("grant", "set", "take"):
        assert "no wallet" in (await owner.run(f"casino {command}", user=ada, amount="5")).text
    preview = await owner.run("casino import", file=sheet(ada, 5))
    assert "1 player who erased" in preview.text
    assert str(ada.id) not in await everything(casino)
    await look_around(ada)
    assert "Ada" not in await everything(casino)
    await ada.run("daily")
    await ben.run("give", user=ada, amount="5")
    assert "**Ada** · 205" in (await ben.run("leaderboard", board="richest")).text


async def test_erasure_reaches_the_table_that_fair_keeps_for_a_newcomer(casino, ada):
    await ada.run("fair")
    assert str(ada.id) in await everything(casino)
    await erase(ada)
    assert str(ada.id) not in await everything(casino)


async def test_a_look_keeps_a_players_name_up_to_date(casino, ada):
    await ada.run("daily")
    casino.guild.remove_member(ada.actor)
    casino.guild.add_member(ada.actor.user, nick="Countess")
    await ada.run("balance")
    assert (await ada.player()).name == "Countess"
