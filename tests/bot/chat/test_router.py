"""Answering in time, turning away what is too much, and wording errors."""

import re
from asyncio import gather, sleep

import pytest

from bot.chat import admission
from bot.db import Broken, Conflict, Unavailable
from bot.engine import BadSetup, Refusal
from tests.faults.store import Fate
from tests.support.venue import EDITS


def slow_down(venue, seconds=4):
    venue.rig.fates.otherwise = lambda: Fate(before=seconds)


async def test_a_press_is_acknowledged_in_time_while_the_store_is_slow(venue):
    hand = await venue.solo_hand()
    slow_down(venue)
    assert (await venue.ann.press(hand, "Hit")).latency < 3
    assert "· 11 ·" in hand.text
    await sleep(10)
    assert "· 13 ·" in hand.text


@pytest.mark.parametrize(
    ("command", "options", "words", "is_private"),
    [
        ("blackjack", {"bet": "10"}, "You", False),
        ("balance", {}, "1,000", True),
        ("blackjack", {"bet": "5000"}, "1,000", True),
        ("bet", {"amount": "10"}, "Blackjack table", False),
    ],
    ids=["public", "private", "refusal after a public defer", "table after a private defer"],
)
async def test_a_slow_command_is_acknowledged_in_time_and_seen_by_the_right_people(
    venue, command, options, words, is_private
):
    slow_down(venue, 1)
    sent = await venue.ann.slash(venue.channel, command, **options).acknowledged()
    assert sent.latency < 3
    assert sent.message.loading
    await sleep(15)
    [answer] = venue.channel.messages
    assert words in answer.text
    assert answer.ephemeral == is_private


async def test_a_refusal_stays_private_when_removing_the_public_defer_seems_to_fail(venue):
    slow_down(venue, 1)
    venue.faults.fail("DELETE", EDITS, 500, after=True)
    venue.ann.slash(venue.channel, "blackjack", bet="5000")
    await sleep(15)
    assert [message.ephemeral for message in venue.channel.messages] == [True]


@pytest.mark.logs_errors
@pytest.mark.parametrize("by_press", [False, True], ids=["command", "press"])
async def test_an_unexpected_error_gets_an_apology_whose_reference_is_in_the_log(
    venue, monkeypatch, caplog, by_press
):
    hand = await venue.solo_hand()
    monkeypatch.setattr("bot.tables.codec.encode", lambda table: 1 / 0)
    if by_press:
        apology = (await venue.ann.press(hand, "Double")).message
    else:
        apology = (await venue.ben.slash(venue.channel, "blackjack", bet="10")).message
    assert apology.ephemeral
    assert "division" not in apology.text
    reference = re.search(r"Sorry.*`(\w+)`", apology.text)[1]
    [record] = [record for record in caplog.records if reference in record.getMessage()]
    assert record.exc_info[0] is ZeroDivisionError
    assert venue.chips(venue.ann) == (900, 100)


async def answer_to(venue, monkeypatch, error):
    async def fail(guild):
        raise error

    monkeypatch.setattr(venue.rig.bot.casinos, "get", fail)
    return (await venue.ann.slash(venue.channel, "balance")).message


def complaints(caplog):
    return [record for record in caplog.records if record.name == "bot.chat.router"]


@pytest.mark.parametrize("kind", [Refusal, Conflict])
async def test_a_refusal_is_told_and_not_logged(venue, monkeypatch, caplog, kind):
    answer = await answer_to(venue, monkeypatch, kind("Bet {most:chips} at most.", most=500))
    assert answer.text == "Bet 5 at most."
    assert complaints(caplog) == []
    assert venue.rig.bot.router.outcomes == {"admitted": 1, "refused": 1}


async def test_an_outage_is_told_and_logged_as_a_warning(venue, monkeypatch, caplog):
    answer = await answer_to(venue, monkeypatch, Unavailable("the disk is full"))
    assert "cannot be reached" in answer.text
    [record] = complaints(caplog)
    assert record.levelname == "WARNING"
    assert "the disk is full" in record.getMessage()
    assert venue.rig.bot.router.outcomes == {"admitted": 1, "refused": 1}


@pytest.mark.logs_errors
@pytest.mark.parametrize("kind", [Broken, BadSetup])
async def test_a_fault_of_the_host_is_logged_and_kept_from_the_player(
    venue, monkeypatch, caplog, kind
):
    answer = await answer_to(venue, monkeypatch, kind("/srv/holecard.db"))
    assert "/srv" not in answer.text
    [record] = complaints(caplog)
    assert (record.levelname, record.exc_info[0]) == ("ERROR", kind)
    assert re.search(r"Sorry.*`(\w+)`", answer.text)[1] in record.getMessage()
    assert venue.rig.bot.router.outcomes == {"admitted": 1, "failed": 1}


