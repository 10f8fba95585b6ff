"""The shop, as owners stock it and players buy from it."""

import discord
import orjson

from bot.casino.audit import audit
from bot.client import SWEEP_SECONDS
from cogs.shop import cog, store
from tests.bot.chat.test_prize_roles import holders, with_a_boss
from tests.cogs.admin.test_panel import fill, opened
from tests.support.simulated import DAY


async def pick(person, shown, words, row=0):
    [value] = [o["value"] for o in shown.rows[row][0]["options"] if words in o["label"]]
    return await person.pick(shown, value, row)


async def offer(person, words):
    return await pick(person, await person.run("shop"), words)


async def list_role(owner, role, **typed):
    panel = await opened(owner, "shop")
    answer = await owner.pick(panel, role, row=1)
    return await fill(owner, panel, "Set its price", **typed) if typed else answer


async def test_a_title_from_its_listing_to_its_erasure(casino, owner, ada):
    assert "`/casino settings`" in (await ada.run("shop")).text
    panel = await opened(owner, "shop")
    assert "Type a title" in (await fill(owner, panel, "List a title", title=" ", price="5")).text
    await fill(owner, panel, "List a title", title="*Shark*", price="100")
    stale = await offer(ada, "Shark")
    await fill(owner, panel, "List a title", title="*Shark*", price="300")
    assert "was changed" in (await ada.press(stale, "Buy")).text
    shop = await offer(ada, "Shark")
    assert "You are wearing it" in (await ada.press(shop, "Buy")).text
    assert shop.is_private
    assert "✅" in (await ada.run("shop")).text
    assert "✅" not in (await owner.run("shop")).text
    assert "already" in (await offer(ada, "Shark")).text
    assert "**−300** shop" in (await ada.press(await ada.run("history"), "Ledger")).text
    assert "Nobody yet" in (await ada.run("leaderboard", board="profit")).text

    await pick(owner, panel, "Shark", row=2)
    log = (await owner.run("casino log")).text
    assert "in the shop at 300" in log
    assert "removed the title" in log
    season = await owner.run("casino season")
    await owner.press(season, season.buttons[0])
    await ada.play("Th 9c Kd 9s", "Stand")
    for command in ("stats", "leaderboard"):
        text = (await ada.run(command)).text
        assert r"**Ada** “\*Shark\*”" in text
        assert "season 2" in text
    await ada.press(shop, "Back", "My titles", "Wear none")
    assert "Shark" not in (await ada.run("stats")).text
    assert "You are wearing “" in (await pick(ada, shop, "Shark")).text

    await ada.press(await ada.run("break", length="1 hour"), "Start my break")
    assert "on a break" in (await ada.press(stale, "Buy")).text
    privacy, player = await ada.run("privacy"), await ada.player()
    [wallet] = orjson.loads(await (await ada.press(privacy, "Download")).file())["wallets"]
    assert [(each["title"], each["worn"]) for each in wallet["purchases"]] == [("*Shark*", True)]
    await ada.press(privacy, "Erase…", "Erase everything")
    assert await store.of_player(casino.db, player.id) == []


async def test_a_role_is_guarded_extended_and_taken_back(casino, ada, ben):
    role, boss = with_a_boss(casino)
    mods = casino.guild.create_role("Mods", permissions=discord.Permissions(kick_members=True))
    assert "moderating powers" in (await list_role(boss, mods)).text
    await list_role(boss, role, price="100", days="1")
    own = casino.join("Own", roles=[role])
    assert "already" in (await offer(own, "Velvet")).text
    for _ in range(2):
        assert "It is yours until" in (await ada.press(await offer(ada, "Velvet"), "Buy")).text
    assert await ada.chips() == 800

    late = await offer(ben, "Velvet")
    casino.env.backend.edit_role(casino.guild.id, role.id, {"permissions": 8})
    await casino.wait(1)
    assert "not charged" in (await ben.press(late, "Buy")).text
    await casino.wait(DAY + 2 * SWEEP_SECONDS)
    assert holders(casino, role) == {ada.id, own.id}
    await casino.wait(DAY)
    assert holders(casino, role) == {own.id}


async def test_after_a_crash_a_paid_role_is_given_or_else_refunded(casino, ada, ben):
    role, boss = with_a_boss(casino)
    await list_role(boss, role, price="100")
    [item] = await store.shelf(casino.db, casino.guild.id)

    async def charged_and_no_more(person, key):
        await person.run("daily")
        player = await person.player()
        await store.buy(casino.db, item, player.id, 0, key, casino.env.now().timestamp())
        await casino.wait(3 * cog.SWEEP_SECONDS)
        return player.balance - (await person.player()).balance

    assert await charged_and_no_more(ada, 1) == item.price
    casino.env.backend.edit_role(casino.guild.id, role.id, {"permissions": 8})
    assert await charged_and_no_more(ben, 2) == 0
    assert holders(casino, role) == {ada.id}
    assert "shop refund" in (await ben.press(await ben.run("history"), "Ledger")).text
    assert (await audit(casino.db)).faults == []
