"""A server's week, added up from its tallies. A season may have ended in the middle of it."""

from typing import NamedTuple

from bot.store.database import Database
from bot.store.tallies import Span

_WEEK = f"span = {Span.WEEK.value} AND since = :monday AND tallies.guild = :guild"


class Leader(NamedTuple):
    player: int
    user_id: int
    name: str
    score: int


class Recap(NamedTuple):
    monday: int
    players: int
    hands: int
    profits: list[Leader]
    biggest_win: list[Leader]
    blackjacks: list[Leader]


async def of_week(db: Database, guild: int, monday: int) -> Recap:
    async def leaders(score: str, limit: int) -> list[Leader]:
        sql = f"""
            SELECT id, user_id, name, CAST({score} AS BIGINT)
            FROM tallies JOIN players ON id = player WHERE {_WEEK} AND present = 1
            GROUP BY id, user_id, name HAVING {score} > 0 ORDER BY 4 DESC, id LIMIT :limit
        """
        rows = await db.report(sql, guild=guild, monday=monday, limit=limit)
        return [Leader(*row) for row in rows]

    sql = f"SELECT COUNT(DISTINCT player), COALESCE(SUM(hands), 0) FROM tallies WHERE {_WEEK}"
    [(players, hands)] = await db.report(sql, guild=guild, monday=monday)
    return Recap(
        monday,
        players,
        int(hands),
        await leaders("SUM(profit)", 3),
        await leaders("MAX(biggest_win)", 1),
        await leaders("SUM(blackjacks)", 1),
    )
