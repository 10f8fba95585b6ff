"""Slow phones and quick thumbs."""

from asyncio import gather, sleep

import pytest

from tests.faults.store import Fate
from tests.loopback import Unanswered
from tests.loopback.playing import play_a_round
from tests.support.venue import CALLBACK, turn_at


async def test_six_players_who_see_edits_late_lose_no_press(venue):
    players = [venue.world.user(f"Player{number}") for number in range(6)]
    table = (await players[0].slash(venue.channel, "table")).message
    for player in players:
        player.lag = 0.6
    for _ in range(8):
        moves = await gather(*(play_a_round(player, table) for player in players))
        sql = "SELECT record FROM rounds ORDER BY id DESC LIMIT 1"
        [(record,)] = venue.rig.store.rows(sql)
        assert record.count('"hit"') + record.count('"stand"') == sum(moves)
    assert [player.lost for player in players] == [[]] * 6
    assert not [message for message in venue.channel.messages if message.ephemeral]
    bets = venue.rig.store.rows("SELECT SUM(amount) FROM transfers WHERE reason = 'bet'")
    assert bets == [(8 * 6 * 21 * 100,)]


async def test_discord_refuses_an_id_that_has_left_the_message(venue):
    hand = await venue.solo_hand()
    venue.ann.lag = 0.6
    await venue.ann.press(hand, "Hit")
    with pytest.raises(Unanswered, match="left the message"):
        await venue.ann.press(hand, "Hit")
    assert "<:total13" in hand.text


@pytest.mark.parametrize(
    ("labels", "staked", "words"),
    [
        (["+100", "+100", "+10"], 310, "310"),
        (["+100", "Deal"], 200, "200 · ready"),
        (["+10", "Undo", "Leave"], 0, "`1` `3` `4` `5` `6` free"),
    ],
)
async def test_taps_made_before_the_redraw_all_count_in_order(venue, labels, staked, words):
    table = await venue.open_table()
    venue.rig.fates.otherwise = lambda: Fate(before=0.1)
    await gather(*(venue.ann.press(table, label) for label in labels))
    await sleep(3)
    assert venue.chips(venue.ann) == (1000 - staked, staked)
    assert words in table.text


@pytest.mark.parametrize("edit_takes", [0, 2])
async def test_a_double_tap_on_hit_at_a_table_draws_one_card(venue, edit_takes):
    table = await venue.dealt_table("5h Th 6d 4c Tc Ts 2c 3c")
    venue.faults.delay("POST", CALLBACK, edit_takes)
    venue.ann.press(table, "Hit")
    await sleep(edit_takes / 2 + 0.4)
    await venue.ann.press(table, "Hit")
    await sleep(3)
    assert "<:total11" in table.text
    await venue.ann.press(table, "Hit")
    assert "<:total14" in table.text


async def test_a_move_on_a_hand_that_has_not_been_shown_is_turned_down_aloud(venue):
    table = await venue.dealt_table("5h Th 6d 4c Tc Ts 2c 3c")
    venue.faults.delay("POST", CALLBACK, 2)
    venue.ann.press(table, "Hit")
    await sleep(1)
    blind = venue.ann.press(table, "Stand")
    await sleep(3)
    assert "moved on" in blind.followups[0].text
    assert turn_at(table) == "Ann"


async def test_a_table_that_moves_still_takes_the_presses_on_their_way(venue):
    old = await venue.open_table()
    venue.ann.lag = 0.6
    await sleep(1)
    await venue.ben.slash(venue.channel, "table")
    await sleep(0.3)
    await venue.ann.press(old, "+10")
    await sleep(5)
    assert "110" in venue.table.text
    assert (old.text, old.controls) == ("This table has moved further down.", [])
