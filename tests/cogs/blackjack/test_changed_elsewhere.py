"""A table follows what happens to its players' chips away from it."""

import pytest

from tests.cogs.blackjack.test_crowd import Room

pytestmark = pytest.mark.fake_clock


async def test_a_crowds_held_bet_is_placed_with_chips_claimed_since(venue):
    crowd = Room(venue)
    ann, ben = await crowd.deal(2, "5h Tc 6d Ts 2h 2c Kc")  # 11 against 20
    await ann.slash(venue.channel, "bet", amount="990")
    await crowd.all("Double", [ann])  # which leaves her 980
    await ann.slash(venue.channel, "daily")
    await crowd.all("Hit", [ben])
    await crowd.all("Stand", [ben])
    assert venue.chips(ann) == (190, 990)
