import asyncio

from bot.casino import Casino
from bot.casino.days import DAY
from bot.engine import CHIP, Refusal
from bot.store import holdings, owners, staff
from tests.store.books import NOW, deed, enter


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
        await db.write(*holdings.moving(ann.guild, 2**60, [winner.user_id], "leader:x", 0, None))
    held = await holdings.in_server(db, ann.guild)
    assert {each.player: each.has_ended(NOW) for each in held} == {ann.id: True, bob.id: False}
    assert await holdings.unsettled(db, NOW) == [ann.guild]
    assert await holdings.with_leaders(db, "leader:") == [ann.guild]


async def test_a_line_is_offered_to_the_log_channel_once(db):
    ann = await enter(db)
    await staff.grant(db, deed(), ann, 5, "quiz")
    await owners.mark_copied(db, ann.guild, await owners.to_copy(db, ann.guild, 10))
    assert await owners.with_lines_to_copy(db) == []
