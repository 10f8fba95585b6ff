"""A table in memory: one change at a time, on disk before it is seen, and a timer."""

import asyncio
import logging
from collections.abc import Callable, Container, Mapping
from typing import Protocol, TypeVar

from bot.casino import Casino
from bot.engine import Refusal
from bot.runtime.background import Background
from bot.store import Conflict, Database, Statement, Unavailable, players, rounds
from bot.store import tables as stored
from bot.store.casinos import Casinos
from bot.store.ledger import Reason, Transfer, on_table
from bot.store.players import Player
from bot.store.tables import Key, Place
from bot.tables import codec, dealing
from bot.tables import table as tables
from bot.tables.clock import Clock, time_limit
from bot.tables.draft import Draft, purse_of
from bot.tables.table import Table

log = logging.getLogger(__name__)
T = TypeVar("T")

LINGER_SECONDS = 60
"""How long a table with nothing to time stays in memory, for the sake of Again."""
RETRY_SECONDS = 3


class Watcher(Protocol):
    def changed(self, session: "Session") -> None:
        """The table changed with no player's press to answer, as when a timer ran out."""

    def settled(self, session: "Session") -> None: ...

    def put_away(self, session: "Session") -> None: ...


class Host(Protocol):
    """What a session needs of the pit."""

    db: Database
    casinos: Casinos
    watcher: Watcher
    now: Callable[[], float]
    background: Background

    @property
    def sessions(self) -> Mapping[Key, "Session"]: ...

    @property
    def paused(self) -> Container[int]: ...

    def put_away(self, session: "Session") -> None: ...


