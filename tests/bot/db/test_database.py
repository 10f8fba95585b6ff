import asyncio
from contextlib import suppress
from unittest.mock import patch

import pytest

from bot.casino import players
from bot.db import Broken, Conflict, Statement, Unavailable, meta
from bot.engine import Refusal
from tests.support.books import START, again, enter, grant, stake


async def test_writes_share_a_commit_and_each_gets_its_own_rows(db):
    ann = await enter(db)
    with patch.object(db.driver, "commit", wraps=db.driver.commit) as commit:
        after = await asyncio.gather(*(players.write(db, ann.id, grant(ann, 1)) for _ in range(20)))
    assert [player.balance - START for player in after] == [*range(1, 21)]
    assert commit.call_count == 1


async def test_a_transaction_that_fails_is_undone_whole_and_spares_its_group(db):
    ann = await enter(db)
    results = await asyncio.gather(
        db.write(grant(ann, 1)),
        stake(db, ann, 2 * START),
        db.write(grant(ann, 1000), Statement("SELECT 1 WHERE 1 = 0", {}, or_refuse="Not now.")),
        db.write(grant(ann, 10)),
        db.write(grant(ann, 1000), Statement("SELECT * FROM nowhere", {})),
        db.write(grant(ann, 1000), grant(ann, 2**63)),
        db.write(grant(ann, 100)),
        return_exceptions=True,
    )
    failed = [isinstance(result, Exception) for result in results]
    assert failed == [False, True, True, False, True, True, False]
    assert (type(results[1]), type(results[2]), str(results[2])) == (Conflict, Conflict, "Not now.")
    assert (await again(db, ann)).balance == START + 111


async def test_done_already_is_not_said_of_something_that_then_fails_to_be_stored(db):
    ann = await enter(db)
    payment = grant(ann, 1)
    # Each of these fails as the database's own fault, and not as the transaction's.
    outage = {
        "sqlite": "SELECT zeroblob(2000000000)",
        "postgres": "SELECT pg_terminate_backend(pg_backend_pid())",
    }[db.driver.dialect]
    writes = db.write(payment), db.write(payment), db.write(Statement(outage, {}))
    results = await asyncio.gather(*writes, return_exceptions=True)
    assert [type(result) for result in results] == [Unavailable] * 3
    assert (await again(db, ann)).balance == START


async def test_a_write_lands_though_its_caller_gives_up_and_a_later_read_sees_it(db):
    ann = await enter(db)
    writing = asyncio.create_task(db.write(grant(ann, 1)))
    await asyncio.sleep(0)
    writing.cancel()
    [(balance,)] = await db.read_after_writes("SELECT balance FROM players")
    assert balance == START + 1


async def test_a_small_fact_can_be_kept_and_replaced(db):
    assert await meta.get(db, "colour") is None
    for colour in ("red", "green"):
        await meta.put(db, "colour", colour)
        assert await meta.get(db, "colour") == colour


async def test_catching_a_players_mistake_hides_neither_a_broken_constraint_nor_an_outage(db):
    ann = await enter(db)
    with suppress(Refusal):
        await stake(db, ann, 2 * START)
    with pytest.raises(Broken, match="break the books"), suppress(Refusal):
        await db.write(Statement("UPDATE players SET balance = NULL", {}))
    outage = patch.object(db.driver, "commit", side_effect=Unavailable("the disk is full"))
    with outage, pytest.raises(Unavailable), suppress(Refusal):
        await db.write(grant(ann, 1))
    assert (await again(db, ann)).balance == START
