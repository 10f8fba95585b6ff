"""Queries that share a hop keep their own answers."""

import asyncio

from bot.db.grouping import grouped_reads


async def echo(queries):
    await asyncio.sleep(0)
    return [[(int(sql),)] for sql, _ in queries]


async def test_a_bad_query_fails_alone():
    reads = grouped_reads(echo)
    asked = [reads.submit((sql, {})) for sql in ("1", "bad", "3")]
    first, bad, last = await asyncio.gather(*asked, return_exceptions=True)
    assert (first, last) == ([(1,)], [(3,)])
    assert isinstance(bad, ValueError)


async def test_readers_who_give_up_leave_the_others_their_rows():
    reads = grouped_reads(echo)
    good, bad, kept = [reads.submit((sql, {})) for sql in ("1", "bad", "3")]
    good.cancel()
    bad.cancel()
    assert await kept == [(3,)]
