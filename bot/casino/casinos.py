"""Each server's settings and season."""

import asyncio
from collections.abc import Callable, Collection, Iterable, Sequence
from weakref import WeakValueDictionary

import orjson

from bot.casino import Casino, resets
from bot.casino.log import Action, ActionCode, Actor
from bot.casino.resets import Reset
from bot.casino.settings import FIELDS
from bot.db import Database, Statement

REMEMBERED = 5000
_DEFAULT = Casino()


async def read(db: Database, guilds: Collection[int]) -> dict[int, Casino]:
    """Read settings as they are stored, which any process may do."""
    listed = ", ".join(f"{guild:d}" for guild in guilds or [0])
    rows = await db.read(f"SELECT guild, season, settings FROM casinos WHERE guild IN ({listed})")
    stored = {guild: _decode(season, settings) for guild, season, settings in rows}
    return {guild: stored.get(guild, _DEFAULT) for guild in guilds}


def _decode(season: int, settings: str) -> Casino:
    extras = orjson.loads(settings)
    own = {name: extras.pop(name) for name in FIELDS & extras.keys()}
    return Casino(season=season, extras=extras, **own)


def _encode(casino: Casino) -> str:
    own = {name: getattr(casino, name) for name in sorted(FIELDS - {"season", "extras"})}
    return orjson.dumps(own | casino.extras).decode()


class Casinos:
    """Reads, remembers and changes settings. Only one process changes each server's."""

    def __init__(self, db: Database) -> None:
        self._db = db
        self._known: dict[int, Casino] = {}
        self._lock = asyncio.Lock()
        self._resetting: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self.on_change: list[Callable[[Actor, Casino, Casino], Iterable[Statement]]] = []
        """What features store along with a change of settings, given the old and the new."""
        self.on_season_end: list[Callable[[Reset, Casino], Iterable[Statement]]] = []
        """What features store as a season's reset ends."""
        self.reset_steps: list[str] = []
        """Features' SQL for each `resets.SLICE` of players, run before their wallets are reset."""

    async def get(self, guild: int) -> Casino:
        if casino := self._known.get(guild):
            return casino
        async with self._lock:
            return await self._load(guild)

    def forget(self, guild: int) -> None:
        self._known.pop(guild, None)

    async def change(
        self,
        actor: Actor,
        edit: Callable[[Casino], Casino],
        what: Action | str | None = None,
        along_with: Sequence[Statement] = (),
    ) -> tuple[Casino, Casino]:
        """Edit the settings and log what differs. Returns them as they were and as they are."""
        async with self._lock:
            old = await self._load(actor.guild)
            new = edit(old)
            new.check()
            changes = [list(each) for each in old.differences(new)]
            what = what or Action.of(ActionCode.EDIT_SETTINGS, changes=changes)
            logged = actor.signed(what) if changes or along_with else []
            following = [each for hook in self.on_change for each in hook(actor, old, new)]
            await self._write(actor.guild, new, *along_with, *logged, *following)
            return old, new

    async def set_zone(self, actor: Actor, typed: str) -> tuple[Casino, Casino]:
        """Change the time zone to one as an owner typed it, or refuse."""
        return await self.change(actor, lambda old: old.in_zone(typed, actor.at))

    async def start_season(self, actor: Actor, season: int, start: int) -> None:
        """End a season: keep its standings, and put every wallet back to `start` chips.

        If an earlier try was cut short, that one is finished instead.
        """
        guild = actor.guild
        async with self._resetting.setdefault(guild, asyncio.Lock()):
            reset = await resets.find(self._db, guild)
            if not reset or reset.season != season:
                reset = Reset(guild, season, start, actor.key, actor.at)
                await resets.check_no_stakes(self._db, guild)
                logged = actor.signed(Action.of(ActionCode.END_SEASON, season=season))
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
        await resets.carry_out(self._db, reset, self.reset_steps)
        async with self._lock:
            casino = await self._load(reset.guild)
            following = [each for hook in self.on_season_end for each in hook(reset, casino)]
            await self._write(reset.guild, casino, *resets.ending(reset), *following)

    async def _load(self, guild: int) -> Casino:
        if guild not in self._known:
            sql = "SELECT season, settings FROM casinos WHERE guild = :guild"
            rows = await self._db.read_after_writes(sql, guild=guild)
            if len(self._known) >= REMEMBERED:
                del self._known[next(iter(self._known))]
            self._known[guild] = _decode(*rows[0]) if rows else _DEFAULT
        return self._known[guild]

    async def _write(self, guild: int, casino: Casino, *statements: Statement) -> None:
        keep = Statement(
            "INSERT INTO casinos (guild, settings) VALUES (:guild, :settings)"
            " ON CONFLICT (guild) DO UPDATE SET settings = :settings",
            {"guild": guild, "settings": _encode(casino)},
        )
        try:
            await self._db.write(keep, *statements)
        finally:
            self._known.pop(guild, None)  # a write that failed may still have landed
