"""A group ends as its transactions would one by one, at a cost in step with its size."""

import asyncio
import random
from unittest.mock import patch

import pytest

from bot.casino import players
from bot.casino.ledger import Reason, Transfer
from bot.db import Conflict, Statement, open_database, sqlite
from bot.tables import store as tables
from tests.support import blank
from tests.support.books import GUILD, NOW, START, contents, enter, grant, keys, play, solo_table

NO = Statement("SELECT 1 WHERE 1 = 0", {}, or_refuse="No.")


async def seat(db, many):
    return await asyncio.gather(*(enter(db, f"{number}") for number in range(many)))


def jumble(people, seed):
    """Gifts that may overdraw, repeats, guards that may be stale, and sums over everyone."""
    luck, group = random.Random(seed), []
    for _ in range(80):
        one, other = luck.sample(people, 2)
        key = tables.Key(GUILD, one.user_id)
        parts = [
            grant(one, 7),
            Transfer(next(keys), Reason.GIFT, one.id, other.id, START * 2 // 3).at(NOW),
            solo_table(one, {}),
            tables.unchanged(key, f"{one.name}'s hand"),
            players.select([one.id]),
            players.select([one.id, other.id]),
        ]
        rare = [NO, Statement("SELECT MAX(balance) FROM players", {}), grant(one, 2**63)]
        transaction = luck.choices(parts + rare, [8] * 6 + [1] * 3, k=luck.randint(1, 4))
        group.append(luck.choice(group) if group and luck.random() < 0.1 else transaction)
    return group


async def outcome(db, transaction):
    try:
        return sorted(map(tuple, await db.write(*transaction)))
    except Exception as error:
        return str(error) if isinstance(error, Conflict) else "a fault"


async def books(db):
    """Transfers between different people may be numbered in either order."""
    rows = await contents(db)
    return rows["players"], rows["tables"], {row[1:] for row in rows["transfers"]}


@pytest.mark.parametrize("seed", [1, 2])
async def test_a_group_ends_as_its_transactions_would_one_by_one(db, tmp_path, seed):
    blank.put_at(place := str(tmp_path / "alone.db"))
    async with await open_database(place) as alone:
        await seat(alone, 30)
        group = jumble(await seat(db, 30), seed)
        expected = [await outcome(alone, transaction) for transaction in group]
        assert await asyncio.gather(*(outcome(db, each) for each in group)) == expected
        assert await books(db) == await books(alone)
    refusals = {each for each in expected if isinstance(each, str)}
    assert len(refusals) >= 3
    assert sum(isinstance(each, list) for each in expected) >= 20


async def test_reads_that_arrive_together_each_get_their_own_rows_in_order(db):
    await seat(db, 3)
    sql = "SELECT id FROM players WHERE id <= :most ORDER BY id DESC"
    found = await asyncio.gather(*(db.read(sql, most=most) for most in (2, 0, 3, 2)))
    assert [[id for (id,) in rows] for rows in found] == [[2, 1], [], [3, 2, 1], [2, 1]]


@pytest.fixture
async def trips(postgres_database):
    """A database, and a function that counts the round trips that some work takes."""
    async with await open_database(postgres_database) as db:

        async def count(work):
            made = []
            with db.driver._writer.query_logger(made.append):
                await asyncio.gather(*work, return_exceptions=True)
                await asyncio.sleep(0)
            return len(made)

        yield db, count


async def test_fifty_hands_take_as_many_round_trips_as_one_and_refusals_a_few_each(trips):
    db, count = trips
    people = await seat(db, 50)
    assert await count(play(db, each, 5) for each in people) == await count(
        [play(db, people[0], 5)]
    )
    assert [each.balance for each in await seat(db, 50)] == [START + 10] + [START + 5] * 49
    writes = [db.write(grant(each, 1), *refused) for each in people for refused in ([], [NO])]
    assert await count(writes) <= 3 * len(writes)


async def test_on_sqlite_no_transaction_is_run_more_than_twice(tmp_path):
    blank.put_at(place := str(tmp_path / "refusals.db"))
    async with await open_database(place) as db:
        ann = await enter(db)
        writes = [db.write(grant(ann, 1), *refused) for refused in ([], [NO]) * 50]
        with patch.object(sqlite, "_run", wraps=sqlite._run) as run:
            await asyncio.gather(*writes, return_exceptions=True)
        assert run.call_count <= 2 * len(writes)
        assert (await enter(db)).balance == START + 50
