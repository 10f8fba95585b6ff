"""What contests have come to: who won, and what the channel has yet to be told."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.store.database import Database
from bot.store.driver import Row, Statement


class Summary(NamedTuple):
    id: int
    guild: int
    channel: int
    is_duel: int
    state: str
    role: int
    host: int


class Entrant(NamedTuple):
    user_id: int | None
    name: str
    place: int
    """0 until the contest has finished."""
    stack: int
    prize: int
    won: int
    player: int


class Wins(NamedTuple):
    won: int = 0
    played: int = 0


_SUMMARY = "SELECT id, contests.guild, channel, is_duel, state, role, host FROM contests"


async def untold(db: Database) -> list[Summary]:
    """Those whose end has yet to be posted, or whose entrants are owed a ping."""
    sql = f"""
        {_SUMMARY} WHERE announced = 0
            AND (state = 'finished' OR (state = 'running' AND owes_ping = 1))
        ORDER BY id
    """
    return [Summary(*row) for row in await db.read(sql)]


async def mark_told(db: Database, contest: Summary) -> None:
    change = "announced = 1" if contest.state == "finished" else "owes_ping = 0"
    await db.write(Statement(f"UPDATE contests SET {change} WHERE id = :id", {"id": contest.id}))


async def open_tournament(db: Database, guild: int, channel: int) -> Summary | None:
    sql = f"""
        {_SUMMARY} WHERE guild = :guild AND channel = :channel
            AND is_duel = 0 AND state IN ('lobby', 'running')
    """
    rows = await db.read(sql, guild=guild, channel=channel)
    return Summary(*rows[0]) if rows else None


async def open_duel(db: Database, player: int) -> Summary | None:
    sql = f"""
        {_SUMMARY} JOIN entries ON contest = id
        WHERE player = :player AND place IS NULL AND is_duel = 1
    """
    rows = await db.read(sql, player=player)
    return Summary(*rows[0]) if rows else None


async def entrants(db: Database, contest: int) -> list[Entrant]:
    """Best first, or until the end in the order that they joined."""
    sql = """
        SELECT user_id, name, COALESCE(place, 0), stack, prize, won, player
        FROM entries JOIN players ON id = player WHERE contest = :contest ORDER BY 3, at, player
    """
    return [Entrant(*row) for row in await db.read(sql, contest=contest)]


async def wins(db: Database, player: int, season: int) -> tuple[Wins, Wins]:
    """In tournaments, and in duels."""
    sql = """
        SELECT is_duel, SUM(won), COUNT(*) FROM entries JOIN contests ON id = contest
        WHERE player = :player AND season = :season AND place IS NOT NULL GROUP BY is_duel
    """
    rows = await db.read(sql, player=player, season=season)
    found = {is_duel: Wins(int(won), played) for is_duel, won, played in rows}
    return found.get(0, Wins()), found.get(1, Wins())


async def entries_of(db: Database, player: int) -> Sequence[Row]:
    sql = """
        SELECT contest, is_duel, season, at, paid, place, stack, prize, won
        FROM entries JOIN contests ON id = contest WHERE player = :player ORDER BY contest
    """
    return await db.report(sql, player=player)
