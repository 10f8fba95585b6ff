import sys

import discord
import pytest

from bot.chat.channels import PERMISSIONS
from tests.support import CASES_FOLDER

IMPORTS = CASES_FOLDER / "imports"
WIN = "Th 9c Kd 9s"


async def test_every_owner_command_checks_manage_server_itself(casino, ada):
    group = casino.env.bot.tree.get_command("casino")
    group.default_permissions = None  # as when a server opens the command to everyone
    await casino.env.bot.tree.sync()
    values = {"user": ada, "amount": "5", "lasting": True, "on": True, "file": ("a.csv", b"")}
    for command in group.commands:
        options = {p.name: values[p.name] for p in command.parameters if p.required}
        assert "Manage Server" in (await ada.run(f"casino {command.name}", **options)).text


async def test_wallets_are_granted_taken_and_set_and_it_is_logged(ada, owner):
    await owner.run("casino grant", user=ada, amount="1.5k")
    await owner.run("casino take", user=ada, amount="half")
    assert await ada.chips() == 1250
    assert "more than the 1,250" in (await owner.run("casino take", user=ada, amount="2k")).text
    await owner.run("casino set", user=ada, amount="7.5")
    await owner.run("casino timers", turn=45)
    assert await ada.chips() == 7.5
    log = [line.split("> ")[1] for line in (await owner.run("casino log")).text.splitlines()[1:]]
    assert log == [
        "**Olive** changed Turn timer: 30 seconds → 45 seconds",
        "**Olive** set a balance of 7.5 for **Ada**",
        "**Olive** took 1,250 from **Ada**",
        "**Olive** granted 1,500 to **Ada**",
    ]


async def test_a_stake_cannot_be_carried_through_a_set(ada, owner):
    await ada.play(WIN, bet="all")
    assert "chips on a table" in (await owner.run("casino set", user=ada, amount="0")).text
    await owner.run("casino close", user=ada)
    assert await ada.chips() == 2000


async def test_closing_returns_open_bets_and_stands_dealt_hands(casino, ada, ben, owner):
    assert "No table is open" in (await owner.run("casino close")).text
    table = await ada.run("bet", amount="100")
    await owner.run("casino close")
    assert (await ada.chips(), table.buttons) == (1000, [])
    table = await casino.seat("Th 9h Ac Td 7d 7s", ada, ben)
    await owner.run("casino close", channel=casino.channel)
    assert [await ada.chips(), await ben.chips()] == [1100, 900]
    assert "has closed" in table.text
    assert (await owner.run("casino log")).text.count("closed the table") == 2


async def test_a_season_resets_wallets_and_stakes_and_keeps_the_standings(casino, ada, ben, owner):
    hand = await ada.play(WIN, bet="all")
    await ben.run("bet", amount="900")
    first, second = await owner.run("casino season"), await owner.run("casino season")
    assert await ada.chips() == 0
    await owner.press(first, "Start season 2")
    assert "ended already" in (await owner.press(second, "Start season 2")).text
    await casino.wait(200)
    assert "Stand" not in hand.buttons
    assert [await ada.chips(), await ben.chips()] == [1000, 1000]
    assert "**Ada** · 2,000" in (await ben.run("leaderboard", board="richest", season=1)).text
    assert "**Ada** · +1,000" in (await ben.run("leaderboard", season=1, board="profit")).text
    assert "Nobody yet" in (await ben.run("leaderboard", board="profit")).text
    assert "no season 3" in (await ben.run("leaderboard", season=3)).text


async def test_no_owners_action_reaches_another_server(casino, ada):
    hand, table = await ada.play(WIN), await ada.run("bet", amount="100")
    abroad, stranger = casino.abroad(ada)
    await stranger.run("casino set", user=abroad, amount="0")
    await stranger.run("casino rules", blackjack_pays="6:5")
    await stranger.run("casino close", user=abroad)
    await stranger.press(await stranger.run("casino season"), "Start season 2")
    await stranger.press(await stranger.run("casino import", file=sheet(ada, 5)), "Import")
    assert "Stand" in hand.buttons
    assert "Deal" in table.buttons
    assert [await ada.chips(), await abroad.chips()] == [800, 5]
    assert "Nothing yet" in (await casino.owner.run("casino log")).text


async def test_play_can_be_kept_to_some_channels_and_roles(casino, ada, owner):
    lounge, vip = casino.guild.create_text_channel("lounge"), casino.guild.create_role("VIP")
    hand = await ada.play(WIN)
    await owner.run("casino channels", add=lounge)
    await ada.press(hand, "Stand")
    assert f"in <#{lounge.id}>" in (await ada.press(hand, "Again")).text
    await owner.run("casino roles", add=vip)
    assert f"<@&{vip.id}>" in (await ada.at(lounge).run("bet", amount="5")).text
    assert "Stand" in (await casino.join("Vi", roles=[vip]).at(lounge).play(WIN)).buttons
    await owner.run("casino roles", remove=vip)
    await owner.run("casino channels", clear=True)
    assert "Stand" in (await ada.play(WIN)).buttons


async def test_one_channel_can_deal_another_book(casino, ada, ben, owner):
    lounge = casino.guild.create_text_channel("lounge")
    await owner.run("casino channel-book", channel=lounge, book="crockfords")
    assert "Surrender" not in (await ada.at(lounge).play(WIN)).buttons
    assert "Surrender" in (await ben.play(WIN)).buttons
    await owner.run("casino channel-book", clear=True)  # which reaches a deleted channel too
    assert "classic" in (await ada.at(lounge).run("rules")).text
    await owner.run("casino channels", add=casino.channel)
    refusal = await owner.at(lounge).run("casino channel-book", book="crockfords")
    assert "closed to play" in refusal.text


