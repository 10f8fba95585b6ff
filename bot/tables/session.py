"""A table in memory: one change at a time, on disk before it is seen, and a timer."""

import asyncio
import logging
import zlib
from collections.abc import Callable, Collection, Container, Mapping
from typing import NamedTuple, Protocol, TypeVar

from bot.casino import Casino, players
from bot.casino.casinos import Casinos
from bot.casino.players import Player
from bot.db import Broken, Conflict, Database, Unavailable
from bot.engine import CrowdRound, Refusal
from bot.rounds.record import Made
from bot.runtime.background import Background
from bot.tables import codec, placing, storage
from bot.tables import store as stored
from bot.tables import table as tables
from bot.tables.clock import Clock, Timer
from bot.tables.draft import Draft, Outdated, Uncounted
from bot.tables.modes import SEATS, SOLO, Mode, UnknownMode
from bot.tables.storage import Claim, roams
from bot.tables.store import Key, Place
from bot.tables.table import Hashes, Stage, Table, TableView

log = logging.getLogger(__name__)
T = TypeVar("T")

LINGER_SECONDS = 60
"""How long a table with nothing to time stays in memory, for the sake of Again."""
RETRY_SECONDS = 3
_ID_EPOCH, _ID_BITS = 1_420_070_400, 22  # an interaction's id is its milliseconds, then 22 bits


class Payout(NamedTuple):
    """How the last round left its players. After a restart, nothing is known of it."""

    players: Mapping[int, Player] = {}
    is_before_reset: bool = False
    """Whether the round was cut short so that balances could be reset."""


UNKNOWN_PAYOUT = Payout()


class Watcher:
    """Hears what happens at every table, and sees it in `session.table`. See `Pit.subscribe`."""

    def published(self, session: "Session") -> None:
        """Hear of every new view: one for each commit, and one when a table is loaded."""

    def changed(self, session: "Session") -> None:
        """Hear of a change that has no press to answer, as when a timer ran out."""

    def settled(self, session: "Session") -> None:
        """Hear that a round has been paid."""

    def put_away(self, session: "Session") -> None:
        """Hear that a table has left memory."""


class Host(Protocol):
    """What a session needs of the pit."""

    db: Database
    casinos: Casinos
    now: Callable[[], float]
    background: Background

    @property
    def sessions(self) -> Mapping[Key, "Session"]: ...

    @property
    def paused(self) -> Container[int]: ...

    def put_away(self, session: "Session") -> None: ...

    def tell(self, event: str, session: "Session") -> None: ...

    async def check_winners(self, session: "Session") -> None: ...


