"""Making a backup fit to play on. It needs new secrets, as `/verify` may have revealed its own."""

import asyncio
import logging
from itertools import count, starmap

from bot.casino import casinos
from bot.db import Database
from bot.tables import codec, storage
from bot.tables import store as stored
from bot.tables.modes import SEATS, SOLO, UnknownMode
from bot.tables.store import Key, Place
from bot.tables.table import Table, new_secret

log = logging.getLogger(__name__)

AT_ONCE = 500


async def renew_tables(db: Database, shut_out: set[int], now: float) -> int:
    """Give every table new secrets, and count the games that had to be called off.

    Those are the ones whose cards may be known, or that have a player who is shut out.
    """
    called_off = count(1)

    async def renew_one(key: Key, busy: bool, purse: int) -> None:
        found = await stored.load(db, key)
        assert found
        place, table = found[0], None
        try:
            table = await storage.read(db, key, found[1])
        except UnknownMode:
            return
        except Exception as error:  # one jammed table must not stand in the way of a restore
            log.warning("Cannot read table %d of server %d: %r", key.id, key.guild, error)
        # No start will redraw an idle table's message, which may show a later round.
        unshown = Place(place.channel)
        if table and not table.in_play and shut_out.isdisjoint(table.mode.committed(table)):
            table.next_secret, table.shoe_is_live = new_secret(), False
            table.announced = table.bet_was_informed = False
            state = codec.encode(table)
            saving = stored.save(key, place if busy else unshown, busy, table.stakes, state, purse)
            await db.write(saving, stored.forget_changes(key))
        else:  # the time keys the refunds, and one player may be at several tables
            await call_off(db, key, unshown, table, now + next(called_off) / 1000)

    tables = await stored.every(db)
    for start in range(0, len(tables), AT_ONCE):
        await asyncio.gather(*starmap(renew_one, tables[start : start + AT_ONCE]))
    return next(called_off) - 1


async def call_off(db: Database, key: Key, place: Place, old: Table | None, now: float) -> None:
    """Void a table that is not in memory."""
    casino = (await casinos.read(db, [key.guild]))[key.guild]
    is_solo = old.solo if old else place.channel != key.id
    version = max(int(now), old.version + 1 if old else 0)  # so that no posted button fits
    table = Table(
        SOLO if is_solo else SEATS, casino.rules_in(place.channel), version, since=version
    )
    await storage.void(db, key, place, table, now)
