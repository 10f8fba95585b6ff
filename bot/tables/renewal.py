"""New secrets for a restored database, since `/verify` may have revealed its own since."""

import asyncio
import logging
from itertools import count, starmap

from bot.store import Database, casinos, challenges
from bot.store import tables as stored
from bot.store.tables import Key, Place
from bot.tables import codec, storage
from bot.tables.table import Table, new_secret

log = logging.getLogger(__name__)

AT_ONCE = 500


async def renew(db: Database, now: float) -> int:
    """Returns how many rounds were open. Their cards may be known, so they are called off."""
    await challenges.drop_unfinished_papers(db)
    called_off = count(1)

    async def renew_one(key: Key, busy: bool, purse: int) -> None:
        place, table = await _read(db, key)
        # No start will redraw an idle table's message, which shows the old secret's hash.
        unshown = Place(place.channel)
        if table and not table.in_play:
            table.next_secret, table.shoe_is_live = new_secret(), False
            table.announced = table.bet_was_informed = False
            state = codec.encode(table)
            saving = stored.save(key, place if busy else unshown, busy, table.stakes, state, purse)
            await db.write(saving, stored.forget_changes(key))
        else:  # the time keys the refunds, and one player may be at several tables
            await _call_off(db, key, unshown, table, now + next(called_off) / 1000)

    tables = await stored.every(db)
    for start in range(0, len(tables), AT_ONCE):
        await asyncio.gather(*starmap(renew_one, tables[start : start + AT_ONCE]))
    return next(called_off) - 1


async def _call_off(db: Database, key: Key, place: Place, old: Table | None, now: float) -> None:
    casino = (await casinos.read(db, [key.guild]))[key.guild]
    is_solo = old.solo if old else place.channel != key.id
    version = max(int(now), old.version + 1 if old else 0)  # so that no posted button fits
    table = Table(is_solo, casino.rules_in(place.channel), version, new_secret(), since=version)
    await storage.void(db, key, place, table, now)


async def _read(db: Database, key: Key) -> tuple[Place, Table | None]:
    found = await stored.load(db, key)
    assert found
    place, state = found
    try:
        return place, await storage.read(db, key, state)
    except Exception as error:  # one jammed table must not stand in the way of a restore
        log.warning("Cannot read table %d of server %d: %r", key.id, key.guild, error)
        return place, None
