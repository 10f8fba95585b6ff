import asyncio

import pytest

from bot.casino import players
from bot.tables import store as tables
from bot.tables.store import Key, Place
from tests.support.books import CHANNEL, GUILD, NOW, START, again, enter, grant, settle, stake


@pytest.fixture
def database(either_database):
    return either_database


async def test_a_newcomer_is_welcomed_once_in_each_server_however_many_presses_race(db):
    first, *others = await asyncio.gather(*(enter(db) for _ in range(5)))
    assert (first.balance, others) == (START, [first] * 4)
    in_dms = await enter(db, guild=0, start=5)
    assert await players.everywhere(db, first.user_id) == [first, in_dms]
    assert await players.find(db, GUILD + 1, first.user_id) is None


async def test_a_player_keeps_their_chips_and_choices_through_leaving_and_a_new_name(db):
    ann = await enter(db)
    await players.set_seed(db, ann.id, "lucky")
    assert [(await players.toggle_ping(db, ann.id)).ping for _ in range(3)] == [1, 0, 1]
    await db.write(players.gone([ann.id]))
    assert not (await again(db, ann)).present
    back = await players.enter(db, GUILD, ann.user_id, "Zoë 🂡 ':name", 1, NOW)
    assert back == ann._replace(name="Zoë 🂡 ':name", seed="lucky", ping=1)


async def test_a_servers_balances_count_stakes_and_come_richest_first(db):
    ann, bob = await enter(db), await enter(db, "Bob")
    await enter(db, "Cy", guild=0)
    await db.write(grant(bob, 1))
    await stake(db, bob, 500)
    expected = [(bob.user_id, START + 1, "Bob"), (ann.user_id, START, "Ann")]
    assert await players.balances(db, GUILD) == expected


async def test_a_table_is_found_where_it_was_left_and_is_busy_until_it_settles(db):
    ann = await enter(db)
    key = Key(GUILD, ann.user_id)
    assert await tables.load(db, key) is None
    await stake(db, ann, 100)
    await tables.move(db, key, Place(CHANNEL + 1, 2**62))
    assert await tables.load(db, key) == (Place(CHANNEL + 1, 2**62), "Ann's hand")
    assert await tables.busy(db) == [key]
    await settle(db, ann, 100, 0)
    assert await tables.busy(db) == []
