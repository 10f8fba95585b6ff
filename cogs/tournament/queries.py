"""Reads contests and their entries."""

from typing import NamedTuple

from bot.db import Database
from cogs.wallet.contests import IS_OPEN

_CHANNELS = "WHERE guild = :guild AND channel = :channel AND is_duel = 0"


class Summary(NamedTuple):
    """A contest's row, which can be read without loading its table."""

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
    is_absent: int


async def _first(db: Database, rest: str, **params: int) -> Summary | None:
    sql = f"SELECT id, contests.guild, channel, is_duel, state, role, host FROM contests {rest}"
    rows = await db.read(sql, **params)
    return Summary(*rows[0]) if rows else None


async def summary(db: Database, contest: int) -> Summary | None:
    return await _first(db, "WHERE id = :id", id=contest)


async def open_tournament(db: Database, guild: int, channel: int) -> Summary | None:
    return await _first(db, f"{_CHANNELS} AND {IS_OPEN}", guild=guild, channel=channel)


async def latest_tournament(db: Database, guild: int, channel: int) -> Summary | None:
    """Find the channel's open tournament, or else its last, however that ended."""
    latest = f"{_CHANNELS} ORDER BY {IS_OPEN} DESC, id DESC LIMIT 1"
    return await _first(db, latest, guild=guild, channel=channel)


async def open_duel(db: Database, player: int) -> Summary | None:
    theirs = "JOIN entries ON contest = id WHERE player = :player AND place IS NULL AND is_duel = 1"
    return await _first(db, theirs, player=player)


async def entered_or_ended(
    db: Database, guild: int, channel: int, player: int, since: float
) -> list[int]:
    """List a channel's open contests that a player has joined, and any that ended since a time."""
    sql = """
        SELECT id FROM entries JOIN contests ON id = contest
        WHERE player = :player AND place IS NULL AND channel = :channel
        UNION
        SELECT id FROM contests WHERE guild = :guild AND ended_at > :since AND channel = :channel
    """
    rows = await db.read(sql, guild=guild, channel=channel, player=player, since=int(since))
    return sorted(id for (id,) in rows)


async def entrants(db: Database, contest: int) -> list[Entrant]:
    """List the entrants, best first, or until the end in the order that they joined."""
    sql = """
        SELECT user_id, name, COALESCE(place, 0), stack, prize, won, player, absent
        FROM entries JOIN players ON id = player WHERE contest = :contest ORDER BY 3, at, player
    """
    return [Entrant(*row) for row in await db.read(sql, contest=contest)]


async def wins(db: Database, player: int, season: int) -> tuple[int, int]:
    """Count the tournaments that a player has won in a season, and those played."""
    sql = """
        SELECT COALESCE(SUM(won), 0), COUNT(*) FROM entries JOIN contests ON id = contest
        WHERE player = :player AND season = :season AND place IS NOT NULL AND is_duel = 0
    """
    [(won, played)] = await db.read(sql, player=player, season=season)
    return int(won), played
