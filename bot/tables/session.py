"""A table in memory: one change at a time, on disk before it is seen, and a timer."""

import asyncio
import logging
from collections.abc import Callable
from typing import TYPE_CHECKING, TypeVar

from bot.casino import Casino
from bot.engine import Refusal
from bot.store import Conflict, Statement, players, rounds
from bot.store import tables as stored
from bot.store.players import Player
from bot.store.tables import Key, Place
from bot.tables import codec, dealing
from bot.tables import table as tables
from bot.tables.draft import Draft
from bot.tables.table import Stage, Table

if TYPE_CHECKING:
    from bot.tables.pit import Pit

log = logging.getLogger(__name__)
T = TypeVar("T")

ALONE_SECONDS = 5
GRACE_SECONDS = 10
"""What a player is given to finish changing their bet. The deal is put off by twice it at most."""
IDLE_SECONDS = 300
LINGER_SECONDS = 60
"""How long a table with nothing to time stays in memory, for the sake of Again."""
RETRY_SECONDS = 3


class Session:
    """`table`, `players` and `casino` only ever hold what is on disk, so they can be drawn."""

    table: Table
    casino: Casino

    def __init__(self, pit: "Pit", key: Key, channel: int, solo: bool) -> None:
        self.key = key
        self.place = Place(channel)
        self.players: dict[int, Player] = {}
        self.deadline = 0.0
        self._pit, self.is_solo = pit, solo
        self._lock = asyncio.Lock()
        self.is_loaded = False
        self._timer: asyncio.TimerHandle | None = None
        self._timing: tuple[Stage, int] | None = None
        self._timed_from = self._not_before = 0.0
        self._lingering = True

    def __str__(self) -> str:
        round = self.table.last_bet if hasattr(self, "table") else None
        return f"server={self.key.guild} table={self.key.id} round={round}"

    @property
    def is_put_away(self) -> bool:
        return self._pit.sessions.get(self.key) is not self

    def player_of(self, user: int) -> Player | None:
        return next((player for player in self.players.values() if player.user_id == user), None)

    async def look(self) -> Table:
        """The table, once any change that is under way has been stored."""
        async with self._lock:
            await self._load()
            return self.table

    async def change(
        self,
        action: Callable[[Draft], T],
        actor: Player | None = None,
        cause: int = 0,
        channel: int = 0,
        parent: int = 0,
    ) -> T:
        """Apply an action and store it. If either fails, the table is as it was."""
        async with self._lock:
            return await self._change(action, actor, cause, channel, parent)

    async def count_chips(self) -> None:
        """Catch up with what has happened to the players away from the table."""
        async with self._lock:
            await self._load()
            self.players = await self._read_players(self.table)

    async def move(self, place: Place) -> None:
        """The table is now shown here."""
        if place != self.place:
            self.place = place
            try:
                await stored.move(self._pit.db, self.key, place)
            except Refusal:  # it is stored again with the next change
                log.debug("Could not store the table's message: %s", self)

    def linger(self) -> None:
        """Someone is about to use the table, so it is not put away just yet."""
        if self._lingering:
            self._set_timer(LINGER_SECONDS)

    def doubt(self) -> None:
        """What is on disk may not be what is in memory. Read it again, soon."""
        self.is_loaded = self._lingering = False
        self._set_timer(RETRY_SECONDS)

    def stop(self) -> None:
        if self._timer:
            self._timer.cancel()

    async def _load(self) -> None:
        if self.is_put_away:
            raise Refusal("The table is being put away. Try again in a moment.")
        if self.is_loaded:
            return
        pit, was_shown = self._pit, hasattr(self, "table")
        self.doubt()  # in case this fails
        casino = await pit.casinos.get(self.key.guild)
        if found := await stored.load(pit.db, self.key):
            table = codec.decode(found[1])
            self.is_solo = table.solo
            if not was_shown:
                self.place = found[0]
        else:
            # Versions start from the clock, so that no button of an erased table fits this one.
            rules, version = casino.rules_in(self.place.channel), int(pit.now())
            table = Table(self.is_solo, rules, version, tables.new_secret(), since=version)
        self.players = await self._read_players(table)
        self.table, self.casino, self.is_loaded = table, casino, True
        self._timing = None  # nobody loses their turn to a restart or an outage
        self._wind()
        if was_shown:
            pit.watcher.changed(self)

    async def _read_players(self, table: Table) -> dict[int, Player]:
        if not table.seats:
            return {}
        return await players.read(self._pit.db, table.seats)

    async def _change(
        self,
        action: Callable[[Draft], T],
        actor: Player | None = None,
        cause: int = 0,
        channel: int = 0,
        parent: int = 0,
    ) -> T:
        await self._load()
        pit, table = self._pit, self.table.copy()
        casino = await pit.casinos.get(self.key.guild)
        # Wallets and seeds can change away from the table, and the deal depends on both.
        known = await self._read_players(table) if table.stacks else dict(self.players)
        if actor:
            known[actor.id] = actor
        table.version += 1
        table.announced |= self.place.message is not None
        is_paused = self.key.guild in pit.paused
        draft = Draft(self.key, table, casino, known, cause, pit.now(), not is_paused)
        if channel:
            table.parent = parent
        channel = channel or self.place.channel
        draft.follow_rules(channel)
        result = action(draft)
        draft.follow_rules(channel)

        statements = self._statements(draft)
        reads_wallets = bool(draft.transfers) or not table.solo
        if reads_wallets:
            statements.append(players.select(table.seats))
        try:
            rows = await pit.db.write(*statements)
        except Conflict:
            raise
        except BaseException:
            self.doubt()
            raise
        self.table, self.casino = table, casino
        self.players = players.by_id(rows) if reads_wallets else known
        if draft.buys_time:
            self._not_before = pit.now() + GRACE_SECONDS
        self._wind()
        if draft.settled:
            log.debug("Settled: %s", self)
            pit.watcher.settled(self)
        return result

    def _statements(self, draft: Draft) -> list[Statement]:
        table = draft.table
        busy = self._time_limit(table, draft.casino) is not None
        statements = [stored.save(self.key, self.place, busy, table.stakes, codec.encode(table))]
        statements += [transfer.at(draft.now) for transfer in draft.transfers]
        if draft.settled:
            statements += rounds.settle(draft.settled)
        return statements

    @staticmethod
    def _time_limit(table: Table, casino: Casino) -> int | None:
        if table.solo:
            return casino.solo_seconds if table.in_play else None
        match table.stage:
            case Stage.CLOSED:
                return None
            case Stage.IDLE:
                return IDLE_SECONDS
            case Stage.BETTING:
                return ALONE_SECONDS if table.everyone_is_ready else casino.betting_seconds
        return casino.turn_seconds

    def _wind(self) -> None:
        now, timing = self._pit.now(), (self.table.stage, self.table.since)
        if timing != self._timing:
            self._timing, self._timed_from = timing, now
        limit = self._time_limit(self.table, self.casino)
        self._lingering = limit is None
        self.deadline = now + LINGER_SECONDS if limit is None else self._timed_from + limit
        if self.table.stage is Stage.BETTING and not self.table.everyone_is_ready:
            latest = self.deadline + 2 * GRACE_SECONDS
            self.deadline = max(self.deadline, min(self._not_before, latest))
        self._set_timer(max(0, self.deadline - now))

    def _set_timer(self, seconds: float) -> None:
        self.stop()
        self._timer = asyncio.get_running_loop().call_later(seconds, self._ring)

    def _ring(self) -> None:
        self._timer = None
        self._pit.background.start(self._time_is_up())

    async def _time_is_up(self) -> None:
        async with self._lock:
            if self._timer or self.is_put_away:  # someone acted just in time
                return
            try:
                if self._lingering:
                    self._pit.put_away(self)
                elif not self.is_loaded:
                    await self._load()
                else:
                    await self._change(dealing.time_out)
                    self._pit.watcher.changed(self)
            except Refusal:
                log.warning("A timer has to wait for the store: %s", self)
                self.doubt()
            except Exception:
                log.exception("A timer failed: %s", self)
                self.doubt()