async def test_a_handler_sees_the_message_that_was_pressed(venue):
    table, seen = await venue.dealt_table(), []

    async def handler(reply, *parts):
        seen.append((reply.pressed, reply.mark.moves))
        await reply.defer()

    venue.rig.bot.router.routes["table"] = handler
    await venue.ann.press(table, "Stand")
    assert seen == [(table.id, 0)]


async def test_beyond_capacity_people_wait_in_order_and_none_is_late(venue, monkeypatch):
    monkeypatch.setattr(admission, "CAPACITY", 2)
    slow_down(venue, 0.5)
    crowd = [venue.world.user(f"Guest {n}") for n in range(12)]
    sent = [guest.slash(venue.channel, "blackjack", bet="10") for guest in crowd]
    await sleep(30)
    assert max(each.latency for each in sent) < 3
    assert len(venue.tables) == 12
    seated = [user for (user,) in venue.rig.store.rows("SELECT user_id FROM players ORDER BY id")]
    overtaken = [seated.index(guest.id) - place for place, guest in enumerate(crowd)]
    assert max(overtaken) <= 1  # the two that are played at once may finish in either order


async def test_stopping_tells_those_in_line_that_nothing_was_done(venue, monkeypatch):
    monkeypatch.setattr(admission, "CAPACITY", 1)
    hand = await venue.solo_hand()
    slow_down(venue, 1)
    venue.ann.press(hand, "Hit")
    waiting = venue.ben.slash(venue.channel, "blackjack", bet="10")
    await sleep(0.1)
    await venue.rig.stop()
    assert "· 13 ·" in hand.text
    assert "restarting" in waiting.message.text
    assert len(venue.tables) == 1


async def test_past_the_end_of_the_line_people_are_told_at_once_and_in_private(venue, monkeypatch):
    monkeypatch.setattr(admission, "CAPACITY", 5)
    monkeypatch.setattr(admission, "LONGEST_LINE", 5)
    slow_down(venue, 1)
    crowd = [venue.world.user(f"Guest {n}") for n in range(15)]
    sent = [guest.slash(venue.channel, "blackjack", bet="10") for guest in crowd]
    await sleep(30)
    for turned_away in sent[10:]:
        assert "very busy" in turned_away.message.text
        assert turned_away.message.ephemeral
        assert turned_away.latency == 0
    assert len(venue.tables) == 10
    assert venue.rig.bot.router.admission.in_hand == 0


async def test_a_queue_in_the_gateway_is_deferred_and_only_the_hopeless_are_dropped(venue):
    slow_down(venue, 1)
    gateway, queue = venue.rig.wire.session, []
    deliver, gateway.send = gateway.send, queue.append
    crowd = [venue.world.user(f"Guest {n}") for n in range(100)]
    sent = [guest.slash(venue.channel, "balance") for guest in crowd]
    gateway.send = deliver
    for frame in queue:
        deliver(frame)
        await sleep(0.04)
    await sleep(30)
    answers = [each.message.text for each in sent if each.message]
    assert len(answers) > 2 * admission.CAPACITY_BEHIND
    assert all("1,000" in answer for answer in answers)
    assert venue.rig.bot.router.outcomes["dropped"] > 0


async def test_one_users_flood_is_turned_away_while_another_is_served(venue):
    hand = await venue.solo_hand()
    slow_down(venue, 0.1)
    flood = [venue.ann.press(hand, "Hit") for _ in range(100)]
    served = await venue.ben.slash(venue.channel, "balance")
    assert "1,000" in served.message.text
    await sleep(5)
    answers = [press.message for press in flood if press.message]
    assert answers.count(hand) == admission.EACH_USER
    assert all("busy" in a.text and a.ephemeral for a in answers if a is not hand)
    assert len(answers) <= 2 * admission.EACH_USER
    assert "· 13 ·" in hand.text


async def test_stopping_finishes_what_is_in_hand_and_turns_away_the_rest(venue):
    hand = await venue.solo_hand()
    slow_down(venue, 1)
    venue.ann.press(hand, "Hit")

    async def latecomer():
        await sleep(0.5)
        return (await venue.ben.slash(venue.channel, "balance")).message

    await sleep(0.1)
    _, answer = await gather(venue.rig.stop(), latecomer())
    assert "· 13 ·" in hand.text
    assert "restarting" in answer.text
