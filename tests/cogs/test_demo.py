"""The demo's simulated players, and the page's clicks among theirs."""

import re

import discord

from bot.app.clicks import Clicks
from bot.app.guests import Guests


async def watch(casino, guests, seconds, until=lambda: False):
    for _ in range(seconds):
        await casino.wait(1)
        await guests.act()
        if until():
            return


async def test_guests_fill_a_crowd_table_divide_and_then_follow_a_bet(casino, ada):
    guests = Guests(casino.env, casino.channel, 10, seed=1)
    casino.stack("Th 9c 3d 9s 7h")
    table = await ada.run("table", kind="crowd")
    await guests.act()
    assert "Deal" not in table.buttons  # nobody bets in an instant

    await watch(casino, guests, 30, until=lambda: "of 10 won" in table.text)
    hit = int(re.search(r"(\d+) hit, stood", table.text)[1])
    assert 5 < hit < 10
    assert f"{hit} of 10 won" in table.text

    await watch(casino, guests, 10)
    assert "Deal" not in table.buttons
    await ada.press(table, "+10")
    await watch(casino, guests, 12)
    assert re.search(r"\*\*11\*\* players have .* and 10 are ready", table.text)


async def test_guests_leave_the_six_boxes_to_people(casino, ada):
    guests = Guests(casino.env, casino.channel, 3, seed=1)
    table = await ada.run("bet", amount="10")
    before = table.text
    await watch(casino, guests, 6)
    assert table.text == before


async def test_guests_join_any_message_once(casino):
    joined = []

    async def join(reply):
        joined.append(reply.interaction.user.name)
        await reply.say("You are in.")

    casino.env.bot.tree.routes["invitation"] = join
    view = discord.ui.View().add_item(discord.ui.Button(label="Join", custom_id="invitation"))
    view.stop()
    await casino.env.bot.get_channel(casino.channel.id).send(view=view)
    guests = Guests(casino.env, casino.channel, 3, seed=1)
    await watch(casino, guests, 10)
    assert sorted(joined) == ["Gus", "Hana", "Ivo"]


async def test_a_click_on_a_page_that_is_behind_counts_unless_its_button_has_gone(casino, ada, ben):
    casino.stack("Th 9c 3d 9s 7h")
    table = await ada.run("table", kind="crowd")
    async with casino.env.preview(casino.channel, viewers=[ada.actor], layout="channel") as preview:
        Clicks(preview, casino.channel.id)
        page = preview._open_page()
        await preview.refresh()
        first_button = {
            "protocol_version": 3,
            "kind": "click",
            "generation": page.generation,
            "bot_generation": casino.env._generation,
            "published_revision": page.revision,
            "target_id": str(table.id),
            "control_key": f"message:{table.id}:component:0.components.0",
        }
        await ben.press(table, "+10")
        await preview.refresh()
        early = await preview._action(page.id, first_button | {"sequence": 1, "request_id": "a"})
        assert early["diagnostics"] == []
        assert await ada.chips() == 999

        for person in (ada, ben):
            await person.press(table, "Deal")
        await casino.wait(2)
        await preview.refresh()
        assert table.buttons[0] == "Hit"
        late = await preview._action(page.id, first_button | {"sequence": 2, "request_id": "b"})
        assert [item["code"] for item in late["diagnostics"]] == ["stale-revision"]
