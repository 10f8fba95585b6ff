"""The host's own database: opening it only if it is the right one, and restoring it."""

import logging
import time
from functools import partial
from pathlib import Path
from typing import NamedTuple

import cogs
from bot.casino.audit import audit
from bot.db import Database, Statement, examining, meta, open_database, opening
from bot.db.backups import identity, restoring
from bot.db.backups.register import Entry, Register
from bot.db.examining import Found, WrongDatabase
from bot.engine import BadSetup, Refusal
from bot.runtime.settings import Settings
from bot.runtime.shards import Shards
from cogs.privacy import catching_up, safeguards

log = logging.getLogger(__name__)

LEFT_IN_POSTGRES = (
    "POSTGRES_PASSWORD is set, so your chips are probably in PostgreSQL, but this would start on "
    "an empty SQLite file. With Docker Compose, run `docker compose --project-directory . -f "
    "docs/compose.postgres.yaml up -d`. Otherwise set HOLECARD_DATABASE, or remove "
    "POSTGRES_PASSWORD."
)


class Restored(NamedTuple):
    called_off: int
    replaced: Path | None
    is_another: bool
    """Whether the backup was of some other database than the one that was here."""


async def recognise(settings: Settings) -> Found:
    """What is in the database's place. Refuses if it must not be played on."""
    found = await examining.recognise(settings.database, settings.backup_folder)
    if found is Found.NOTHING and settings.has_unused_postgres:
        raise WrongDatabase(LEFT_IN_POSTGRES)
    return found


async def open_own(
    settings: Settings, *, create: bool = True, shards: Shards | None = None, is_new: bool = False
) -> Database:
    """Open it for play or for change. `is_new` accepts whatever is there in place of the old."""
    await (_check_new(settings) if is_new else recognise(settings))
    opening.keep_backup_marked(settings.database)
    register = examining.register_of(settings.database)
    db = await open_database(settings.database, create=create)
    try:
        async with opening.turn(db.driver):
            if await _is_backup(db, register):
                await _restore_in_place(db, register)
            if shards:
                await db.driver.claim(shards)
            await safeguards.enrol(db, register)
    except BaseException:
        await db.close()
        raise
    db.register = register
    return db


async def open_to_read(settings: Settings, *, migrate: bool = True) -> Database:
    """Open it for an audit or a backup. A backup stays one."""
    await recognise(settings)
    opening.keep_backup_marked(settings.database)
    return await open_database(settings.database, create=False, migrate=migrate)


async def restore(backup: Path, place: str) -> Restored:
    register = examining.register_of(place)
    await restoring.salvage(place, partial(_salvage, register))
    expected = register.expected()
    async with restoring.restoring(backup, place) as draft:
        called_off = await make_fit(draft.db, time.time(), await _entry(draft.db, register))
        if faults := (await audit(draft.db)).faults:
            raise Refusal(
                f"The books in {backup} do not balance: {faults[0]}. Nothing was changed. "
                "Try an earlier backup."
            )
        await meta.delete(draft.db, meta.BACKUP_OF)
        name = await safeguards.identify(draft.db)
    async with await open_database(place) as db:
        await safeguards.enrol(db, register)
    return Restored(called_off, draft.replaced, is_another=expected not in (None, name))


async def _salvage(register: Register, name: str, read: restoring.Read) -> None:
    """Keep the breaks and erasures of a database that is about to be replaced."""
    register.add(name, await read(safeguards.BREAKS), [])
    if await read(f"SELECT 1 FROM meta WHERE name = '{meta.IDENTITY}'"):
        register.add(name, [], await read(safeguards.ERASURE_LOG))
    else:
        register.add(name, [], await safeguards.unlogged_erasures(read))


async def _check_new(settings: Settings) -> None:
    """Refuse a needless --new-database, which left in a script would hide a later loss."""
    try:
        found = await recognise(settings)
    except WrongDatabase:
        return
    if found is not Found.NOTHING:
        raise BadSetup("The database is where it should be. Start without --new-database.")


async def _is_backup(db: Database, register: Register) -> bool:
    entry = await _entry(db, register)
    label = await identity.of(db)
    if label.backup_of is not None or label.last_transfer < entry.last_transfer:
        return True
    return any(await catching_up.missed(db, entry, time.time()))


async def _restore_in_place(db: Database, register: Register) -> None:
    async with opening.alone(db.driver):
        await meta.put(db, meta.BACKUP_OF, "")  # so that a kill leaves it to be done again
        called_off = await make_fit(db, time.time(), await _entry(db, register))
        if faults := (await audit(db)).faults:
            raise BadSetup(
                f"The database is a backup whose books do not balance: {faults[0]}. "
                "Restore an earlier one."
            )
        await meta.delete(db, meta.BACKUP_OF)
    log.warning(
        "The database was a backup. Every shoe has a new secret, breaks and erasures since then "
        "hold, and %d open round(s) were called off and refunded",
        called_off,
    )


async def _entry(db: Database, register: Register) -> Entry:
    return register.entry(await safeguards.identify(db))


async def make_fit(db: Database, now: float, entry: Entry) -> int:
    """Make a backup fit to play on, and count the games called off.

    `entry` has the breaks and erasures that must hold.
    """
    from bot.casino import outbox  # these are slow to load, and seldom needed
    from bot.tables import renewal

    cogs.modules("mode")  # registers the features' kinds of table
    missed = await catching_up.missed(db, entry, now)
    affected = await catching_up.affected(db, missed)
    await catching_up.redo_features(db)
    await db.write(Statement(outbox.AFTER_RESTORE, {}))
    called_off = await renewal.renew_tables(db, affected.accounts, now)
    await catching_up.catch_up(db, missed, affected, now)
    return called_off
