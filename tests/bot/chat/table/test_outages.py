"""Rate limits, server errors, dropped connections and slow replies."""

from asyncio import sleep
from math import inf

import pytest

from bot.db import Statement, Unavailable
from tests.faults.stamps import stamps
from tests.support.venue import CALLBACK, EDITS, turn_at

FAULTS = {
    "429": lambda faults, *where: faults.rate_limit(*where, 0.5),
    "500": lambda faults, *where: faults.fail(*where, 500),
    "500 after": lambda faults, *where: faults.fail(*where, 500, after=True),
    "503": lambda faults, *where: faults.fail(*where, 503),
    "dropped": lambda faults, *where: faults.drop(*where),
    "dropped after": lambda faults, *where: faults.drop(*where, after=True),
}
each_fault = pytest.mark.parametrize("spoil", FAULTS.values(), ids=FAULTS)


@each_fault
async def test_a_spoilt_answer_to_a_command_still_makes_one_message(venue, spoil):
    spoil(venue.faults, "POST", CALLBACK)
    await venue.solo_hand()
    await sleep(5)
    assert len(venue.tables) == 1
    await venue.left_alone(ann=900, requests=3)
    assert "You lose 100" in venue.table.text


@each_fault
async def test_a_spoilt_answer_to_a_press_still_shows_the_move_once(venue, spoil):
    hand = await venue.solo_hand()
    spoil(venue.faults, "POST", CALLBACK)
    await venue.ann.press(hand, "Hit")
    await sleep(5)
    assert ":total13_" in hand.text
    await venue.left_alone(ann=900, requests=3)


@each_fault
async def test_a_spoilt_edit_is_made_good(venue, spoil):
    table = await venue.dealt_table()
    venue.world.expire_tokens()
    spoil(venue.faults, "PATCH", "/channels/")
    await sleep(35)
    assert turn_at(table) == "Ben"
    await venue.left_alone(ann=1100, ben=1100, requests=8)


@each_fault
async def test_a_spoilt_post_makes_one_table(venue, spoil):
    table = await venue.dealt_table()
    spoil(venue.faults, "POST", "/channels/")
    table.delete()
    await sleep(5)
    assert len(venue.tables) == 1
    await venue.left_alone(ann=1100, ben=1100, requests=9)


@pytest.mark.parametrize(("status", "most"), [(None, 60), (429, 250), (500, 250), (503, 250)])
async def test_an_outage_that_never_ends_is_not_retried_for_ever(venue, status, most):
    await venue.dealt_table()
    if status == 429:
        venue.faults.rate_limit("*", "", 5, times=inf)
    elif status:
        venue.faults.fail("*", "", status, times=inf)
    else:
        venue.faults.drop("*", "", times=inf)
    await venue.left_alone(ann=1100, ben=1100, requests=most)
    assert venue.requests()[-1].at < venue.world.now() - 900


@pytest.mark.parametrize("retry_after", [0.5, 600])
async def test_a_table_with_too_many_edits_moves_to_a_new_message(venue, retry_after):
    old = await venue.dealt_table()
    venue.world.expire_tokens()
    venue.faults.rate_limit("PATCH", f"{EDITS}{old.id}", retry_after, 30046, times=inf)
    await sleep(45)
    assert turn_at(venue.tables[-1]) == "Ben"
    await venue.left_alone(ann=1100, ben=1100, requests=14)


async def test_a_long_global_rate_limit_does_not_silence_the_bot_for_good(venue):
    await venue.dealt_table()
    venue.world.expire_tokens()
    venue.faults.rate_limit("PATCH", "/channels/", 15).reply[1]["global"] = True
    await sleep(55)
    assert turn_at(venue.table) == "Ben"
    await venue.left_alone(ann=1100, ben=1100, requests=15)


@pytest.mark.parametrize("after", [False, True], ids=["request", "reply"])
@pytest.mark.parametrize("seconds", [2, 8, 25])
async def test_a_slow_edit_neither_holds_up_the_game_nor_lands_out_of_order(venue, seconds, after):
    table = await venue.dealt_table()
    venue.faults.delay("PATCH", EDITS, seconds, after=after)
    await sleep(30.5)  # Ann's time has run out, and the edit that says so is on its way
    press = await venue.ben.press(table, "Stand")
    assert press.latency == 0
    assert venue.chips(venue.ben) == (1100, 0)
    await sleep(40)
    assert "Place your bets" in venue.table.text
    for message in venue.tables:
        assert stamps(message) == sorted(stamps(message))
    await venue.left_alone(ann=1100, ben=1100, requests=9)


async def test_presses_behind_a_slow_reply_are_not_turned_away(venue):
    hand = await venue.solo_hand()
    venue.faults.delay("POST", CALLBACK, 9, after=True)
    await venue.ann.press(hand, "Hit")
    for _ in range(6):
        await sleep(1)
        assert (await venue.ann.press(hand, "Hit")).message is hand


async def test_an_answer_that_comes_too_late_is_shown_through_the_channel(venue):
    hand = await venue.solo_hand()
    venue.faults.delay("POST", CALLBACK, 4)
    venue.ann.press(hand, "Hit")
    await sleep(5)
    assert ":total13_" in hand.text
    await venue.left_alone(ann=900, requests=3)


@pytest.mark.parametrize("is_solo", [False, True], ids=["table", "solo"])
async def test_what_happened_during_an_outage_is_shown_after_it(venue, is_solo):
    await (venue.solo_hand() if is_solo else venue.dealt_table())
    venue.faults.drop("*", "", times=inf)
    await sleep(600)
    venue.faults.clear()
    await sleep(60)
    assert ("You lose 100" if is_solo else "has closed") in venue.tables[-1].text


async def test_records_are_read_though_their_grades_cannot_be_stored(venue, monkeypatch):
    async def disk_full(*_):
        raise Unavailable("the disk is full")

    await venue.ann.press(await venue.solo_hand(), "Stand")
    monkeypatch.setattr(venue.rig.bot.db, "write", disk_full)
    for command in ("history", "stats"):
        assert "100" in (await venue.ann.slash(venue.channel, command)).message.text


@pytest.mark.logs_errors
async def test_a_round_that_cannot_be_read_holds_up_no_grades(venue):
    db = venue.rig.bot.db
    odd = (
        "INSERT INTO rounds VALUES (1, 0, 1, 0, NULL, '{')",
        "INSERT INTO ungraded VALUES (1, 0)",
    )
    await db.write(*(Statement(sql, {}) for sql in odd))
    await venue.ann.press(await venue.solo_hand(), "Stand")
    await sleep(5)
    assert venue.rig.store.rows("SELECT COUNT(*) FROM ungraded") == [(0,)]
    assert venue.rig.store.rows("SELECT MAX(decisions) FROM tallies") == [(1,)]
