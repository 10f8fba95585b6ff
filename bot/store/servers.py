"""All that is kept about one server, to hand over or to erase."""

import re
from typing import BinaryIO

import orjson

from bot.store import ledger, players
from bot.store.database import Database
from bot.store.driver import Row, Statement
from bot.store.ledger import HOUSE, Reason

NOWHERE = -1
"""The server of an account that is left only for the ledger's sake."""

SECRET = ("tables", "table_changes", "challenges")
"""They would give away cards or questions."""

_PLAYERS = "SELECT id FROM players WHERE guild = :guild"
_COLUMNS = {
    "sqlite": "SELECT name FROM pragma_table_info(:name) ORDER BY cid",
    "postgres": """
        SELECT CAST(column_name AS TEXT) FROM information_schema.columns
        WHERE table_schema = current_schema() AND table_name = :name ORDER BY ordinal_position
    """,
}
_SHOE_SECRET = re.compile("[0-9a-f]{64}")


async def count(db: Database, guild: int) -> int:
    """How many people it names."""
    sql = "SELECT COUNT(user_id) FROM players WHERE guild = :guild"
    return int((await db.report(sql, guild=guild))[0][0])


async def is_known(db: Database, guild: int) -> bool:
    tests = (f"EXISTS (SELECT 1 FROM {t} WHERE {test})" for t, test in (await _theirs(db)).items())
    return bool(await db.report(f"SELECT 1 WHERE {' OR '.join(tests)}", guild=guild))


async def _theirs(db: Database) -> dict[str, str]:
    """The test for a server's rows in each table. The schema is asked, so that none is missed."""
    tests = {}
    for table in sorted(await db.driver.table_names()):
        columns = await _columns(db, table)
        if "guild" in columns:
            tests[table] = "guild = :guild"
        elif "player" in columns:
            tests[table] = f"player IN ({_PLAYERS})"
    return tests


async def _columns(db: Database, table: str) -> list[str]:
    return [name for (name,) in await db.read(_COLUMNS[db.driver.dialect], name=table)]


async def write(db: Database, guild: int, file: BinaryIO) -> None:
    """A line of JSON for each row, as it is stored, but without the secrets of live shoes."""
    wanted = {table: test for table, test in (await _theirs(db)).items() if table not in SECRET}
    wanted["transfers"] = f"ABS(payer) IN ({_PLAYERS}) OR ABS(payee) IN ({_PLAYERS})"
    live: set[str] = set()

    def hidden(row: Row) -> list[object]:
        return [_without(live, cell) if live and isinstance(cell, str) else cell for cell in row]

    async with db.driver.snapshot() as stream:
        async for rows in stream(f"SELECT state FROM tables WHERE guild = {guild:d}"):
            dealing = [state for (state,) in rows if '"shoe_is_live":true' in state]
            live.update(_SHOE_SECRET.findall(" ".join(dealing)))
        for table, test in wanted.items():
            names = await _columns(db, table)
            sql = f"SELECT * FROM {table} WHERE {test}".replace(":guild", f"{guild:d}")
            async for rows in stream(sql):
                for row in rows:
                    line = {"table": table, "row": dict(zip(names, hidden(row), strict=True))}
                    file.write(orjson.dumps(line, option=orjson.OPT_APPEND_NEWLINE))


def _without(secrets: set[str], text: str) -> str:
    return _SHOE_SECRET.sub(lambda found: "" if found[0] in secrets else found[0], text)


async def erase(db: Database, guild: int, key: int, now: float) -> None:
    """The ledger is never rewritten, so its accounts stay: empty, nameless and in no server."""
    sql = "SELECT user_id FROM players WHERE guild = :guild AND user_id IS NOT NULL"
    marks = [players.erasure_mark(guild, user) for (user,) in await db.report(sql, guild=guild)]
    records = {t: test for t, test in (await _theirs(db)).items() if t not in ("players", "purses")}
    steps = (
        "DELETE FROM staff_spending WHERE mark IN (SELECT mark FROM erasures WHERE guild = :guild)",
        *(f"DELETE FROM {table} WHERE {test}" for table, test in records.items()),
        _to_the_house("-id", "staked"),
        _to_the_house("id", "balance"),
        _purses_to_the_house("-player", "staked"),
        _purses_to_the_house("player", "balance"),
        f"DELETE FROM purses WHERE player IN ({_PLAYERS})",
        f"""
        UPDATE players SET guild = {NOWHERE}, user_id = NULL, name = '', seed = '', present = 0,
            listed = 0, ping = 0, tips = 1, daily_day = 0, daily_streak = 0, daily_forgiven = 0,
            topped_up_at = 0 WHERE guild = :guild
        """,
    )
    await db.write(
        Statement("DELETE FROM staff_spending WHERE mark = :mark", [{"mark": m} for m in marks]),
        *(Statement(sql, {"guild": guild, "key": key, "at": int(now)}) for sql in steps),
    )


def _to_the_house(account: str, amount: str) -> str:
    return f"""
        {ledger.INSERT} SELECT :key, '{Reason.ERASE}', {account}, {HOUSE}, {amount}, :at
        FROM players WHERE guild = :guild AND {amount} > 0
    """


def _purses_to_the_house(account: str, amount: str) -> str:
    """A player may have several, so each purse is its own transfers' key."""
    return f"""
        INSERT INTO transfers (key, reason, payer, payee, amount, at, purse)
        SELECT purse, '{Reason.ERASE}', {account}, {HOUSE}, {amount}, :at, purse
        FROM purses WHERE player IN ({_PLAYERS}) AND {amount} > 0
    """
