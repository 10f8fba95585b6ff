"""A tap within half a second of the last, or of the buttons changing, does nothing."""

from asyncio import sleep

import pytest

from tests.support.venue import CALLBACK, MOMENT, turn_at

EIGHTS = "8h 6c 8d Td 3s Ks 9h Tc"


async def tap_twice(user, message, first, second=None):
    await sleep(MOMENT)
    await user.press(message, first)
    await sleep(0.2)
    before = message.data
    await user.press(message, second or first)
    await sleep(0.1)
    assert message.data is before


async def shown(venue, message, words):
    await venue.world.until(lambda: words in message.text, within=60, every=0.02)


async def test_hit_draws_one_card(venue):
    hand = await venue.solo_hand("Th 9c 2d 9s 8h Kc")
    await tap_twice(venue.ann, hand, "Hit")
    assert "<:total20" in hand.text


@pytest.mark.parametrize("move", ["Stand", "Double"])
async def test_a_move_on_one_split_hand_leaves_the_next_alone(venue, move):
    hand = await venue.solo_hand(EIGHTS)
    await venue.ann.press(hand, "Split")
    await tap_twice(venue.ann, hand, move)
    assert "Stand" in hand.buttons


async def test_the_second_tap_on_insure_asks_for_no_hint(venue):
    hand = await venue.solo_hand("Th Ac 6d 7s")
    await tap_twice(venue.ann, hand, "Insure", "Hint")
    assert venue.channel.messages == [hand]


async def test_a_run_of_quick_taps_counts_once_and_a_pause_ends_it(venue):
    hand = await venue.solo_hand()
    for _ in range(4):
        await venue.ann.press(hand, "Hit")
        await sleep(0.3)
    assert "<:total13" in hand.text
    await sleep(0.21)
    await venue.ann.press(hand, "Hit")
    assert "<:total16" in hand.text


async def test_the_half_second_runs_from_ones_own_tap_and_not_from_its_answer(venue):
    table = await venue.dealt_table("5h Th 6d 4c Tc Ts 2c 3c")
    venue.faults.delay("POST", CALLBACK, 0.3)
    await venue.ann.press(table, "Hit")
    await sleep(0.25)
    await venue.ann.press(table, "Hit")
    assert "<:total14" in table.text


async def test_a_tap_just_after_a_timer_has_dealt_is_ignored(venue):
    venue.stack("5h Th 6d 4c Tc Ts")
    table = await venue.open_table()
    await shown(venue, table, "to play")
    await sleep(0.3)
    await venue.ann.press(table, "Stand")
    assert turn_at(table) == "Ann"
    await venue.play(venue.ann, table, "Stand")
    assert turn_at(table) == "Ben"


async def test_so_is_one_just_after_a_timer_has_declined_an_offer(venue):
    hand = await venue.solo_hand("Th Ac 6d 7s 2c")
    await venue.world.until(lambda: "Hit" in hand.buttons, within=200, every=0.1)
    await venue.ann.press(hand, "Hit")
    assert "<:total16" in hand.text


async def test_the_half_second_runs_from_when_a_friends_move_is_shown(venue):
    table = await venue.dealt_table()
    venue.faults.delay("POST", CALLBACK, 2)
    await venue.ann.press(table, "Stand")
    await sleep(0.3)
    await venue.ben.press(table, "Stand")
    await sleep(3)
    assert turn_at(table) == "Ben"


async def test_an_edit_that_changes_nothing_for_a_player_costs_them_no_tap(venue):
    table = await venue.dealt_table()
    await venue.world.user("Cy").slash(venue.channel, "bet", amount="5")
    await shown(venue, table, "Next round")
    await venue.ann.press(table, "Stand")
    assert turn_at(table) == "Ben"
