"""A table in memory: one change at a time, on disk before it is seen, and a timer."""

import asyncio
import logging
from collections.abc import Callable, Collection, Container, Mapping
from typing import Protocol, TypeVar

from bot.casino import Casino
from bot.engine import Refusal
from bot.runtime.background import Background
from bot.store import Conflict, Database, Statement, Unavailable, players
from bot.store import tables as stored
from bot.store.casinos import Casinos
from bot.store.players import Player
from bot.store.tables import Key, Place
from bot.tables import contests, dealing, placing, storage
from bot.tables import table as tables
from bot.tables.claim import Claim
from bot.tables.clock import Clock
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
        self._by_user: dict[int | None, int] = {}
        self.deadline = 0.0
        self.is_solo, self.is_loaded = solo, False
        self._pit = pit
        self._lock = asyncio.Lock()
        self._claim = Claim(key)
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
    def is_contest(self) -> bool:
        """As far as is known, even while what is on disk is in doubt."""
        return hasattr(self, "table") and bool(self.table.contest)

    @property
    def last_again(self) -> tuple[int, float]:
        """The bet that Again last placed in a solo game, and when. It is a released name."""
        tapped = max((seat.tapped for seat in self.table.seats.values()), default=0)
        return tapped, (tapped >> 22) / 1000 + 1_420_070_400 if tapped else 0.0

    def player_of(self, user: int) -> Player | None:
        player = self.players.get(self._by_user.get(user, 0))
        return player if player and player.user_id == user else None

    async def look(self) -> Table:
        """The table, once any change that is under way has been stored."""
        async with self._lock:
            await self._catch_up()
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
            await self._catch_up()
            return await self._change(action, actor, cause, channel, parent)

    async def count_chips(self) -> None:
        """Catch up with what has happened to the players away from the table."""
        async with self._lock:
            await self._catch_up()
            await self._count_chips(self.table.seats)

    async def void(self) -> None:
        """The last resort for a table that cannot go on: return its stakes, and start it afresh."""
        async with self._lock:
            pit, self.is_loaded = self._pit, False
            table = self._new_table(await pit.casinos.get(self.key.guild))
            await storage.void(pit.db, self.key, self.place, table, pit.now())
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

    async def _catch_up(self) -> None:
        """Load the table, or take it back if another process has played at it since."""
        has_lapsed = self.is_loaded and await self._claim.has_lapsed(self._pit.db)
        if has_lapsed and not self.is_put_away:
            self._pit.watcher.put_away(self)  # what is known of its message is out of date too
            self.is_loaded = False
        await self._load(afresh=has_lapsed)

    async def _load(self, *, afresh: bool = False) -> None:
        if self.is_put_away:
            raise Refusal("The table is being put away. Try again in a moment.")
        if self.is_loaded:
            return
        pit, was_shown = self._pit, hasattr(self, "table") and not afresh
        self.doubt()  # in case this fails
        casino = await pit.casinos.get(self.key.guild)
        if found := await stored.load(pit.db, self.key):
            if not was_shown:
                self.place = found[0]
            table = await storage.read(pit.db, self.key, found[1])
            self.is_solo = table.solo
        else:
            table = self._new_table(casino)
        self._know(await self._read_players(table, table.seats))
        self.table, self.casino, self.is_loaded = table, casino, True
        self._claim.read(found[1] if found else None)
        self._clock = Clock()
        self._wind()
        if was_shown:
            pit.watcher.changed(self)

    def _new_table(self, casino: Casino) -> Table:
        """Versions start from the clock, so that no button of an erased table fits this one."""
        rules, version = casino.rules_in(self.place.channel), int(self._pit.now())
        return Table(self.is_solo, rules, version, tables.new_secret(), since=version)

    async def _read_players(self, table: Table, ids: Collection[int]) -> dict[int, Player]:
        return await players.read(self._pit.db, ids, purse_of(self.key, table)) if ids else {}

    def _know(self, news: dict[int, Player]) -> None:
        self.players = self.players | news
        self._by_user.update((player.user_id, id) for id, player in news.items())

    async def _count_chips(self, ids: Collection[int]) -> None:
        """The one place where `players` catches up. A hand's buttons follow its player's chips."""
        before, news = self.players, await self._read_players(self.table, ids)
        self._know(news)
        if self.table.in_play and any(before.get(id, now) != now for id, now in news.items()):
            self._pit.watcher.changed(self)

    async def _change(
        self,
        action: Callable[[Draft], T],
        actor: Player | None = None,
        cause: int = 0,
        channel: int = 0,
        parent: int = 0,
        *,
        may_retry: bool = True,
    ) -> T:
        await self._load()
        draft = await self._draft(actor, cause)
        if channel:
            draft.table.parent = parent
        here = channel or self.place.channel
        draft.follow_rules(here)
        result = action(draft)
        held = placing.lift_held(draft) if draft.settled else {}
        if draft.settled and draft.table.contest:
            contests.end_round(draft)
        draft.follow_rules(here)
        if held:
            placing.place_held(draft, held, here)
        try:
            await self._commit(draft)
        except Conflict:
            # An early pick or a held bet staked someone else's chips, which may have gone since.
            stakes_others = any(t.payer > 0 and t.key != cause for t in draft.transfers)
            if not (may_retry and stakes_others):
                raise
            await self._count_chips(self.table.seats)
            return await self._change(action, actor, cause, channel, parent, may_retry=False)
        return result

    async def _draft(self, actor: Player | None, cause: int) -> Draft:
        pit, table = self._pit, self.table.copy()
        casino = await pit.casinos.get(self.key.guild)
        # Wallets, seeds and breaks can change away from the table, and the deal depends on them.
        stale: set[int] = set()
        if (table.stacks or table.contest) and not (table.mode.is_crowd and cause):
            stale |= table.seats.keys()
        if actor and (self.players.get(actor.id, actor) != actor or table.mode.has_own_purse):
            stale.add(actor.id)
        if stale:
            await self._count_chips(stale)
        known = dict(self.players)
        if actor:
            known.setdefault(actor.id, actor)
        table.version += 1
        table.announced |= self.place.message is not None
        is_paused = self.key.guild in pit.paused
        return Draft(self.key, table, casino, known, cause, pit.now(), taking_bets=not is_paused)

    async def _commit(self, draft: Draft) -> None:
        pit, table = self._pit, draft.table
        statements, lone = self._statements(draft), storage.lone_player(self.table, draft)
        reads_wallets = bool(draft.transfers) or (table.mode.is_shared and not self._knows(table))
        if reads_wallets:
            statements.append(players.select([lone] if lone else table.seats, draft.purse))
        try:
            rows = await pit.db.write(*self._claim.guards(), *statements)
        except Conflict:
            raise
        except BaseException:
            self.doubt()
            raise
        self.table, self.casino = table, draft.casino
        self._claim.wrote(table)
        if reads_wallets and not lone:
            self.players, self._by_user = {}, {}
        if reads_wallets:
            self._know(players.by_id(rows))
        if draft.grace:
            self._clock.wait_at_least(draft.grace)
        self._wind()
        if draft.settled:
            log.debug("Settled: %s", self)
            pit.watcher.settled(self)

    def _knows(self, table: Table) -> bool:
        """Whether `_draft` has just read the very players who sit at the table."""
        was_counted = bool(self.table.stacks) and not self.table.mode.is_crowd
        return was_counted and table.seats.keys() == self.table.seats.keys() == self.players.keys()

    def _statements(self, draft: Draft) -> list[Statement]:
        return storage.statements(self.table, draft, self.place)

    def _wind(self) -> None:
        now = self._pit.now()
        left = self._clock.seconds_left(self.table, self.casino, now)
        self._lingering = left is None
        seconds = LINGER_SECONDS if left is None else left
        self.deadline = round(now + seconds, 3)
        self._set_timer(max(0, seconds))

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
                    await self._change(
                        contests.time_out if self.table.contest else dealing.time_out
                    )
                    self._pit.watcher.changed(self)
            except Unavailable:
                log.warning("A timer has to wait for the store: %s", self)
                self.doubt()
            except Exception as error:  # trying again would only fail again
                if not self._claim.was_lost(error):
                    log.exception("A table is jammed. `/casino close` returns its stakes: %s", self)
                if not self.is_put_away:
                    self._pit.put_away(self)
