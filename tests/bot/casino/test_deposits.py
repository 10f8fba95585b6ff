"""Chips that are staked away from any table."""

import asyncio

import asyncpg
import pytest

from bot.casino import deposits, resets
from bot.casino.audit import audit
from bot.casino.ledger import Reason
from bot.db import Statement, open_database
from bot.engine import CHIP, Refusal
from cogs.privacy import store as privacy
from tests.support.books import GUILD, NOW, START, again, enter, keys

PURSE = 77
_WAITING = "SELECT 1 FROM pg_locks WHERE NOT granted"


@pytest.fixture
def database(either_database):
    return either_database


async def pay_in(db, player):
    await db.write(*deposits.paying_in(Reason.BUY_IN, player.id, PURSE, CHIP, next(keys), NOW))


def returning():
    steps = deposits.returning(Reason.REFUND, "purse = :purse")
    return [Statement(sql, {"purse": PURSE, "at": NOW}) for sql in steps]


async def until_one_waits(connection):
    async with asyncio.timeout(10):
        while not await connection.fetch(_WAITING):
            await connection.execute("SELECT pg_sleep(0.01)")


async def test_the_audit_finds_a_deposit_that_the_ledger_does_not_back(db):
    await pay_in(db, await enter(db))
    await db.write(Statement("UPDATE deposits SET amount = 2 * amount", {}))
    assert len((await audit(db)).faults) == 1
    await db.write(Statement("UPDATE deposits SET amount = amount / 2", {}))


async def test_an_erasure_leaves_nothing_to_return(db):
    ann = await enter(db)
    await pay_in(db, ann)
    await privacy.erase(db, ann.user_id, next(keys), NOW)
    await db.write(*returning())
    assert (await again(db, ann)).worth == 0


async def test_no_season_begins_over_one(db):
    await pay_in(db, await enter(db))
    await db.write(Statement("INSERT INTO casinos (guild) VALUES (:guild)", {"guild": GUILD}))
    with pytest.raises(Refusal, match="in play"):
        await db.write(*resets.beginning(resets.Reset(GUILD, 1, START, next(keys), NOW)))


@pytest.fixture
async def other_process(postgres_database):
    connection = await asyncpg.connect(postgres_database)
    yield connection
    await connection.close()


async def test_a_deposit_that_another_process_is_paying_out_is_paid_once(
    postgres_database, other_process
):
    async with await open_database(postgres_database) as db:
        ann = await enter(db)
        await pay_in(db, ann)
        steps = ";".join(deposits.returning(Reason.ERASE, "TRUE")).replace(":at", "0")
        await other_process.execute(f"BEGIN; {steps}")
        refund = asyncio.ensure_future(db.write(*returning()))
        await until_one_waits(other_process)
        await other_process.execute("COMMIT")
        await refund
        assert (await again(db, ann)).balance == START


async def test_an_erasure_outlasts_a_deadlock_with_another_process(
    postgres_database, other_process
):
    async with await open_database(postgres_database) as db:
        first, second = await enter(db), await enter(db, guild=GUILD + 1)
        lock = "UPDATE players SET listed = 1 WHERE id = $1"
        await db.write(Statement("SET deadlock_timeout = '300ms'", {}))
        await other_process.execute("SET deadlock_timeout = '1min'; BEGIN")
        await other_process.execute(lock, second.id)
        erasure = asyncio.ensure_future(privacy.erase(db, first.user_id, next(keys), NOW))
        await until_one_waits(other_process)
        await other_process.execute(lock, first.id)
        await other_process.execute("COMMIT")
        await erasure
        assert [(await again(db, each)).user_id for each in (first, second)] == [None, None]
