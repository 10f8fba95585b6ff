import json

from bot.tables import codec
from cogs.privacy import store as privacy

WIN = "Th 9c Kd 9s"
DAY = 24 * 3600


async def take_break(person, length):
    return await person.press(await person.run("break", length=length), "Start my break")


async def erase(person):
    return await person.press(await person.run("privacy"), "Erase…", "Erase everything")


async def test_a_break_holds_everywhere_and_cannot_be_cut_short(casino, ada, ben, owner):
    await owner.run("casino gifts", account_age=0)
    hand = await ada.play(WIN)
    await take_break(ada, "1 week")
    await take_break(ada, "1 hour")
    await ada.press(hand, "Stand")
    await casino.wait(6 * DAY)
    for refusal in (
        await ada.press(hand, "Again"),
        await ada.press(await ben.run("table"), "+10"),
        await ada.run("bet", amount="5"),
        await ada.run("daily"),
        await ada.run("give", user=ben, amount="5"),
        await ada.in_dms.run("blackjack", bet="5"),
        await casino.abroad(ada)[0].run("blackjack", bet="5"),
    ):
        assert "on a break" in refusal.text
    assert "cannot be given" in (await ben.run("give", user=ada, amount="5")).text
    await casino.wait(DAY)
    await ada.play(WIN, "Stand")
    assert await ada.chips() == 1200


async def test_a_break_needs_confirming(ada):
    await ada.press(await ada.run("break", length="1 year"), "Cancel")
    assert "Stand" in (await ada.play(WIN)).buttons


async def test_a_download_holds_every_wallet_and_nobody_else(casino, ada, ben):
    table = await casino.seat("Th 9h 8c Td 7d Ts", ada, ben)
    await ada.press(table, "Stand")
    await ben.press(table, "Stand")
    await ada.in_dms.run("daily")
    file = await (await ada.press(await ada.run("privacy"), "Download")).file()
    here, dms = json.loads(file)["wallets"]
    assert (here["balance"], dms["balance"]) == (1100, 1200)
    assert [entry["change"] for entry in here["ledger"]] == [100, 100, -100, 1000]
    assert here["rounds"][0]["hands"] == [["Th Td"]]
    assert b"Ben" not in file
    assert str(ben.id).encode() not in file


async def test_erasure_leaves_no_name_or_id_in_any_table(casino, ada, ben, owner):
    await ada.play(WIN, "Hit")
    await ada.in_dms.play(WIN, "Stand")
    await owner.run("casino grant", user=ada, amount="5")
    await casino.seat("Th 9h 8c Td 7d Ts", ada, ben)
    await casino.wait(120)
    await owner.press(await owner.run("casino season"), "Start season 2")
    assert "has been erased" in (await erase(ada)).text
    for table in await casino.db.driver.table_names():
        kept = str(await casino.db.read(f"SELECT * FROM {table}"))
        assert "Ada" not in kept
        assert str(ada.id) not in kept
    assert "Ada" not in (await ben.run("leaderboard", board="richest", season=1)).text
    assert "✅" in (await ben.run("verify")).text


async def test_erasure_gives_no_fresh_chips_and_ends_no_break(ada):
    old = await ada.play(WIN, "Stand")
    await ada.run("daily")
    await erase(ada)
    assert "**0** chips" in (await ada.run("balance")).text
    assert "You have 0" in (await ada.press(old, "Again")).text
    assert "Top-up" in (await ada.run("daily")).text
    await erase(ada)
    assert "next top-up" in (await ada.run("daily")).text
    await take_break(ada, "1 day")
    await erase(ada)
    assert "on a break" in (await ada.run("daily")).text


async def test_a_stake_cannot_be_carried_through_an_erasure(ada):
    await ada.run("daily")
    await ada.in_dms.play(WIN)
    assert "chips on a table" in (await erase(ada)).text
    assert await ada.chips() == 1200


async def test_a_download_holds_standings_and_what_owners_did(ada, owner):
    await owner.run("casino grant", user=ada, amount="5")
    await owner.press(await owner.run("casino season"), "Start season 2")
    file = await (await ada.press(await ada.run("privacy"), "Download")).file()
    [wallet] = json.loads(file)["wallets"]
    assert wallet["standings"] == [{"season": 1, "balance": 1005, "on_boards": True}]
    assert [deed["deed"] for deed in wallet["owner_log"]] == ["someone else granted 5 to Ada"]


async def test_erasure_does_not_reset_the_gift_cap(casino, ada, ben, owner):
    await owner.run("casino gifts", account_age=0)
    await ben.run("give", user=ada, amount="500")
    await erase(ada)
    await ada.run("daily")
    assert "cannot be given" in (await owner.run("give", user=ada, amount="500")).text
    await casino.wait(DAY)
    assert "gave" in (await owner.run("give", user=ada, amount="500")).text


async def test_an_erased_name_leaves_a_table_that_is_still_open(casino, ada, ben):
    table = await casino.seat("Th 9h 8c Td 7d Ts", ada, ben)
    await ada.press(table, "Stand")
    await ben.press(table, "Stand")
    await erase(ada)
    assert "Ada" not in (await ben.run("table")).text


async def test_a_solo_table_does_not_store_an_account_that_another_process_erased(casino, ada):
    await ada.play(WIN, "Stand")
    await privacy.erase(casino.db, ada.id, key=5, now=casino.env.bot.now())
    await ada.run("daily")
    await ada.play(WIN, "Stand")
    [(state,)] = await casino.db.read("SELECT state FROM tables")
    assert list(codec.decode(state).seats) == [(await ada.player()).id]
