"""Adds new transfers to the weekly totals, a batch at a time and each exactly once.

A batch is summed on a reading connection, so the writer gets only its totals. Who has played before
is looked up in the ledger's index, so nothing is kept about anyone.
"""

import asyncio
import time
from collections.abc import Sequence
from contextlib import suppress

from bot.casino import casinos, days
from bot.casino.ledger import Reason
from bot.casino.tallies import Span
from bot.db import Conflict, Database, Row
from cogs.activity import store

BATCH = 2000
"""Transfers. So few cannot overflow a sum."""
LOOKS, LOOK_SECONDS = 20, 0.025
"""How long to wait for PostgreSQL's open transactions."""
QUARTER_HOUR = 900
"""Every zone's midnight is a multiple of this."""

_WRITERS = """
    SELECT virtualtransaction FROM pg_locks JOIN pg_database ON pg_database.oid = database
    WHERE datname = current_database() AND relation = CAST('transfers' AS regclass)
        AND mode = 'RowExclusiveLock'
"""
# A subquery, since PostgreSQL would read every player to make a join.
_BATCH = """
    batch AS MATERIALIZED (
        SELECT key, reason, payer, payee, amount, at, (
            SELECT guild FROM players WHERE id = ABS(CASE WHEN payer = 0 THEN payee ELSE payer END)
        ) AS guild
        FROM transfers WHERE id > :after AND id <= :last AND purse = 0
    )
"""
# DMs and erased servers have no owners.
_QUARTERS = f"WITH {_BATCH} SELECT DISTINCT guild, at / {QUARTER_HOUR} FROM batch WHERE guild > 0"
_IN_WEEKS = "batch JOIN weeks ON weeks.guild = batch.guild AND at >= began AND at < ends"
_CHIPS = f"""
    SELECT weeks.guild, monday, reason,
        CAST(SUM(CASE WHEN payer = 0 THEN amount ELSE -amount END) AS BIGINT)
    FROM {_IN_WEEKS} WHERE payer = 0 OR payee = 0 GROUP BY 1, 2, 3
"""
_THEIR_BETS = f"""
    FROM transfers WHERE payer = player AND payer > 0 AND reason = '{Reason.BET}' AND purse = 0
"""
# A player counts in the batch that has their first bet of the week. A round ends in a loss, a
# return or both, and each split adds a hand.
_PLAY = f"""
    , bettors AS (
        SELECT DISTINCT weeks.guild, monday, week_before, began, payer AS player
        FROM {_IN_WEEKS} WHERE reason = '{Reason.BET}'
    ), arrivals AS MATERIALIZED (
        SELECT *, (SELECT at {_THEIR_BETS} ORDER BY at LIMIT 1) AS first_bet FROM bettors
        WHERE (SELECT id {_THEIR_BETS} AND at >= began ORDER BY at, id LIMIT 1)
            BETWEEN :after + 1 AND :last
    ), counts (guild, monday, players, newcomers, returned, ledger_hands, tallied_hands) AS (
        SELECT guild, monday, COUNT(*), COUNT(*) FILTER (WHERE first_bet >= began),
            COUNT(*) FILTER (WHERE first_bet >= week_before AND first_bet < began), 0, 0
        FROM arrivals GROUP BY 1, 2
        UNION ALL
        SELECT weeks.guild, monday, 0, 0, 0, COUNT(*), (
            SELECT COALESCE(SUM(hands), 0) FROM tallies
            WHERE span = {Span.WEEK.value} AND since = monday AND tallies.guild = weeks.guild
        ) FROM {_IN_WEEKS}
        WHERE reason IN ('{Reason.LOSS}', '{Reason.SPLIT}') OR reason = '{Reason.RETURN}' AND (
            SELECT 1 FROM transfers WHERE key = batch.key AND reason = '{Reason.LOSS}'
                AND payer = batch.payer AND payee = 0
        ) IS NULL GROUP BY 1, 2
    )
    SELECT * FROM counts
"""


async def catch_up(db: Database) -> None:
    """Count all that is new, and rest after each batch for as long as it took."""
    end = await _settled(db)
    while True:
        began = time.monotonic()
        if not await _count_batch(db, end):
            return
        await asyncio.sleep(time.monotonic() - began)


async def step(db: Database) -> None:
    """Count one batch at most."""
    await _count_batch(db, await _settled(db))


async def _settled(db: Database) -> int:
    """Find an id below which no transfer can still appear, or give 0.

    On PostgreSQL, ids can commit out of order. But a transaction locks the table before it takes
    one, so all ids so far are settled once those who now hold that lock have ended.
    """
    [(newest,)] = await db.report("SELECT COALESCE(MAX(id), 0) FROM transfers")
    if db.driver.dialect != "postgres":
        return int(newest)
    writers = await _writers(db)
    for _ in range(LOOKS):
        if not writers:
            return int(newest)
        await asyncio.sleep(LOOK_SECONDS)
        writers &= await _writers(db)
    return 0


async def _writers(db: Database) -> set[str]:
    return {writer for (writer,) in await db.report(_WRITERS)}


async def _count_batch(db: Database, end: int) -> bool:
    """Count the next batch, and say whether there is more before `end`."""
    after = await store.cursor(db)
    last = min(after + BATCH, end)
    if last <= after:
        return False
    play, chips = await _sum_up(db, after, last)
    with suppress(Conflict):  # someone else has counted these
        await db.write(*store.adding(after, last, play, chips))
    return last < end


async def _sum_up(db: Database, after: int, last: int) -> tuple[Sequence[Row], Sequence[Row]]:
    quarters = await db.report(_QUARTERS, after=after, last=last)
    if not quarters:
        return (), ()
    settings = await casinos.read(db, {guild for guild, _ in quarters})
    mondays = {
        (guild, days.monday(days.today(quarter * QUARTER_HOUR, settings[guild].timezone)))
        for guild, quarter in quarters
    }
    weeks = ", ".join(_week(guild, monday, settings[guild].timezone) for guild, monday in mondays)
    given = f"WITH {_BATCH}, weeks (guild, monday, week_before, began, ends) AS (VALUES {weeks})"
    play = await db.report(given + _PLAY, after=after, last=last)
    return play, await db.report(given + _CHIPS, after=after, last=last)


def _week(guild: int, monday: int, zone: str) -> str:
    before, began, ends = (days.start_of(monday + days.WEEK * n, zone) for n in (-1, 0, 1))
    return f"({guild:d}, {monday:d}, {before:d}, {began:d}, {ends:d})"
