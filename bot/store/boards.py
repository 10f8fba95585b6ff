"""Leaderboards."""

import asyncio
from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from bot.casino import days
from bot.store import resets, tallies
from bot.store.database import Database
from bot.store.tallies import Span

PAGE = 10
PAGES = 25
FEWEST_HANDS = 20
FEWEST_DECISIONS = 30
RATE = 10_000
"""Rates are scored in hundredths of a percent."""


class Board(StrEnum):
    RICHEST = "richest"
    PROFIT = "profit"
    BIGGEST_WIN = "biggest-win"
    WIN_RATE = "win-rate"
    BLACKJACKS = "blackjacks"
    STREAK = "streak"
    SKILL = "skill"
    TOURNAMENTS = "tournaments"


_SCORES = {
    Board.PROFIT: ("profit", "TRUE"),
    Board.BIGGEST_WIN: ("biggest_win", "biggest_win > 0"),
    Board.WIN_RATE: (f"wins * {RATE} / hands", f"hands >= {FEWEST_HANDS}"),
    Board.BLACKJACKS: ("blackjacks", "blackjacks > 0"),
    Board.STREAK: ("longest_streak", "longest_streak > 0"),
    Board.SKILL: (
        f"unhinted_correct * {RATE} / NULLIF(unhinted, 0)",
        f"unhinted >= {FEWEST_DECISIONS}",
    ),
}
_TOURNAMENT_WINS = """(
    SELECT entries.guild, season, player, at FROM entries JOIN contests ON id = contest
    WHERE won = 1 AND is_duel = 0
) AS wins"""
_STAYED_TO_THE_END = """EXISTS (
    SELECT 1 FROM standings AS final
    WHERE final.guild = {0}.guild AND final.season = {0}.season AND final.player = {0}.player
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
    board: Board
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
    """False while many who have left the server are still being taken off the board."""


async def page(db: Database, query: Query, asker: int, now: float) -> Page:
    """One page of a board. Ties share a rank."""
    if query.is_current:
        await resets.check_none(db, query.guild)
    since = tallies.since(query.span, now, query.zone)
    params: dict[str, object] = {
        "board": query.board.value,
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
    shown = best[query.page * PAGE :]
    return Page(shown[:PAGE], len(shown) > PAGE and query.page + 1 < PAGES, own, best)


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
    """A subquery of everyone's `player` and `score`, and the test of whether they are still here.

    The test is the dearest part of a query, so it goes last, when the fewest rows are left.
    A finished season lists those who were here at its end, whatever they have done since.
    """
    season, here = "guild = :guild AND season = :season", "TRUE"
    if query.board is not Board.RICHEST:
        sql = _earned(query, season)
        if query.is_current:
            here = "player NOT IN (SELECT id FROM players WHERE guild = :guild AND present = 0)"
    elif query.is_current:
        sql = """
            id AS player, balance + staked AS score FROM players
            WHERE guild = :guild AND present = 1 AND listed = 1
        """
    else:
        sql = f"player, balance AS score FROM standings WHERE {season} AND listed = 1"
    return f"(SELECT {sql}) AS scores", here


def _earned(query: Query, season: str) -> str:
    stayed = "TRUE" if query.is_current else _STAYED_TO_THE_END
    if query.board is Board.TOURNAMENTS:
        return f"""
            player, COUNT(*) AS score FROM {_TOURNAMENT_WINS}
            WHERE {season} AND at >= :began AND {stayed.format("wins")} GROUP BY player
        """
    score, qualifies = _SCORES[query.board]
    return f"""
        player, {score} AS score FROM tallies
        WHERE span = :span AND since = :since AND {season} AND {qualifies}
            AND {stayed.format("tallies")}
    """


def vacating(board: Board, whose: str) -> str:
    """SQL that keeps someone's places in finished seasons empty, once their scores are gone."""
    insert = f"INSERT INTO vacated SELECT guild, season, '{board}'"
    if board is Board.RICHEST:
        return f"{insert}, balance FROM standings WHERE {whose} AND listed = 1"
    if board is Board.TOURNAMENTS:
        return f"""
            {insert}, COUNT(*) FROM {_TOURNAMENT_WINS}
            WHERE {whose} AND {_STAYED_TO_THE_END.format("wins")} GROUP BY guild, season
        """
    score, qualifies = _SCORES[board]
    return f"""
        {insert}, {score} FROM tallies
        WHERE span = 0 AND since = 0 AND {whose} AND {qualifies}
            AND {_STAYED_TO_THE_END.format("tallies")}
    """
