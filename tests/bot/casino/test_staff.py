import asyncio

import pytest

from bot.casino import Casino, staff
from bot.casino.days import DAY
from bot.chat.roles import awards
from bot.engine import CHIP, Refusal
from tests.support.books import NOW, enter


@pytest.fixture
def database(either_database):
    return either_database


async def test_the_cap_holds_against_a_race_and_is_renewed_each_day(db):
    casino, ann = Casino(staff_cap=500), await enter(db)

    def spend(key, now):
        return db.write(*staff.spending(casino, ann, key, 300 * CHIP, now))

    tries = [spend(1, NOW), spend(2, NOW), spend(3, NOW + DAY)]
    outcomes = await asyncio.gather(*tries, return_exceptions=True)
    assert [isinstance(each, Refusal) for each in outcomes] == [False, True, False]
    assert await staff.left(db, casino, ann, NOW) == 200 * CHIP


async def test_a_holding_is_kept_until_it_has_been_taken_back(db):
    ann, bob = await enter(db), await enter(db, "Bob")
    for winner in (ann, bob):
        await db.write(*awards.moving(ann.guild, 2**60, [winner.user_id], "leader:x", 0, None))
    held = await awards.in_server(db, ann.guild)
    assert {each.player: each.has_ended(NOW) for each in held} == {ann.id: True, bob.id: False}


async def test_pruning_does_not_refill_the_cap_after_changes_of_time_zone(db):
    casino, ann, now = Casino(staff_cap=500), await enter(db), NOW
    for zone in ("Tokyo", "UTC") * 4:
        casino = casino.in_zone(zone, now)
        now = casino.day(now).ends
    await db.write(*staff.spending(casino, ann, 1, 300 * CHIP, now))
    await staff.prune(db, now)
    assert await staff.left(db, casino, ann, now) == 200 * CHIP
    await staff.prune(db, now + 4 * DAY)
    assert await db.read("SELECT 1 FROM staff_spending") == []


async def test_pruning_keeps_what_was_spent_until_even_a_long_day_ends(db):
    casino, ann = Casino(staff_cap=500), await enter(db)
    began = casino.day(NOW).began
    await db.write(*staff.spending(casino, ann, 1, 300 * CHIP, began))
    casino = casino.in_zone("UTC+1", began)
    last_second = casino.day(began).ends - 1
    assert last_second > began + 1.9 * DAY
    await staff.prune(db, last_second)
    assert await staff.left(db, casino, ann, last_second) == 200 * CHIP
