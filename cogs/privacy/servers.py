"""Exports or erases one server, and keeps track of those that have removed the bot."""

import asyncio
import re
from collections.abc import Collection
from typing import BinaryIO

import orjson

from bot.casino import ledger, players
from bot.casino.ledger import HOUSE, Reason
from bot.db import Database, Statement
from cogs.privacy import declared, safeguards

KEPT_SECONDS = 365 * 24 * 3600
"""How long a server's data outlasts the bot's removal."""

NOWHERE = -1
"""The server of an account that is left only for the ledger's sake."""

_PLAYERS = "SELECT id FROM players WHERE guild = :guild"
_MOVED_SINCE = """
    SELECT 1 FROM players WHERE guild = :guild AND (
        EXISTS (SELECT 1 FROM transfers WHERE payer = players.id AND payer > 0 AND at > :since)
        OR EXISTS (SELECT 1 FROM transfers WHERE payee = players.id AND payee > 0 AND at > :since)
    ) LIMIT 1
"""
_SHOE_SECRET = re.compile("[0-9a-f]{64}")


async def count(db: Database, guild: int) -> int:
    """Count the people whom a server's data names."""
    sql = "SELECT COUNT(user_id) FROM players WHERE guild = :guild"
    return int((await db.report(sql, guild=guild))[0][0])


async def is_known(db: Database, guild: int) -> bool:
    tests = (f"EXISTS (SELECT 1 FROM {t} WHERE {test})" for t, test in (await _theirs(db)).items())
    return bool(await db.report(f"SELECT 1 WHERE {' OR '.join(tests)}", guild=guild))


async def _theirs(db: Database) -> dict[str, str]:
    """Find the test for a server's rows in each table, from the schema so that none is missed."""
    tests = {}
    for table, columns in (await declared.schema(db)).items():
        if "guild" in columns:
            tests[table] = "guild = :guild"
        elif "player" in columns:
            tests[table] = f"player IN ({_PLAYERS})"
    return tests


async def write(db: Database, guild: int, file: BinaryIO) -> None:
    """Write a line of JSON for each of a server's rows, without the secrets of live shoes."""
    schema = await declared.schema(db)
    secret = {each.table for each in declared.by_code() if each.is_secret}
    wanted = {table: test for table, test in (await _theirs(db)).items() if table not in secret}
    wanted["transfers"] = f"ABS(payer) IN ({_PLAYERS}) OR ABS(payee) IN ({_PLAYERS})"
    live: set[str] = set()

    def hidden(cell: object) -> object:
        if not live or not isinstance(cell, str):
            return cell
        return _SHOE_SECRET.sub(lambda found: "" if found[0] in live else found[0], cell)

    async with db.driver.snapshot() as stream:
        async for rows in stream(f"SELECT state FROM tables WHERE guild = {guild:d}"):
            dealing = [state for (state,) in rows if '"shoe_is_live":true' in state]
            live.update(_SHOE_SECRET.findall(" ".join(dealing)))
        for table, test in wanted.items():
            names = schema[table]
            sql = f"SELECT * FROM {table} WHERE {test}".replace(":guild", f"{guild:d}")
            async for rows in stream(sql):
                for row in rows:
                    line = {"table": table, "row": dict(zip(names, map(hidden, row), strict=True))}
                    file.write(orjson.dumps(line, option=orjson.OPT_APPEND_NEWLINE))


async def erase(db: Database, guild: int, key: int, now: float) -> None:
    """Erase a server. The ledger is never rewritten, so its accounts stay, empty and nameless."""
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
        safeguards.logging_server_erasure(guild),
    )
    await safeguards.copy_out(db)
    if db.register:
        await asyncio.to_thread(db.register.forget_server, await safeguards.identify(db), guild)


def _to_the_house(account: str, amount: str) -> str:
    return f"""
        {ledger.INSERT} SELECT :key, '{Reason.ERASE}', {account}, {HOUSE}, {amount}, :at
        FROM players WHERE guild = :guild AND {amount} > 0
    """


def _purses_to_the_house(account: str, amount: str) -> str:
    """Build the SQL that empties purses. A player may have several, so each keys its transfer."""
    return f"""
        INSERT INTO transfers (key, reason, payer, payee, amount, at, purse)
        SELECT purse, '{Reason.ERASE}', {account}, {HOUSE}, {amount}, :at, purse
        FROM purses WHERE player IN ({_PLAYERS}) AND {amount} > 0
    """


async def stored(db: Database) -> set[int]:
    """List the servers of which anything is kept."""
    sql = "SELECT guild FROM players UNION SELECT guild FROM casinos"
    return {guild for (guild,) in await db.report(sql) if guild > 0}


async def removals(db: Database) -> dict[int, int]:
    """Read when the bot was first missed in each server."""
    return {row[0]: row[1] for row in await db.report("SELECT guild, at FROM removals")}


async def note_removed(db: Database, guilds: Collection[int], now: float) -> None:
    sql = "INSERT INTO removals VALUES (:guild, :at) ON CONFLICT (guild) DO UPDATE SET at = :at"
    if guilds:
        await db.write(Statement(sql, [{"guild": guild, "at": int(now)} for guild in guilds]))


async def note_returned(db: Database, guilds: Collection[int]) -> None:
    sql = "DELETE FROM removals WHERE guild = :guild"
    if guilds:
        await db.write(Statement(sql, [{"guild": guild} for guild in guilds]))


async def is_still_played(db: Database, guild: int, now: float) -> bool:
    """Whether chips have moved there within a year. A server can have the commands but no bot."""
    return bool(await db.report(_MOVED_SINCE, guild=guild, since=int(now) - KEPT_SECONDS))