async def test_an_allowed_category_opens_its_channels(casino, ada, ben, owner):
    games = casino.guild.create_category("Games")
    lounge = casino.guild.create_text_channel("lounge", category=games)
    await owner.run("casino channels", add=games)
    assert "Stand" in (await ada.at(lounge).play(WIN)).buttons
    assert f"in <#{games.id}>" in (await ben.play(WIN)).text


async def test_the_chips_and_timers_are_the_servers_own(casino, ada, owner):
    await owner.run("casino chips", starting="5k", daily="60", name="gold *bars*", emoji="🪙")
    await owner.run("casino timers", solo=15)
    assert r"🪙 **5,000** gold \*bars\*" in (await ada.run("balance")).text
    await ada.run("daily")
    await ada.play(WIN, bet="40 Gold *bars*")
    await casino.wait(15)
    assert await ada.chips() == 5100


@pytest.mark.parametrize(
    ("command", "options", "cause"),
    [
        ("limits", {"minimum": "500", "maximum": "100"}, "above the maximum"),
        ("limits", {"minimum": "2k"}, "below the minimum"),
        ("limits", {"maximum": "all"}, "Type a number"),
        ("chips", {"starting": "0"}, "below the minimum"),
        ("chips", {"emoji": "@everyone"}, "not an emoji"),
        ("chips", {"emoji": "\u200d"}, "not an emoji"),
    ],
)
async def test_settings_that_make_no_sense_are_refused(owner, command, options, cause):
    assert cause in (await owner.run(f"casino {command}", **options)).text
    assert "Nothing yet" in (await owner.run("casino log")).text


def sheet(person, chips, *more):
    return "a.csv", "\n".join(["id;Balance", f"{person.id};{chips}", *more]).encode()


async def test_an_import_is_previewed_and_a_second_run_changes_nothing(owner):
    file = ("bank.json", (IMPORTS / "unbelievaboat.json").read_bytes())
    for changed in (2, 0):
        preview = await owner.run("casino import", file=file)
        assert "3 balances, **1,236,067** chips in all" in preview.text
        await owner.press(preview, "Import")
        assert f"Imported 3 balances; {changed} changed" in preview.text


async def test_bad_rows_are_named_and_skipped_only_on_request(ada, owner):
    await ada.play("Th 9c 8d 9s", "Stand")
    preview = await owner.run("casino import", file=sheet(ada, "250,5", "8.1E+17;5"))
    assert "Line 3" in preview.text
    assert preview.buttons == ["Import good rows", "Cancel"]
    assert await ada.chips() == 1000
    await owner.press(preview, "Import good rows")
    assert await ada.chips() == 250.5


async def test_a_stake_cannot_be_carried_through_an_import(casino, ada, ben, owner):
    await ada.play(WIN, bet="all")
    untouched = await ben.play(WIN)
    await owner.press(await owner.run("casino import", file=sheet(ada, 5)), "Import")
    assert "Stand" in untouched.buttons
    await casino.wait(200)
    assert await ada.chips() == 5


async def test_an_unreadable_file_is_refused_with_the_way_out(owner):
    refusal = await owner.run("casino import", file=("a.xlsx", b"PK\x03\x04\x00\x00"))
    assert "CSV" in refusal.text


def test_the_invite_asks_for_no_more_than_it_needs():
    assert discord.Permissions(274877959168) == PERMISSIONS


async def test_a_files_headings_stay_text(ada, owner):
    file = ("a.csv", f"user_id,[ok](https://e.xy/a)\n{ada.id},5\n".encode())
    assert r"\[ok\]" in (await owner.run("casino import", file=file)).text


async def test_a_long_import_shows_its_progress(casino, ada, owner, monkeypatch):
    monkeypatch.setattr(sys.modules["cogs.admin.imports"], "PROGRESS_SECONDS", -1)
    monkeypatch.setattr("bot.casino.imports.IMPORT_ROWS", 1)
    file = sheet(ada, 5, "810000000000000002;7")
    await owner.press(await owner.run("casino import", file=file), "Import")
    assert any("Importing… 1 of 2" in str(request.json) for request in casino.env.http_requests)


async def test_any_emoji_from_the_menu_can_stand_for_chips(owner):
    scotland = "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"
    for emoji in ("‼️", "#️⃣", scotland, "↔️", "👩🏽‍❤️‍💋‍👨🏿", "🇳🇿", "<:chip:810000000000000001>"):
        assert f"{emoji} **1,000**" in (await owner.run("casino chips", emoji=emoji)).text
    assert "\\*️⃣ **1,000**" in (await owner.run("casino chips", emoji="*️⃣")).text


async def test_a_command_answers_with_what_changed(owner):
    answer = await owner.run("casino rules", decks=2, split_aces="free", max_hands=4)
    assert answer.text.splitlines()[1:4] == [
        "✅ Decks: 6 → **2**",
        "✅ Split aces: one card each → **play on**",
        "",
    ]
    assert "already set" in (await owner.run("casino timers", turn=30)).text
    assert "classic, with 2 changes" in (await owner.run("casino settings")).text
    assert "Decks: **2** (book: 6)" in (await owner.run("casino rules")).text