class Session:
    """One table in memory. `table`, `players` and `casino` only ever hold what is on disk."""

    __slots__ = (
        "__weakref__", "_by_user", "_claim", "_clock", "_is_clock_stopped", "_lingering", "_lock",
        "_pit", "_table", "_timer", "casino", "deadline", "is_loaded", "is_solo", "key", "payout",
        "place", "players", "table",
    )  # fmt: skip

    table: TableView
    _table: Table
    casino: Casino

    def __init__(self, pit: Host, key: Key, channel: int, solo: bool) -> None:
        self.key = key
        self.place = Place(channel)
        self.players: dict[int, Player] = {}
        self._by_user: dict[int | None, int] = {}
        self.deadline, self.payout = 0.0, UNKNOWN_PAYOUT
        self.is_solo, self.is_loaded = solo, False
        self._pit = pit
        self._lock = asyncio.Lock()
        self._claim = Claim(key)
        self._clock = Clock()
        self._timer = Timer(self._ring)
        self._lingering = True
        self._is_clock_stopped = False

    def __str__(self) -> str:
        round = self.table.last_bet if hasattr(self, "table") else None
        return f"server={self.key.guild} table={self.key.id} round={round}"

    @property
    def is_put_away(self) -> bool:
        return self._pit.sessions.get(self.key) is not self

    @property
    def mode(self) -> Mode | None:
        """The table's mode as far as is known, even while what is on disk is in doubt."""
        return self.table.mode if hasattr(self, "table") else None

    @property
    def hashes(self) -> Hashes:
        return self._table.hashes

    def now(self) -> float:
        return self._pit.now()

    def player_of(self, user: int) -> Player | None:
        player = self.players.get(self._by_user.get(user, 0))
        return player if player and player.user_id == user else None

    def last_move(self, player: int) -> Made | None:
        """Find a crowd player's choice in the open step or the last. Show it only to them."""
        round = self._table.round
        if not isinstance(round, CrowdRound):
            return None
        for at in reversed(range(round.step_before.plays, len(round.plays))):
            if round.plays[at].box == player:
                return Made(round.plays[at], *self._table.notes[at])
        return None

    async def look(self) -> TableView:
        """Give the view, once any change that is under way has been stored."""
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

    async def act_for(self, player: int, seen: TableView, action: Callable[[Draft], T]) -> T:
        """Act for a seat that no press plays. Raises `Outdated` if its question has changed."""

        def act(draft: Draft) -> T:
            if not draft.is_current(player, seen.version):
                raise Outdated
            draft.is_pressed = False
            return action(draft)

        async with self._lock:
            await self._catch_up()
            await self._count_chips([player])
            result = await self._change(act, cause=self._made_up_cause())
        self._pit.tell("changed", self)
        return result

    def _made_up_cause(self) -> int:
        """Make an id like an interaction's, which differs from table to table and move to move."""
        own = zlib.crc32(repr(self.key).encode()) + self.table.version
        return int((self.now() - _ID_EPOCH) * 1000) << _ID_BITS | own % (1 << _ID_BITS)

    async def count_chips(self, newcomers: Collection[int] = ()) -> None:
        """Catch up with what has happened to the players away from the table, and to others."""
        async with self._lock:
            await self._catch_up()
            await self._count_chips([*self.table.seats, *newcomers])

    async def void(self) -> None:
        """Return the stakes of a table that cannot go on, and start it afresh."""
        async with self._lock:
            pit, self.is_loaded = self._pit, False
            table = self._new_table(await pit.casinos.get(self.key.guild))
            await storage.void(pit.db, self.key, self.place, table, pit.now())
            await self._load()

    async def move(self, place: Place) -> None:
        """Note where the table is now shown."""
        if place != self.place:
            self.place = place
            try:
                await stored.move(self._pit.db, self.key, place)
            except Unavailable:  # it is stored again with the next change
                log.debug("Could not store the table's message: %s", self)

    def linger(self) -> None:
        """Keep the table in memory a while, as someone is about to use it."""
        if self._lingering:
            self._timer.set(LINGER_SECONDS)

    def result_shows_in(self, seconds: float) -> None:
        """Count the time to read a result and bet again from when it is shown."""
        self._clock.result_shows_in(seconds)
        if self.is_loaded and not self.is_put_away and self.table.stage is Stage.BETTING:
            self._wind()

    def stop_clock(self) -> None:
        """Let nobody's time run out until `restart_clock`."""
        self._is_clock_stopped = True

    def restart_clock(self) -> None:
        """Give what the table is asking its whole time again, if the clock was stopped."""
        was_stopped, self._is_clock_stopped = self._is_clock_stopped, False
        if was_stopped and self.is_loaded:
            self._clock = Clock()
            self._wind()
            self._pit.tell("changed", self)

    def doubt(self) -> None:
        """Read the table again soon, as what is on disk may not be what is in memory."""
        self.is_loaded = self._lingering = False
        self._timer.set(RETRY_SECONDS)

    def stop(self) -> None:
        self._timer.stop()

    async def _catch_up(self) -> None:
        """Load the table, or take it back if another process has played at it since."""
        has_lapsed = self.is_loaded and await self._claim.has_lapsed(self._pit.db)
        if has_lapsed and not self.is_put_away:
            self._pit.tell("put_away", self)  # what is known of its message is out of date too
            self.is_loaded = False
        await self._load(afresh=has_lapsed)

    async def _load(self, *, afresh: bool = False) -> None:
        if self.is_put_away:
            raise Refusal("The table is closing. Try again in a moment.")
        if self.is_loaded:
            return
        pit, was_shown = self._pit, hasattr(self, "table") and not afresh
        self.doubt()  # in case this fails
        casino = await pit.casinos.get(self.key.guild)
        if found := await stored.load(pit.db, self.key):
            if not was_shown:
                self.place = found[0]
            try:
                table = await storage.read(pit.db, self.key, found[1])
            except UnknownMode:
                pit.put_away(self)
                raise
            self.is_solo = table.solo
        else:
            table = self._new_table(casino)
        self._know(await storage.read_players(pit.db, self.key, table, table.seats))
        self._table, self.table, self.casino, self.is_loaded = table, table.view(), casino, True
        self._claim.saw(found[1] if found else None)
        self._clock, self.payout = Clock(), UNKNOWN_PAYOUT
        self._wind()
        pit.tell("published", self)
        if was_shown:
            pit.tell("changed", self)

    def _new_table(self, casino: Casino) -> Table:
        """Make a table whose versions start from the clock, so that no erased table's ids fit."""
        rules, version = casino.rules_in(self.place.channel), int(self._pit.now())
        mode = SOLO if self.is_solo else SEATS
        return Table(mode, rules, version, since=version, next_secret=tables.new_secret())

    def _know(self, news: dict[int, Player]) -> None:
        self.players = self.players | news
        self._by_user.update((player.user_id, id) for id, player in news.items())

    async def _count_chips(self, ids: Collection[int]) -> None:
        """Read some players afresh, and redraw a hand, whose buttons follow their chips."""
        before, news = (
            self.players,
            await storage.read_players(self._pit.db, self.key, self.table, ids),
        )
        self._know(news)
        if self.table.in_play and any(before.get(id, now) != now for id, now in news.items()):
            self._pit.tell("changed", self)

    async def _change(
        self,
        action: Callable[[Draft], T],
        actor: Player | None = None,
        cause: int = 0,
        channel: int = 0,
        parent: int = 0,
        *,
        counts_all: bool = False,
    ) -> T:
        draft = await self._draft(actor, cause, counts_all=counts_all)
        if channel:
            draft.table.parent = parent
        try:
            result = _carry_out(action, draft, channel or self.place.channel)
            await self._commit(draft, actor)
        except (Uncounted, Conflict) as error:
            # An early pick or a held bet staked someone else's chips, which may have gone since.
            stakes_others = any(t.payer > 0 and t.key != cause for t in draft.transfers)
            if counts_all or not (stakes_others or isinstance(error, Uncounted)):
                raise
            return await self._change(action, actor, cause, channel, parent, counts_all=True)
        return result

    async def _draft(self, actor: Player | None, cause: int, *, counts_all: bool) -> Draft:
        pit, table = self._pit, self._table.copy()
        casino, mode = await pit.casinos.get(self.key.guild), table.mode
        is_in_crowd = mode.is_crowd and bool(cause)  # too many to read for a press; a timer deals
        counts_all |= not is_in_crowd and (mode.has_own_purse or bool(table.stacks and not cause))
        stale = set(table.seats) if counts_all else set()
        if actor and (self.players.get(actor.id, actor) != actor or mode.has_own_purse):
            stale.add(actor.id)
        if stale:
            await self._count_chips(stale)
        known = dict(self.players)
        if actor:
            known.setdefault(actor.id, actor)
        table.version += 1
        taking_bets, age = self.key.guild not in pit.paused, self._clock.result_age
        draft = Draft(self.key, table, casino, known, cause, pit.now(), taking_bets, age)
        draft.is_counted = counts_all or table.solo
        return draft

    async def _commit(self, draft: Draft, actor: Player | None) -> None:
        pit, table = self._pit, draft.table
        lone = None if roams(self.key) else storage.lone_player(self._table, draft)
        state = None if lone else codec.encode(table)
        statements = storage.statements(self._table, draft, self.place, state)
        if unsure := storage.to_read_back(draft, actor, lone):
            statements.append(players.select(unsure, draft.purse))
        try:
            rows = await pit.db.write(*self._claim.guards(), *statements)
        except (Conflict, Broken):
            raise
        except BaseException:
            self.doubt()
            raise
        self._table, self.table, self.casino = table, table.view(), draft.casino
        self._claim.saw(state)
        read = players.by_id(rows) if unsure else {}
        if lone:
            self._know({lone: read.get(lone) or draft.players[lone]})
        else:  # whoever has no seat is forgotten
            self.players, self._by_user = {}, {}
            self._know({id: read.get(id) or draft.players[id] for id in table.seats})
        if draft.grace:
            self._clock.wait_at_least(draft.grace)
        self._wind()
        if draft.settled:
            self.payout = Payout(self.players, not (draft.taking_bets or table.is_open))
            log.debug("Settled: %s", self)
            pit.tell("settled", self)
        pit.tell("published", self)

    def _wind(self) -> None:
        now = self._pit.now()
        left = self._clock.seconds_left(self.table, self.casino, now)
        self._lingering = left is None
        seconds = LINGER_SECONDS if left is None else left
        self.deadline = round(now + seconds, 3)
        self._timer.set(seconds)

    def _ring(self) -> None:
        self._pit.background.start(self._time_is_up())

    async def _time_is_up(self) -> None:
        await self._pit.check_winners(self)  # it may wait on Discord, so not under the lock
        async with self._lock:
            if self._timer.is_set or self.is_put_away:  # someone acted just in time
                return
            try:
                if self._lingering:
                    self._pit.put_away(self)
                elif not self.is_loaded:
                    await self._load()
                elif not self._is_clock_stopped:
                    await self._change(self.table.mode.time_out)
                    self._pit.tell("changed", self)
            except Unavailable:
                log.warning("A timer has to wait for the store: %s", self)
                self.doubt()
            except Exception as error:  # trying again would only fail again
                if not self._claim.was_lost(error):
                    log.exception("A table is jammed. `/casino close` returns its stakes: %s", self)
                if not self.is_put_away:
                    self._pit.put_away(self)


def _carry_out(action: Callable[[Draft], T], draft: Draft, channel: int) -> T:
    """Apply an action to a draft, with all that follows if it ends a round."""
    _follow_rules(draft, channel)
    result = action(draft)
    held = placing.lift_held(draft) if draft.settled else {}
    if draft.settled:
        draft.table.mode.after_round(draft)
    _follow_rules(draft, channel)
    if held:
        placing.place_held(draft, held, channel)
    return result


def _follow_rules(draft: Draft, channel: int) -> None:
    if not (draft.table.stacks or draft.table.in_play):
        draft.table.mode.follow_rules(draft, channel)
