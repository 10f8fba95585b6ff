"""The outbox's SQL, on both kinds of database."""

import sqlite3
from contextlib import closing

import pytest

from bot.casino import outbox
from bot.casino.outbox import Intent
from bot.chat.roles import awards
from bot.chat.roles.awards import State
from bot.db import open_database
from bot.runtime.shards import Shards
from cogs.privacy import store as privacy
from cogs.reminders import store as reminders
from cogs.tournament import store as tournaments
from tests.fixtures import older
from tests.fixtures.dump import load
from tests.support.books import GUILD, NOW, enter, keys

ROLE = 900000000000000009


@pytest.fixture
def database(either_database):
    return either_database


async def drained(db, now=NOW):
    found = []
    for queue in await outbox.destinations_due(db, Shards(), now):
        while intent := await outbox.first(db, *queue):
            found.append(intent)
            await db.write(outbox.done(intent))
    return found


async def test_intents_keep_their_order_and_wait_behind_one_that_is_put_off(db):
    await db.write(*(outbox.adding(Intent(GUILD, "note", key, "", "here")) for key in (9, 3, 5)))
    await db.write(outbox.put_off(await outbox.first(db, GUILD, "here"), NOW + 5))
    assert await drained(db) == []
    other_shard = Shards(2, (1 - (GUILD >> 22) % 2,))
    assert await outbox.destinations_due(db, other_shard, NOW + 5) == []
    assert [intent.key for intent in await drained(db, NOW + 5)] == [9, 3, 5]


async def test_one_that_is_queued_again_while_under_way_is_done_again(db):
    adding = outbox.adding(Intent(GUILD, "note", 1, "", "here"))
    await db.write(adding)
    under_way = await outbox.first(db, GUILD, "here")
    await db.write(adding, outbox.done(under_way))
    assert [intent.nonce for intent in await drained(db)] == [under_way.nonce]


async def test_erasure_keeps_only_the_removal_of_roles_that_the_bot_gave(db):
    user = (await enter(db)).user_id
    for role, state in enumerate((State.GIVEN, State.THEIRS, State.OWED), ROLE):
        await db.write(*awards.moving(GUILD, role, [user], f"cup {role}", 0, None))
        [award] = await awards.of_role(db, GUILD, role, user)
        await db.write(award.marked(state))
    reminder = await reminders.start(db, user, GUILD, "en-US", NOW)
    await reminders.queue(db, reminder, "UTC", reminder.due)
    assert len(await outbox.destinations_due(db, Shards(), NOW)) == 4
    await privacy.erase(db, user, next(keys), NOW)
    [intent] = await drained(db)
    assert intent[:5] == (GUILD, awards.TAKE, user, str(ROLE), awards.destination(ROLE, user))


async def test_what_format_2_owed_is_carried_over(either_database, tmp_path):
    place = tmp_path / "old.db"
    load(2, place)
    with closing(sqlite3.connect(place)) as file:
        file.executescript(f"""
            UPDATE contests SET announced = 1; UPDATE owner_log SET to_copy = 0;
            DELETE FROM agenda; DELETE FROM holdings;
            INSERT INTO contests VALUES (1, 7, 8, 0, 'running', 0, 0, 0, 0, 0, 1);
            INSERT INTO contests VALUES (2, 7, 9, 0, 'finished', 0, {ROLE}, 0, 0, 0, 1);
            INSERT INTO owner_log VALUES (7, 4, 20, 0, NULL, 'second', 1);
            INSERT INTO owner_log VALUES (7, 5, 10, 0, NULL, 'first', 1);
            INSERT INTO agenda VALUES (7, 'name-winners', 3, 0);
            INSERT INTO players (guild, user_id, name) VALUES (7, 6, 'Di');
            INSERT INTO holdings VALUES (7, {ROLE}, last_insert_rowid(), 'cup', 0, NULL, 'owed');
        """)
    if either_database.startswith("postgres"):
        await older.copy_to_postgres(place, either_database)
        place = either_database
    async with await open_database(str(place)) as db:
        found = [(intent.kind, intent.key) for intent in await drained(db)]
    assert sorted(found) == [
        ("contest-start", 1),
        ("log-line", 4),
        ("log-line", 5),
        (tournaments.PODIUM, 2),
        (awards.SETTLE, 6),
        ("season-winners", 3),
        (tournaments.WINNERS_ROLE, 2),
    ]
    assert found.index(("log-line", 5)) < found.index(("log-line", 4))
