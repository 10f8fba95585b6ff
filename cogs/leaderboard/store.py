"""The queries that rank a board."""

import asyncio
import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from bot.casino import breaks, days, resets, tallies
from bot.casino.tallies import Span
from bot.db import Database
from bot.personal import IN_THEIR_SEASONS, Per, Stored
from cogs.leaderboard.boards import RICHEST, SKILL
from cogs.leaderboard.hooks import every_board

PAGE = 10
PAGES = 25


_STAYED = """EXISTS (
    SELECT 1 FROM standings AS final
    WHERE final.guild = scored.guild AND final.season = scored.season
        AND final.player = scored.player
)"""
_VACATED_ABOVE = """(
    SELECT COUNT(*) FROM vacated
    WHERE guild = :guild AND season = :season AND board = :board AND vacated.score > {}
)"""


class Query(NamedTuple):
    guild: int
    season: int
    is_current: bool
    """Whether that season is still running."""
    board: str
    span: Span
    page: int
    zone: str = "UTC"


class Standing(NamedTuple):
    rank: int
    player: int
    user_id: int
    name: str
    score: int


class Page(NamedTuple):
    standings: list[Standing]
    has_next: bool
    own: tuple[int, int] | None
    """The rank and score of whoever asked, if they qualify."""
    leaders: Sequence[Standing] = ()
    """Everyone whom the pages reach."""
    is_checked: bool = True
    """Whether all who have left the server have been taken off the board."""
    moves: Mapping[int, tuple[int, int]] = {}
    """On the Skill board, how many of each shown player's moves were right, and of how many."""


async def page(db: Database, query: Query, asker: int, now: float) -> Page:
    """Read one page of a board. Ties share a rank."""
    if query.is_current:
        await resets.check_none(db, query.guild)
    since = tallies.since(query.span, now, query.zone)
    params: dict[str, object] = {
        "board": str(query.board),
        "guild": query.guild,
        "season": query.season,
        "span": query.span.value,
        "since": since,
        "began": days.start_of(since, query.zone) if since else 0,
        "asker": asker,
        "limit": PAGES * PAGE + 1,
    }
    # Each reads every score, as an index for each board would slow every round. So, side by side.
    best, own = await asyncio.gather(_best(db, query, params), _own(db, query, params))
    # A round may have settled between the two, and the page must agree with itself.
    own = next(((each.rank, each.score) for each in best if each.player == asker), own)
    rest = best[query.page * PAGE :]
    found = Page(rest[:PAGE], len(rest) > PAGE and query.page + 1 < PAGES, own, best)
    if query.board != SKILL.name:
        return found
    shown = [asker, *(each.player for each in found.standings)]
    sql = f"""
        SELECT player, unhinted_correct, unhinted FROM tallies
        WHERE span = :span AND since = :since AND guild = :guild AND season = :season
            AND player IN ({", ".join(f"{player:d}" for player in shown)})
    """
    rows = await db.report(sql, **params)
    return found._replace(moves={player: (right, made) for player, right, made in rows})


async def _best(db: Database, query: Query, params: dict[str, object]) -> list[Standing]:
    scores, here = _scores(query)
    rows = await db.report(
        f"""
        SELECT RANK() OVER (ORDER BY score DESC) + {_VACATED_ABOVE.format("best.score")},
            player, user_id, name, score
        FROM (SELECT * FROM {scores} WHERE {here} ORDER BY score DESC, player LIMIT :limit) AS best
        JOIN players ON id = player ORDER BY score DESC, player
        """,
        **params,
    )
    return [Standing(*row) for row in rows]


async def _own(db: Database, query: Query, params: dict[str, object]) -> tuple[int, int] | None:
    scores, here = _scores(query)
    mine = await db.report(f"SELECT score FROM {scores} WHERE player = :asker AND {here}", **params)
    if not mine:
        return None
    [(score,)] = mine
    vacated = _VACATED_ABOVE.format(":score")
    sql = f"SELECT COUNT(*) + {vacated} FROM {scores} WHERE score > :score AND {here}"
    [(ahead,)] = await db.report(sql, score=score, **params)
    return ahead + 1, score


def _scores(query: Query) -> tuple[str, str]:
    """Build a subquery of each `player` and `score`, and a test of who is still here, unbarred.

    The test is the dearest part of a query, so it goes last, when the fewest rows are left.
    A finished season lists those who were here at its end, whatever they have done since.
    """
    if query.is_current and query.board == RICHEST.name:
        wallets = f"""(
            SELECT id AS player, balance + staked AS score FROM players
            WHERE guild = :guild AND present = 1 AND listed = 1 AND id NOT IN ({breaks.BARRED})
        ) AS scores"""
        return wallets, "TRUE"
    scores = f"""(
        SELECT player, score FROM ({every_board()[query.board].scores}) AS scored
        WHERE guild = :guild AND season = :season AND {"TRUE" if query.is_current else _STAYED}
    ) AS scores"""
    gone = "SELECT id FROM players WHERE guild = :guild AND present = 0"
    here = f"player NOT IN ({gone} UNION ALL {breaks.BARRED})"
    return scores, here if query.is_current else "TRUE"


def _vacating(board: str) -> str:
    """Build SQL that keeps someone's places in finished seasons empty once they are erased."""
    all_season = re.sub(r":(span|since|began)\b", "0", every_board()[board].scores)
    return f"""
        INSERT INTO vacated SELECT guild, season, '{board}', score FROM ({all_season}) AS scored
        WHERE {IN_THEIR_SEASONS} AND {_STAYED}
    """


async def with_leaders(db: Database, source: str) -> list[int]:
    """Find the servers that have a role for a leader, or a holder from a source that begins so."""
    sql = """
        SELECT guild FROM casinos WHERE settings LIKE :some
        UNION SELECT guild FROM holdings WHERE source LIKE :source
    """
    rows = await db.report(sql, some='%"leader_roles":{"%', source=f"{source}%")
    return [guild for (guild,) in rows]


TABLES = (Stored("vacated", per=Per.NOBODY, erase=[*map(_vacating, every_board())]),)
