"""Rate limits, server errors, dropped connections and slow replies."""

from asyncio import sleep
from math import inf

import pytest

from bot.store import Statement, Unavailable
from tests.chat.casino import CALLBACK, EDITS, turn_at
from tests.faults.stamps import stamps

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
async def test_a_spoilt_answer_to_a_command_still_makes_one_message(casino, spoil):
    spoil(casino.faults, "POST", CALLBACK)
    await casino.solo_hand()
    await sleep(5)
    assert len(casino.tables) == 1
    await casino.left_alone(ann=900, requests=3)
    assert "You lose 100" in casino.table.text


@each_fault
async def test_a_spoilt_answer_to_a_press_still_shows_the_move_once(casino, spoil):
    hand = await casino.solo_hand()
    spoil(casino.faults, "POST", CALLBACK)
    await casino.ann.press(hand, "Hit")
    await sleep(5)
    assert "hard 13" in hand.text
    await casino.left_alone(ann=900, requests=3)


@each_fault
async def test_a_spoilt_edit_is_made_good(casino, spoil):
    table = await casino.dealt_table()
    casino.world.expire_tokens()
    spoil(casino.faults, "PATCH", "/channels/")
    await sleep(35)
    assert turn_at(table) == "Ben"
    await casino.left_alone(ann=1100, ben=1100, requests=8)


@each_fault
async def test_a_spoilt_post_makes_one_table(casino, spoil):
    table = await casino.dealt_table()
    spoil(casino.faults, "POST", "/channels/")
    table.delete()
    await sleep(5)
    assert len(casino.tables) == 1
    await casino.left_alone(ann=1100, ben=1100, requests=9)


@pytest.mark.parametrize(("status", "most"), [(None, 60), (429, 250), (500, 250), (503, 250)])
async def test_an_outage_that_never_ends_is_not_retried_for_ever(casino, status, most):
    await casino.dealt_table()
    if status == 429:
        casino.faults.rate_limit("*", "", 5, times=inf)
    elif status:
        casino.faults.fail("*", "", status, times=inf)
    else:
        casino.faults.drop("*", "", times=inf)
    await casino.left_alone(ann=1100, ben=1100, requests=most)
    assert casino.requests()[-1].at < casino.world.now() - 900


@pytest.mark.parametrize("retry_after", [0.5, 600])
async def test_a_table_with_too_many_edits_moves_to_a_new_message(casino, retry_after):
    old = await casino.dealt_table()
    casino.world.expire_tokens()
    casino.faults.rate_limit("PATCH", f"{EDITS}{old.id}", retry_after, 30046, times=inf)
    await sleep(45)
    assert turn_at(casino.tables[-1]) == "Ben"
    await casino.left_alone(ann=1100, ben=1100, requests=14)


async def test_a_long_global_rate_limit_does_not_silence_the_bot_for_good(casino):
    await casino.dealt_table()
    casino.world.expire_tokens()
    casino.faults.rate_limit("PATCH", "/channels/", 15).reply[1]["global"] = True
    await sleep(55)
    assert turn_at(casino.table) == "Ben"
    await casino.left_alone(ann=1100, ben=1100, requests=15)


@pytest.mark.parametrize("after", [False, True], ids=["request", "reply"])
@pytest.mark.parametrize("seconds", [2, 8, 25])
async def test_a_slow_edit_neither_holds_up_the_game_nor_lands_out_of_order(casino, seconds, after):
    table = await casino.dealt_table()
    casino.faults.delay("PATCH", EDITS, seconds, after=after)
    await sleep(30.5)  # Ann's time has run out, and the edit that says so is on its way
    press = await casino.ben.press(table, "Stand")
    assert press.latency == 0
    assert casino.chips(casino.ben) == (1100, 0)
    await sleep(40)
    assert "Place your bets" in casino.table.text
    for message in casino.tables:
        assert stamps(message) == sorted(stamps(message))
    await casino.left_alone(ann=1100, ben=1100, requests=9)


async def test_presses_behind_a_slow_reply_are_not_turned_away(casino):
    hand = await casino.solo_hand()
    casino.faults.delay("POST", CALLBACK, 9, after=True)
    await casino.ann.press(hand, "Hit")
    for _ in range(6):
        await sleep(1)
        assert (await casino.ann.press(hand, "Hit")).message is hand


async def test_an_answer_that_comes_too_late_is_shown_through_the_channel(casino):
    hand = await casino.solo_hand()
    casino.faults.delay("POST", CALLBACK, 4)
    casino.ann.press(hand, "Hit")
    await sleep(5)
    assert "hard 13" in hand.text
    await casino.left_alone(ann=900, requests=3)


@pytest.mark.parametrize("is_solo", [False, True], ids=["table", "solo"])
async def test_what_happened_during_an_outage_is_shown_after_it(casino, is_solo):
    await (casino.solo_hand() if is_solo else casino.dealt_table())
    casino.faults.drop("*", "", times=inf)
    await sleep(600)
    casino.faults.clear()
    await sleep(60)
    assert ("You lose 100" if is_solo else "has closed") in casino.tables[-1].text


async def test_records_are_read_though_their_grades_cannot_be_stored(casino, monkeypatch):
    async def disk_full(*_):
        raise Unavailable("the disk is full")

    await casino.ann.press(await casino.solo_hand(), "Stand")
    monkeypatch.setattr(casino.rig.bot.db, "write", disk_full)
    for command in ("history", "stats"):
        assert "100" in (await casino.ann.slash(casino.channel, command)).message.text


@pytest.mark.logs_errors
async def test_a_round_that_cannot_be_read_holds_up_no_grades(casino):
    db = casino.rig.bot.db
    odd = (
        "INSERT INTO rounds VALUES (1, 0, 1, 0, NULL, '{')",
        "INSERT INTO ungraded VALUES (1, 0)",
    )
    await db.write(*(Statement(sql, {}) for sql in odd))
    await casino.ann.press(await casino.solo_hand(), "Stand")
    await sleep(5)
    assert casino.rig.store.rows("SELECT COUNT(*) FROM ungraded") == [(0,)]
    assert casino.rig.store.rows("SELECT MAX(decisions) FROM tallies") == [(1,)]
