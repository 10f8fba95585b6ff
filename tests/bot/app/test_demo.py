"""The demo's simulated players, and the page's clicks among theirs."""

import re

from bot.app.guests import Guests
from bot.app.simulated import Clicks
from bot.engine import CHIP
from bot.tables import Stage
from cogs.duel.mode import DUEL, duel_of, whose_turn

STACKS = "SELECT name, purses.balance FROM purses JOIN players ON id = player"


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
    assert 5 < int(re.search(r"(\d+) of 10 won", table.text)[1]) < 10

    await watch(casino, guests, 10)
    assert "Deal" not in table.buttons
    await ada.press(table, "+10")
    await watch(casino, guests, 12)
    assert re.search(r"11 players .* 10 ready", table.text)


async def test_guests_leave_the_six_boxes_to_people(casino, ada):
    guests = Guests(casino.env, casino.channel, 3, seed=1)
    table = await ada.run("bet", amount="10")
    before = table.text
    await watch(casino, guests, 6)
    assert table.text == before


async def test_one_person_plays_a_tournament_against_guests(casino, ada):
    guests = Guests(casino.env, casino.channel, 4, seed=1)
    table = await ada.run("tournament start", rounds=2)
    await ada.press(table, "Join")
    await watch(casino, guests, 10, until=lambda: "5 players" in table.text)
    await ada.press(table, "Start")
    for last_seen in ("Last round!", "was the last round"):
        casino.stack("Th 9c Td Ts")
        await watch(casino, guests, 15, until=lambda: "4 of 5" in table.text)
        await ada.press(table, "Deal")
        await watch(casino, guests, 15, until=lambda: "Waiting for **Ada**" in table.text)
        await ada.press(table, "Stand")
        await watch(casino, guests, 15, until=lambda text=last_seen: text in table.text)
    stacks = dict(await casino.db.read(STACKS))
    await casino.wait(10)
    assert "Ada" in casino.latest("is over").text
    assert stacks["Ada"] == min(stacks.values()) == 1020 * CHIP
    assert len(set(stacks.values())) > 2


async def test_only_the_guest_who_is_challenged_plays_a_duel(casino, ada):
    guests = Guests(casino.env, casino.channel, 3, seed=1)
    await ada.run("duel", user=guests.members[1])
    casino.stack("Th Tc 9c Td 9d Ts")
    for _ in range(30):
        await watch(casino, guests, 1)
        [session] = casino.env.bot.pit.games(DUEL)
        if (duel := duel_of(session.table)).rounds:
            break
        if session.table.stage is not Stage.LOBBY and whose_turn(session.table) == duel.host:
            await ada.press(casino.latest("Hana"), "Stand" if session.table.in_play else "1")
    assert [len(played.bets) for played in duel.rounds] == [2]
    assert not duel.missed
    assert {name for (name,) in await casino.db.read("SELECT name FROM players")} == {"Ada", "Hana"}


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
