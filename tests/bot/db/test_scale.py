"""What is done all day must cost no more on a large database, counted in SQLite's own steps."""

from collections import Counter
from unittest.mock import AsyncMock

from bot.casino import Casino, breaks, imports, ledger, tallies
from bot.casino.casinos import Casinos
from bot.casino.tallies import Span
from bot.db import meta, open_database
from bot.engine import Move
from bot.rounds import store as rounds
from bot.rounds.store import Mistake
from bot.runtime.shards import Shards
from bot.tables import store as tables
from bot.tables.store import Key
from cogs.coach import store as grades
from cogs.coach.store import Grade
from cogs.privacy import store as privacy
from cogs.wallet import store as wallets
from tests.support.books import GUILD, NOW, enter, keys, new_actor, play

ROWS = 3000
PERIODS = " UNION ".join(f"SELECT {span.value}, {tallies.since(span, NOW)}" for span in Span)
# Other people in the same server and season, and a long past for player 1.
CROWD = f"""
    CREATE TEMP TABLE many AS WITH RECURSIVE up (n) AS (
        SELECT 100 UNION ALL SELECT n + 1 FROM up LIMIT {ROWS}
    ) SELECT n FROM up;
    INSERT INTO players (id, guild, user_id, name) SELECT n, {GUILD}, n, '' FROM many;
    INSERT INTO transfers SELECT NULL, n, 'win', 0, 1, 1, n, 0, 0 FROM many;
    INSERT INTO transfers SELECT NULL, n, 'take', 1, 0, 1, n, 0, 0 FROM many;
    INSERT INTO tables SELECT {GUILD}, n, n, n, 0, '[]', '', 0 FROM many;
    INSERT INTO rounds SELECT n, {GUILD}, 1, n, NULL, '' FROM many;
    INSERT INTO seats SELECT 1, n, 1, n, 0, 0, '[]' FROM many;
    INSERT INTO tallies SELECT periods.*, {GUILD}, 1, n {", 0" * 16} FROM many, ({PERIODS}) periods;
    INSERT INTO habits SELECT n, 1, '', 1, 1 FROM many;
    INSERT INTO standings SELECT {GUILD}, 1, n, 0, 1 FROM many;
    INSERT INTO breaks SELECT n, {NOW} + n FROM many;
    INSERT INTO erasures SELECT {GUILD}, n, 0, 0, 0, 1 FROM many;
    INSERT INTO casinos (guild) SELECT n FROM many;
"""


async def costs(db, newcomer):
    steps, doing = Counter(), None
    connections = db.driver._connections
    for connection in connections:
        await connection.set_progress_handler(lambda: steps.update([doing]), 1)

    doing = "starting"
    await meta.get(db, "commands")
    await tables.busy(db)
    await breaks.forget_ended_breaks(db, NOW)
    await tallies.prune(db, NOW)
    doing = "a move"
    await Casinos(db).get(GUILD)
    ann, bob = await enter(db), await enter(db, newcomer)
    await tables.load(db, Key(GUILD, ann.user_id))
    played = [await play(db, player, 1) for player in (ann, ann, bob)]
    doing = "grading"
    await grades.ungraded(db, Shards(), 10)
    grade = Grade(*played[0][:4], ann.id, Counter(), [(Mistake(0, Move.HIT, 5), "A")])
    await db.write(*grades.keep([record.id for record in played], [grade]))
    doing = "history"
    await rounds.history(db, ann.id, 2)
    await rounds.find(db, GUILD, played[0].id)
    await ledger.entries(db, ann.id, 2)
    doing = "free chips"
    await wallets.claim(db, Casino(), bob, next(keys), NOW)
    await wallets.give(db, Casino(), ann, bob, 1, next(keys), NOW)
    doing = "importing"
    await imports.import_balances(db, new_actor(), [(bob.user_id, 5, "")], AsyncMock())
    doing = "erasure"
    await privacy.erase(db, bob.user_id, next(keys), NOW)
    for connection in connections:
        await connection.set_progress_handler(None, 1)
    return steps


async def test_nothing_on_a_daily_path_reads_through_a_large_table(tmp_path):
    async with await open_database(str(tmp_path / "holecard.db")) as db:
        small = await costs(db, "Bob")
        await db.driver.script(CROWD)
        large = await costs(db, "Cy")
    assert len(large) == 7
    assert {what: steps for what, steps in large.items() if steps > small[what] + ROWS / 2} == {}
