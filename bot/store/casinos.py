"""Each server's settings and season."""

import asyncio
from collections.abc import Callable, Collection
from dataclasses import fields
from weakref import WeakValueDictionary

import orjson

from bot.casino import Casino
from bot.casino.acts import Act, Did
from bot.casino.zones import label, read_zone
from bot.store import agenda, resets
from bot.store.database import Database
from bot.store.driver import Statement
from bot.store.owners import Deed
from bot.store.resets import Reset

REMEMBERED = 5000
_DEFAULT = Casino()


async def read(db: Database, guilds: Collection[int]) -> dict[int, Casino]:
    """Settings as they are stored, which any process may ask for."""
    listed = ", ".join(f"{guild:d}" for guild in guilds or [0])
    rows = await db.read(f"SELECT guild, season, settings FROM casinos WHERE guild IN ({listed})")
    stored = {guild: _decode(season, settings) for guild, season, settings in rows}
    return {guild: stored.get(guild, _DEFAULT) for guild in guilds}


def _decode(season: int, settings: str) -> Casino:
    return Casino(season, **orjson.loads(settings))


class Casinos:
    """Remembers what it reads: only the process that serves a server changes its settings."""

    def __init__(self, db: Database) -> None:
        self._db = db
        self._known: dict[int, Casino] = {}
        self._lock = asyncio.Lock()
        self._resetting: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def get(self, guild: int) -> Casino:
        if casino := self._known.get(guild):
            return casino
        async with self._lock:
            return await self._load(guild)

    async def change(
        self, deed: Deed, edit: Callable[[Casino], Casino], what: Act | str
    ) -> tuple[Casino, Casino]:
        """Edit the settings and log it. Returns them as they were and as they are."""
        async with self._lock:
            old = await self._load(deed.guild)
            new = edit(old)
            new.check()
            await self._write(
                deed.guild, new, *deed.signed(what), *agenda.following(deed, old, new)
            )
            return old, new

    async def set_zone(self, deed: Deed, typed: str) -> tuple[Casino, Casino]:
        """Change the time zone to one as an owner typed it, or refuse."""
        zone = read_zone(typed)
        what = Act.of(Did.CHANGE_SETTINGS, timezone=label(zone))
        return await self.change(deed, lambda old: old.in_zone(zone, deed.at), what)

    async def start_season(self, deed: Deed, season: int, start: int) -> None:
        """End a season: keep its standings, and put every wallet back to `start` chips.

        If an earlier try was cut short, that one is finished instead.
        """
        guild = deed.guild
        async with self._resetting.setdefault(guild, asyncio.Lock()):
            reset = await resets.find(self._db, guild)
            if not reset or reset.season != season:
                reset = Reset(guild, season, start, deed.key, deed.at)
                await resets.check_no_stakes(self._db, guild)
                logged = deed.signed(Act.of(Did.END_SEASON, season=season))
                async with self._lock:
                    casino = await self._load(guild)
                    await self._write(guild, casino, *resets.beginning(reset), *logged)
            await self._finish(reset)

    async def resume_season(self, guild: int) -> None:
        """Finish a season's end that a crash or an outage cut short."""
        async with self._resetting.setdefault(guild, asyncio.Lock()):
            if reset := await resets.find(self._db, guild):
                await self._finish(reset)

    async def _finish(self, reset: Reset) -> None:
        await resets.carry_out(self._db, reset)
        async with self._lock:
            casino = await self._load(reset.guild)
            chores = agenda.after_season(reset.guild, reset.at, casino, reset.season)
            await self._write(reset.guild, casino, *resets.ending(reset), *chores)

    async def _load(self, guild: int) -> Casino:
        if guild not in self._known:
            sql = "SELECT season, settings FROM casinos WHERE guild = :guild"
            rows = await self._db.read_after_writes(sql, guild=guild)
            if len(self._known) >= REMEMBERED:
                del self._known[next(iter(self._known))]
            self._known[guild] = _decode(*rows[0]) if rows else _DEFAULT
        return self._known[guild]

    async def _write(self, guild: int, casino: Casino, *statements: Statement) -> None:
        settings = {field.name: getattr(casino, field.name) for field in fields(casino)}
        del settings["season"]
        keep = Statement(
            "INSERT INTO casinos (guild, settings) VALUES (:guild, :settings)"
            " ON CONFLICT (guild) DO UPDATE SET settings = :settings",
            {"guild": guild, "settings": orjson.dumps(settings).decode()},
        )
        try:
            await self._db.write(keep, *statements)
        finally:
            self._known.pop(guild, None)  # a write that failed may still have landed
