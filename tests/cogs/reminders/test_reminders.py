"""Reminders: when they come, and when they stop."""

import math
from asyncio import sleep
from datetime import datetime
from itertools import pairwise
from zoneinfo import ZoneInfo

import pytest

from bot.casino import players
from bot.casino.days import DAY
from bot.chat import failures

HOUR = 3600
POSTS = r"/channels/\d+/messages"


async def subscribe(venue, person):
    await person.slash(venue.channel, "daily")
    await person.press((await person.slash(venue.channel, "reminders")).message, "Remind me")


@pytest.fixture
async def ann(venue):
    await subscribe(venue, venue.ann)
    return venue.ann


async def later(venue, seconds):
    """How many reminders Ann gets once this long has passed."""
    before = len(venue.ann.dm.messages)
    venue.world.skip(seconds - 65)
    await sleep(65)
    await sleep(65)
    venue.world.skip(-65)
    return len(venue.ann.dm.messages) - before


async def days(venue, count):
    return [await later(venue, DAY) for _ in range(count)]


def subscribers(venue):
    return venue.rig.store.rows("SELECT user_id FROM reminders")


async def test_they_come_only_while_chips_wait_and_stop_once_three_are_ignored(venue, ann):
    assert await days(venue, 2) == [1, 1]
    await later(venue, DAY - HOUR)
    await ann.slash(venue.channel, "daily")
    assert [await later(venue, HOUR), *await days(venue, 4)] == [0, 1, 1, 1, 0]
    assert ["Reminders stop" in each.text for each in ann.dm.messages] == [False] * 4 + [True]
    assert subscribers(venue) == []


async def test_they_pause_for_a_break_and_end_when_dms_are_closed(venue, ann):
    await later(venue, HOUR)
    asked = (await ann.slash(venue.channel, "break", length="1 day")).message
    await ann.press(asked, custom_id=asked.controls[0]["custom_id"])
    assert [await later(venue, DAY - HOUR), await later(venue, DAY)] == [0, 1]
    venue.faults.fail("POST", POSTS, 403, failures.DMS_CLOSED)
    assert await days(venue, 2) == [0, 0]
    assert subscribers(venue) == []


async def test_they_end_when_the_bot_is_removed(venue, ann):
    venue.guild.remove_bot()
    assert await days(venue, 1) == [0]
    assert subscribers(venue) == []


async def test_they_end_once_the_player_is_known_to_have_left(venue, ann):
    [(player,)] = venue.rig.store.rows(f"SELECT id FROM players WHERE user_id = {ann.id}")
    venue.rig.store.commit([[players.gone([player])]])
    assert await days(venue, 1) == [0]
    assert subscribers(venue) == []


async def test_they_wait_out_an_outage_and_keep_their_pace(venue, ann):
    people = [ann, venue.ben, venue.world.user("Cy")]
    for person in people[1:]:
        await subscribe(venue, person)
    venue.faults.fail("POST", POSTS, 503, times=3)
    await later(venue, DAY)
    await sleep(120)
    assert [len(person.dm.messages) for person in people] == [1, 1, 1]
    times = [each.at for each in venue.requests(POSTS) if each.body and each.status == 200]
    assert all(abs(second - first) >= 1 for first, second in pairwise(times))


@pytest.mark.parametrize(("hours_late", "sent_late"), [(2, 1), (8, 0)])
async def test_an_outage_does_not_move_the_time_of_day(venue, ann, hours_late, sent_late):
    await venue.rig.crash()
    venue.world.skip(DAY + hours_late * HOUR)
    await venue.rig.start()
    assert await later(venue, 65) == sent_late
    assert await later(venue, DAY - (hours_late + 1) * HOUR) == 0
    assert await later(venue, HOUR) == 1


async def test_daylight_saving_does_not_move_it_even_from_the_hour_that_is_skipped(venue):
    zone = ZoneInfo("America/New_York")
    owner = venue.guild.join(venue.world.user("Olive"), manage_guild=True)
    await owner.slash(venue.channel, "casino timezone", zone=zone.key)
    venue.world.skip(datetime(2027, 3, 12, 2, 30, tzinfo=zone).timestamp() - venue.world.now())
    await subscribe(venue, venue.ann)
    times = []
    for _ in range(3):
        [(due,)] = venue.rig.store.rows("SELECT due FROM reminders")
        times.append(f"{datetime.fromtimestamp(due, zone):%d %H:%M}")
        assert await later(venue, due - venue.world.now()) == 1
    assert times == ["13 02:30", "14 03:30", "15 02:30"]


async def test_erasure_withdraws_one_that_is_waiting(venue, ann):
    venue.faults.fail("POST", POSTS, 503, times=math.inf)
    await later(venue, DAY)
    choices = (await ann.slash(venue.channel, "privacy")).message
    for label in ("Erase…", "Erase everything"):
        await ann.press(choices, label)
        await sleep(1)
    assert venue.rig.store.rows("SELECT * FROM outbox") == []