class Session:
    """`table`, `players` and `casino` only ever hold what is on disk, so they can be drawn."""

    table: Table
    casino: Casino

    def __init__(self, pit: Host, key: Key, channel: int, solo: bool) -> None:
        self.key = key
        self.place = Place(channel)
        self.players: dict[int, Player] = {}
        self.deadline = 0.0
        self.is_solo, self.is_loaded = solo, False
        self._pit = pit
        self._lock = asyncio.Lock()
        self._clock = Clock()
        self._timer: asyncio.TimerHandle | None = None
        self._due = self._rings_at = 0.0
        self._lingering = True

    def __str__(self) -> str:
        round = self.table.last_bet if hasattr(self, "table") else None
        return f"server={self.key.guild} table={self.key.id} round={round}"

    @property
    def is_put_away(self) -> bool:
        return self._pit.sessions.get(self.key) is not self

    @property
    def last_again(self) -> tuple[int, float]:
        """The bet that Again last placed in a solo game, and when. It is a released name."""
        tapped = max((seat.tapped for seat in self.table.seats.values()), default=0)
        return tapped, (tapped >> 22) / 1000 + 1_420_070_400 if tapped else 0.0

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
            await self._count_chips()

    async def void(self) -> None:
        """The last resort for a table that cannot go on: return its stakes, and start it afresh."""
        async with self._lock:
            pit, self.is_loaded = self._pit, False
            purse, stakes = await stored.stakes(pit.db, self.key)
            table = self._new_table(await pit.casinos.get(self.key.guild))
            table.refunded, now = bool(stakes), pit.now()
            refunds = [
                Transfer(int(now * 10**6), Reason.TAKE_BACK, on_table(player), player, stake, purse)
                for player, stake in stakes.items()
            ]
            closed = stored.save(self.key, self.place, False, {}, codec.encode(table))
            await pit.db.write(closed, *[refund.at(now) for refund in refunds])
            await self._load()

    async def move(self, place: Place) -> None:
        """The table is now shown here."""
        if place != self.place:
            self.place = place
            try:
                await stored.move(self._pit.db, self.key, place)
            except Unavailable:  # it is stored again with the next change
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
            self._timer = None

    async def _load(self) -> None:
        if self.is_put_away:
            raise Refusal("The table is being put away. Try again in a moment.")
        if self.is_loaded:
            return
        pit, was_shown = self._pit, hasattr(self, "table")
        self.doubt()  # in case this fails
        casino = await pit.casinos.get(self.key.guild)
        if found := await stored.load(pit.db, self.key):
            if not was_shown:
                self.place = found[0]
            table = codec.decode(found[1])
            self.is_solo = table.solo
        else:
            table = self._new_table(casino)
        self.players = await self._read_players(table)
        self.table, self.casino, self.is_loaded = table, casino, True
        self._clock = Clock()
        self._wind()
        if was_shown:
            pit.watcher.changed(self)

    def _new_table(self, casino: Casino) -> Table:
        """Versions start from the clock, so that no button of an erased table fits this one."""
        rules, version = casino.rules_in(self.place.channel), int(self._pit.now())
        return Table(self.is_solo, rules, version, tables.new_secret(), since=version)

    async def _read_players(self, table: Table, *others: int) -> dict[int, Player]:
        ids = {*table.seats, *others}
        return await players.read(self._pit.db, ids, purse_of(self.key, table)) if ids else {}

    async def _count_chips(self, *others: int) -> None:
        """The one place where `players` catches up. A hand's buttons follow its player's chips."""
        before = self.players
        self.players = await self._read_players(self.table, *others)
        if self.table.in_play and any(self.players.get(id) != before[id] for id in before):
            self._pit.watcher.changed(self)

    async def _change(
        self,
        action: Callable[[Draft], T],
        actor: Player | None = None,
        cause: int = 0,
        channel: int = 0,
        parent: int = 0,
    ) -> T:
        await self._load()
        draft = await self._draft(actor, cause)
        if channel:
            draft.table.parent = parent
        channel = channel or self.place.channel
        draft.follow_rules(channel)
        result = action(draft)
        draft.follow_rules(channel)
        await self._commit(draft)
        return result

    async def _draft(self, actor: Player | None, cause: int) -> Draft:
        pit, table = self._pit, self.table.copy()
        casino = await pit.casinos.get(self.key.guild)
        # Wallets, seeds and breaks can change away from the table, and the deal depends on them.
        has_changed = actor and self.players.get(actor.id, actor) != actor
        if table.stacks or has_changed or table.mode.has_own_purse:
            await self._count_chips(*([actor.id] if actor else []))
        known = ({actor.id: actor} if actor else {}) | self.players
        table.version += 1
        table.announced |= self.place.message is not None
        return Draft(
            self.key, table, casino, known, cause, pit.now(), self.key.guild not in pit.paused
        )

    async def _commit(self, draft: Draft) -> None:
        pit, table = self._pit, draft.table
        statements = self._statements(draft)
        reads_wallets = bool(draft.transfers) or table.mode.is_shared
        if reads_wallets:
            statements.append(players.select(table.seats, draft.purse))
        try:
            rows = await pit.db.write(*statements)
        except Conflict:
            raise
        except BaseException:
            self.doubt()
            raise
        self.table, self.casino = table, draft.casino
        self.players = players.by_id(rows) if reads_wallets else draft.players
        if draft.buys_time:
            self._clock.buy_time(pit.now())
        self._wind()
        if draft.settled:
            log.debug("Settled: %s", self)
            pit.watcher.settled(self)

    def _statements(self, draft: Draft) -> list[Statement]:
        table, state = draft.table, codec.encode(draft.table)
        busy = time_limit(table, draft.casino) is not None
        statements = [stored.save(self.key, self.place, busy, table.stakes, state, draft.purse)]
        statements += [transfer.at(draft.now) for transfer in draft.transfers]
        if draft.settled:
            statements += rounds.settle(draft.settled)
        return statements

    def _wind(self) -> None:
        now = self._pit.now()
        deadline = self._clock.deadline(self.table, self.casino, now)
        self._lingering = deadline is None
        self.deadline = now + LINGER_SECONDS if deadline is None else deadline
        self._set_timer(max(0, self.deadline - now))

    def _set_timer(self, seconds: float) -> None:
        """Most moves only put the deadline off. The timer is then set again when it rings."""
        loop = asyncio.get_running_loop()
        self._due = loop.time() + seconds
        if not self._timer or self._due < self._rings_at:
            self.stop()
            self._timer, self._rings_at = loop.call_later(seconds, self._ring), self._due

    def _ring(self) -> None:
        self._timer = None
        if self._due > self._rings_at:
            self._set_timer(max(0, self._due - asyncio.get_running_loop().time()))
            return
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
            except Unavailable:
                log.warning("A timer has to wait for the store: %s", self)
                self.doubt()
            except Exception:  # trying again would only fail again
                log.exception("A table is jammed. `/casino close` returns its stakes: %s", self)
                if not self.is_put_away:
                    self._pit.put_away(self)
