"""How long each leaderboard's pages take on a filled database."""

import statistics
import time
from functools import partial

from bot.casino import tallies
from bot.casino.tallies import Span
from bot.db import open_database
from cogs.leaderboard import boards, store
from cogs.leaderboard.boards import FEWEST_DECISIONS, FEWEST_HANDS
from cogs.leaderboard.store import PAGES, Query
from tests.bench.report import ratio
from tests.bench.venue import GUILD

SCAN = "SELECT player, SUM(net) FROM seats GROUP BY player ORDER BY 2 DESC LIMIT 10"
"""The profit board with no running totals."""

NAMES = [board.name for board in boards.BOARDS]
_LAST_PLACE = {
    boards.PROFIT.name: "TRUE ORDER BY profit",
    boards.BIGGEST_WIN.name: "biggest_win > 0 ORDER BY biggest_win",
    boards.WIN_RATE.name: f"hands >= {FEWEST_HANDS} ORDER BY 1.0 * wins / hands",
    boards.BLACKJACKS.name: "blackjacks > 0 ORDER BY blackjacks",
    boards.STREAK.name: "longest_streak > 0 ORDER BY longest_streak",
    boards.SKILL.name: f"unhinted >= {FEWEST_DECISIONS} ORDER BY 1.0 * unhinted_correct / unhinted",
}


async def slowest_pages(path, repeats):
    """For each board, the slowest of its periods' first and last pages, asked from last place."""
    rows, now = [], time.time()
    async with await open_database(str(path)) as db:
        scan, _ = await _timed(partial(db.report, SCAN), repeats)
        for board in NAMES:
            pages = []
            for span in [Span.ALL] if board == boards.RICHEST.name else Span:
                asker = await _last_place(db, board, span, now)
                for page in (0, PAGES - 1):
                    query = Query(GUILD, 1, True, board, span, page)
                    taken, found = await _timed(partial(store.page, db, query, asker, now), repeats)
                    rank = found.own[0] if found.own else "–"
                    pages.append(_row(board, f"{span.name.lower()}, {page + 1}", rank, taken))
            rows.append(max(pages, key=lambda row: row["ms"]))
    rows.append(_row("plain scan of the seats", "–", "–", scan))
    return [row | {"× scan": ratio(row["ms"], scan)} for row in rows]


def _row(board, page, rank, taken):
    return {"Board": board, "Period, page": page, "Asker's rank": rank, "ms": taken}


async def _last_place(db, board, span, now):
    if board == boards.RICHEST.name:
        sql = "SELECT id FROM players ORDER BY balance"
    else:
        period = f"span = {span.value} AND since = {tallies.since(span, now)}"
        sql = f"SELECT player FROM tallies WHERE {period} AND {_LAST_PLACE[board]}"
    rows = await db.report(f"{sql} LIMIT 1")
    return rows[0][0] if rows else 0


async def _timed(work, repeats):
    """The median in milliseconds, and the result."""
    times = []
    for _ in range(repeats):
        began = time.perf_counter()
        result = await work()
        times.append(1000 * (time.perf_counter() - began))
    return statistics.median(times), result


class Reader:
    """Someone who asks the running bot for one board after another."""

    is_mid_round = False

    def __init__(self, user, channel, chance):
        self.user, self.channel, self.chance = user, channel, chance

    async def step(self, window):
        board, span = self.chance.choice(NAMES), self.chance.choice([*Span])
        asked = {"board": board, "period": span.name.lower()}
        return await window.watch(self.user.slash(self.channel, "leaderboard", **asked))
