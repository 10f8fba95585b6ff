import json

from simcord.results import ResponseMessage

from bot.casino.log import HOST, Actor
from bot.db import Statement
from cogs.calendar.seasons import Seasons
from tests.support.simulated import DAY, Shown


async def test_good_unhinted_moves_earn_what_outlasts_a_season_but_not_an_erasure(casino, ada):
    await ada.play("Th 4c 3d Td 9s", "Stand", bet="1")
    await ada.play("Th 4c 3d Td 9s", "Stand", bet="400")
    await ada.play("6h 6c 5d Ts Kh 9c", "Hint", "Double")
    await ada.play("8h 7c 8d Td", "Stand")
    assert "**Level 1** ▱▱▱▱▱▱▱▱ 2/20\n🐢\n" in (await ada.run("stats")).text

    bot = casino.env.bot
    await bot.feature(Seasons).end(Actor(casino.guild.id, HOST, 1, int(bot.now())), 1)
    stats = await ada.run("stats")
    for words in ("2/20\n🐢", "75.0%, all seasons", "a pair of 8s against 7", "No rounds"):
        assert words in stats.text
    badges = await ada.press(stats, "My badges")
    assert badges.is_private
    for words in ("1/12", "🐢 **Patience**", "🔒 Timing", "Today: 2/"):
        assert words in badges.text

    await ada.press(await ada.run("reminders"), "Remind me")
    privacy = await ada.run("privacy")
    kept = json.loads(await (await ada.press(privacy, "Download")).file())
    progress = kept["wallets"][0]["progress"]
    assert (progress["experience"], progress["badges"][0]["badge"]) == (2, "patience")
    assert kept["reminders"]["server_id"] == str(casino.guild.id)
    await ada.press(privacy, "Erase…", "Erase everything")
    for table in ("progress", "badges", "reminders"):
        assert not await casino.db.read(f"SELECT * FROM {table}")


async def test_the_next_result_tells_a_new_level_or_badge_once(casino, ada):
    async def result(cards="Th 9c 9d 9s"):
        hand = await ada.play(cards, "Stand")
        await casino.wait(5)
        return hand.text

    assert "/stats" not in await result("Th 4c 3d Td 9s")
    assert "New badge: 🐢 Patience" in await result()
    await casino.db.write(Statement("UPDATE progress SET experience = 19", {}))
    assert "/stats" not in await result()
    assert "**Level 2!** · `/stats`" in await result()
    assert "/stats" not in await result()


async def test_a_reminder_comes_by_dm_and_its_button_stops_them(casino, ada):
    await ada.press(await ada.run("reminders"), "Remind me")
    await casino.wait(DAY + 200)
    [stored] = casino.env.backend.messages[ada.actor.user.dm_channel.id].values()
    sent = Shown(casino.env, ResponseMessage(casino.env, stored))
    assert "Today's chips are waiting in" in sent.text
    assert "**off**" in (await ada.in_dms.press(sent, "Stop reminders")).text
    assert (await ada.run("reminders")).buttons == ["Remind me"]
    assert await ada.player() is None
