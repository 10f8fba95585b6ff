import json

from cogs.privacy import store as privacy
from tests.bot.balances.files import BROUGHT, ZOE


async def test_an_owner_picks_the_columns_and_scales_a_fortune(ada, owner):
    await owner.run("casino set", user=ada, amount="40")
    rows = [f"{ada.id},20000000,30000000", *(f"{ZOE + n},{n}00,0" for n in range(7))]
    file = ("a.csv", "\n".join(["id,coins,savings", *rows]).encode())
    shown = await owner.run("casino import", file=file)
    assert "could be 'coins' or 'savings'" in shown.text
    assert shown.buttons == ["Cancel"]

    await owner.actor.select(shown.message, ["2", "3"], custom_id=shown.rows[0][0]["custom_id"])
    assert "balances from 'coins' plus 'savings'" in shown.text
    assert "Ada: 40 → **50,000,000**" in shown.text
    assert "3 more rows" in shown.text

    await owner.press(shown, "Divide by 100")
    assert "Ada: 40 → **500,000**" in shown.text
    assert await ada.chips() == 40
    await owner.press(shown, "Import")
    assert await ada.chips() == 500_000


async def test_an_imported_bot_is_on_no_board_and_its_wallet_can_be_emptied(casino, ada, owner):
    robot = casino.guild.add_member(casino.env.create_user("OldEconomyBot", bot=True))
    text = (BROUGHT / "bot-account.csv").read_text("utf-8")
    text = text.replace(str(ZOE + 8), str(robot.id)).replace(str(ZOE), str(ada.id))
    await owner.press(await owner.run("casino import", file=("a.csv", text.encode())), "Import")
    board = await ada.run("leaderboard", board="richest")
    assert "Ada" in board.text
    assert "OldEconomyBot" not in board.text
    assert "now has **0**" in (await owner.run("casino set", user=robot, amount="0")).text


async def test_the_preview_promises_nothing_to_an_erased_player(casino, ada, owner):
    await ada.run("daily")
    await privacy.erase(casino.db, ada.id, 1, casino.env.now().timestamp())
    text = f"id,balance\n{ada.id},9000\n{ZOE},5"
    shown = await owner.run("casino import", file=("a.csv", text.encode()))
    assert "1 balance, **5**" in shown.text
    assert "9,000" not in shown.text
    await owner.press(shown, "Import")
    assert "Imported 1 balance; 1 changed. Skipping 1" in shown.text


async def test_columns_in_different_menus_add_up(ada, owner):
    text = json.dumps({ada.id: {f"pot{n}": n for n in range(1, 31)}})
    shown = await owner.run("casino import", file=("a.json", text.encode()))
    for row, column in ((0, "2"), (1, "30")):
        menu = shown.rows[row][0]["custom_id"]
        await owner.actor.select(shown.message, [column], custom_id=menu)
    await owner.press(shown, "Import")
    assert await ada.chips() == 32
