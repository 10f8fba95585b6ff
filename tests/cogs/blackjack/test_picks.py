"""Moves that are picked before their turn, and the private panel that shows them."""

from asyncio import sleep

import pytest

from tests.support.venue import turn_at


def panels(venue):
    return [m for m in venue.channel.messages if m.ephemeral and m.controls]


@pytest.fixture
async def table(venue):
    """It is Ann's turn. Ben waits with 10, 3 on box 2 and K, K on box 3, against 19."""
    owner = venue.guild.join(venue.world.user("Olive"), manage_guild=True)
    await owner.slash(venue.channel, "casino rules", boxes_per_player=2)
    venue.stack("Th Tc Kh Td Ts 3c Kd 9s 2c 2d")
    table = await venue.open_table()
    await venue.ben.slash(venue.channel, "bet", amount="100", box=3)
    for player in (venue.ann, venue.ben):
        await player.press(table, "Deal")
    return table


async def test_a_second_press_corrects_the_first_boxs_pick(venue, table):
    await venue.play(venue.ben, table, "Hit", "Stand")
    await sleep(0.1)
    [panel] = panels(venue)
    assert "Box 2 will play **Stand**" in panel.text
    assert "Box 3 will play" not in panel.text


async def test_a_timeout_on_one_box_leaves_the_pick_for_the_next(venue, table):
    panel = (await venue.play(venue.ben, table, "Hit")).message
    await venue.play(venue.ben, panel, "Box 3", "Double")
    await venue.play(venue.ann, table, "Stand")
    await sleep(40)
    assert "22 ×2 bust" in table.text


async def test_a_panel_goes_when_its_pick_is_made_and_a_hint_loses_its_buttons(venue, table):
    await venue.play(venue.ben, table, "Hit")
    hint = (await venue.play(venue.ben, table, "Hint")).message
    await venue.play(venue.ann, table, "Stand")
    await sleep(1)
    assert panels(venue) == []
    assert "Best move" in hint.text
    assert not hint.deleted


async def test_a_pick_that_crosses_with_its_turn_is_made_at_once(venue):
    table = await venue.dealt_table()
    panel = (await venue.ben.press(table, "Hit")).message
    await venue.ben.press(panel, "Decide later")
    venue.faults.delay("DELETE", "/messages/", 2)
    await venue.ann.press(table, "Stand")
    assert turn_at(table) == "Ben"
    await venue.play(venue.ben, panel, "Stand")
    await sleep(1)
    assert "The dealer plays" in table.text
