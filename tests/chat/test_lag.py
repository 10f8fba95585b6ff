"""Slow phones and quick thumbs."""

from asyncio import gather, sleep

import pytest

from tests.chat.casino import CALLBACK, turn_at
from tests.faults.store import Fate
from tests.loopback import Unanswered
from tests.loopback.playing import play_a_round


async def test_six_players_who_see_edits_late_lose_no_press(casino):
    players = [casino.world.user(f"Player{number}") for number in range(6)]
    table = (await players[0].slash(casino.channel, "table")).message
    for player in players:
        player.lag = 0.6
    for _ in range(8):
        moves = await gather(*(play_a_round(player, table) for player in players))
        sql = "SELECT record FROM rounds ORDER BY id DESC LIMIT 1"
        [(record,)] = casino.rig.store.rows(sql)
        assert record.count('"hit"') + record.count('"stand"') == sum(moves)
    assert [player.lost for player in players] == [[]] * 6
    assert not [message for message in casino.channel.messages if message.ephemeral]
    bets = casino.rig.store.rows("SELECT SUM(amount) FROM transfers WHERE reason = 'bet'")
    assert bets == [(8 * 6 * 21 * 100,)]


async def test_discord_refuses_an_id_that_has_left_the_message(casino):
    hand = await casino.solo_hand()
    casino.ann.lag = 0.6
    await casino.ann.press(hand, "Hit")
    with pytest.raises(Unanswered, match="left the message"):
        await casino.ann.press(hand, "Hit")
    assert "hard 13" in hand.text


@pytest.mark.parametrize(
    ("labels", "staked", "words"),
    [
        (["+100", "+100", "+10"], 310, "310"),
        (["+100", "Deal"], 200, "200** chips · ready"),
        (["+10", "Undo", "Leave"], 0, "`1` `3` `4` `5` `6` free"),
    ],
)
async def test_taps_made_before_the_redraw_all_count_in_order(casino, labels, staked, words):
    table = await casino.open_table()
    casino.rig.fates.otherwise = lambda: Fate(before=0.1)
    await gather(*(casino.ann.press(table, label) for label in labels))
    await sleep(3)
    assert casino.chips(casino.ann) == (1000 - staked, staked)
    assert words in table.text


@pytest.mark.parametrize("edit_takes", [0, 2])
async def test_a_double_tap_on_hit_at_a_table_draws_one_card(casino, edit_takes):
    table = await casino.dealt_table("5h Th 6d 4c Tc Ts 2c 3c")
    casino.faults.delay("POST", CALLBACK, edit_takes)
    casino.ann.press(table, "Hit")
    await sleep(edit_takes / 2 + 0.4)
    await casino.ann.press(table, "Hit")
    await sleep(3)
    assert "hard 11" in table.text
    await casino.ann.press(table, "Hit")
    assert "hard 14" in table.text


async def test_a_move_on_a_hand_that_has_not_been_shown_is_turned_down_aloud(casino):
    table = await casino.dealt_table("5h Th 6d 4c Tc Ts 2c 3c")
    casino.faults.delay("POST", CALLBACK, 2)
    casino.ann.press(table, "Hit")
    await sleep(1)
    blind = casino.ann.press(table, "Stand")
    await sleep(3)
    assert "did nothing" in blind.followups[0].text
    assert turn_at(table) == "Ann"


async def test_a_table_that_moves_still_takes_the_presses_on_their_way(casino):
    old = await casino.open_table()
    casino.ann.lag = 0.6
    await sleep(1)
    await casino.ben.slash(casino.channel, "table")
    await sleep(0.3)
    await casino.ann.press(old, "+10")
    await sleep(5)
    assert "110" in casino.table.text
    assert (old.text, old.controls) == ("This table has moved further down.", [])
