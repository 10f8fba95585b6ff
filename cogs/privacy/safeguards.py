"""Breaks and erasures, which are copied out to the register as they are made."""

import asyncio
import hashlib
import logging
import secrets
from collections.abc import Awaitable, Callable, Iterable, Sequence

from bot.casino.players import erasure_mark
from bot.db import Database, Row, Statement, meta
from bot.db.backups import identity
from bot.db.backups.register import Register
from bot.engine import BadSetup

log = logging.getLogger(__name__)

Read = Callable[[str], Awaitable[Sequence[Row]]]

EVERYWHERE = -1
"""The server of a row in the erasure log that is about a whole person or a whole server."""

BREAKS = "SELECT user_id, until FROM breaks"
ERASURE_LOG = "SELECT guild, mark, last_account FROM erasure_log"

_LOGGING = """
    INSERT INTO erasure_log
    SELECT :guild, :mark, COALESCE(MAX(id), 0) FROM players WHERE TRUE
    ON CONFLICT (guild, mark) DO UPDATE SET last_account = excluded.last_account
"""


def person_mark(user: int) -> str:
    return hashlib.sha256(f"user {user}".encode()).hexdigest()


def server_mark(guild: int) -> str:
    return hashlib.sha256(f"server {guild}".encode()).hexdigest()


def logging_erasure(user: int, wallets_in: Iterable[int]) -> Statement:
    """Log a person's erasure, everywhere and in each server where they have a wallet."""
    marks = {guild: erasure_mark(guild, user) for guild in wallets_in}
    marks[EVERYWHERE] = person_mark(user)
    return Statement(_LOGGING, [{"guild": guild, "mark": mark} for guild, mark in marks.items()])


def logging_server_erasure(guild: int) -> Statement:
    return Statement(_LOGGING, {"guild": EVERYWHERE, "mark": server_mark(guild)})


def putting_in_log(rows: Iterable[Row]) -> Statement:
    sql = """
        INSERT INTO erasure_log VALUES (:guild, :mark, :last)
        ON CONFLICT (guild, mark) DO UPDATE SET last_account = :last
    """
    return Statement(sql, [{"guild": g, "mark": mark, "last": last} for g, mark, last in rows])


async def unlogged_erasures(read: Read) -> list[Row]:
    """Work out the erasure log of a database from before there was one."""
    [(newest,)] = await read("SELECT COALESCE(MAX(id), 0) FROM players")
    living = await read(
        "SELECT id, guild, user_id FROM players"
        " WHERE user_id IS NOT NULL AND guild IN (SELECT guild FROM erasures)"
    )
    returned = {erasure_mark(guild, user): account - 1 for account, guild, user in living}
    erasures = await read("SELECT guild, mark FROM erasures")
    return [(guild, mark, returned.get(mark, newest)) for guild, mark in erasures]


async def identify(db: Database) -> str:
    """Read the database's identity. One that has none gets it now, along with its erasure log."""
    if stored := await meta.get(db, meta.IDENTITY):
        return stored
    new = (await identity.of(db)).identity or secrets.token_hex(16)
    # Of processes that start together, the first to write decides.
    naming = """
        INSERT INTO meta VALUES (:name, :new)
        ON CONFLICT (name) DO UPDATE SET value = meta.value RETURNING value
    """
    [(stored,)] = await db.write(
        putting_in_log(await unlogged_erasures(db.report)),
        Statement(naming, {"name": meta.IDENTITY, "new": new}),
    )
    return str(stored)


async def enrol(db: Database, register: Register) -> None:
    """Make this the database that the register expects, and bring its entry up to date."""
    name = await identify(db)
    await _add(db, register, name)
    await asyncio.to_thread(register.expect, name, (await identity.of(db)).last_transfer)


async def copy_out(db: Database) -> None:
    """Copy breaks and erasures to the register. If that fails, the hourly copy makes up for it."""
    if db.register:
        try:
            await _add(db, db.register, await identify(db))
        except BadSetup as failure:
            log.error("Breaks and erasures were not copied out of the database. %s", failure)


async def _add(db: Database, register: Register, name: str) -> None:
    breaks, erasures = await db.report(BREAKS), await db.report(ERASURE_LOG)
    await asyncio.to_thread(register.add, name, breaks, erasures)
