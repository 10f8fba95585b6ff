"""Buttons that an earlier release drew, or a feature that has since been removed."""

import pytest


@pytest.mark.parametrize(
    "id",
    ["table:solo:{user}:1:again:1", "table:shared:1:0:join", "table:roulette:1:0:chip:100"],
    ids=["format 1's Again", "another game's action", "an unknown game"],
)
async def test_a_button_that_nothing_handles_says_so_and_stakes_nothing(venue, id):
    hand = await venue.solo_hand("Th Td Tc 9s")
    await venue.play(venue.ann, hand, "Stand")
    id = id.format(user=venue.ann.id)
    hand.data["components"][0]["components"][0] |= {"custom_id": id, "disabled": False}
    press = await venue.ann.press(hand, custom_id=id)
    assert "no longer in use" in press.message.text
    assert venue.chips(venue.ann) == (1100, 0)
