"""Each server's settings and season."""

import asyncio
from collections.abc import Callable
from dataclasses import fields

import orjson

from bot.casino import Casino
from bot.casino.acts import Act, Did
from bot.engine import Message
from bot.store import ledger
from bot.store.database import Database
from bot.store.driver import Statement
from bot.store.owners import Deed

REMEMBERED = 5000
_DEFAULT = Casino()


class Casinos:
    """Remembers what it reads: only the process that serves a server changes its settings."""

    def __init__(self, db: Database) -> None:
        self._db = db
        self._known: dict[int, Casino] = {}
        self._lock = asyncio.Lock()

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
            await self._write(deed.guild, new, *deed.signed(what))
            return old, new

    async def start_season(self, deed: Deed, season: int, start: int) -> None:
        """End a season: keep its standings, and put every wallet back to `start` chips."""
        params = {"guild": deed.guild, "key": deed.key, "at": deed.at, "season": season}
        params["start"] = start
        everyone = "FROM players WHERE guild = :guild AND user_id IS NOT NULL"
        on_the_boards = f"{everyone} AND present = 1 AND listed = 1"
        async with self._lock:
            await self._write(
                deed.guild,
                await self._load(deed.guild),
                Statement(
                    "UPDATE casinos SET season = season + 1"
                    " WHERE guild = :guild AND season = :season RETURNING season",
                    params,
                    or_refuse=Message(
                        "Season {season} has ended already, so nothing was changed.", season=season
                    ),
                ),
                Statement(
                    f"SELECT 1 WHERE NOT EXISTS (SELECT 1 {everyone} AND staked > 0)",
                    params,
                    or_refuse=Message(
                        "Chips are still on a table, so the season goes on. Try again."
                    ),
                ),
                Statement(
                    f"INSERT INTO standings SELECT guild, :season, id, balance, 1 {on_the_boards}",
                    params,
                ),
                Statement(
                    f"{ledger.setting_balances(ledger.Reason.SEASON, ':start')}"
                    " AND guild = :guild AND has_wallet = 1",
                    params,
                ),
                Statement(
                    "UPDATE erasures SET forfeits_start = 0, daily_day = 0, topped_up_at = 0,"
                    " erased_day = 0 WHERE guild = :guild AND forfeits_start = 1",
                    params,
                ),
                *deed.signed(Act.of(Did.END_SEASON, season=season)),
            )

    async def _load(self, guild: int) -> Casino:
        if guild not in self._known:
            sql = "SELECT season, settings FROM casinos WHERE guild = :guild"
            rows = await self._db.read_after_writes(sql, guild=guild)
            if len(self._known) >= REMEMBERED:
                del self._known[next(iter(self._known))]
            self._known[guild] = (
                Casino(rows[0][0], **orjson.loads(rows[0][1])) if rows else _DEFAULT
            )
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
