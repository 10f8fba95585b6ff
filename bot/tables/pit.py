"""All of a process's tables."""

import asyncio
import logging
from collections import Counter, defaultdict
from collections.abc import AsyncIterator, Awaitable, Callable, Collection, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from functools import partial

from bot.casino import breaks, deposits, players
from bot.casino.casinos import Casinos
from bot.casino.ledger import WALLET
from bot.casino.players import Player
from bot.db import Broken, Database, Unavailable
from bot.engine import Refusal, commitment
from bot.rounds.record import Record
from bot.runtime.background import Background
from bot.runtime.shards import Shards
from bot.tables import renewal
from bot.tables import store as stored
from bot.tables.draft import Draft, Outdated
from bot.tables.modes import Mode, UnknownMode
from bot.tables.session import RETRY_SECONDS, Session, Watcher
from bot.tables.storage import roams
from bot.tables.store import Key
from bot.tables.table import Stage

log = logging.getLogger(__name__)

MAX_MEMBERS_CHECKED = 100  # what Discord takes in one question
CANCELLED, CHANNEL_GONE, NEW_SEASON = "cancelled", "channel-gone", "new-season"
"""Why the pit closes a table. Modes store these, so they never change."""


class Pit:
    """Holds the tables that are in memory, and does what concerns several of them."""

    def __init__(
        self, db: Database, casinos: Casinos, watcher: Watcher, now: Callable[[], float]
    ) -> None:
        self.db, self.casinos, self.now = db, casinos, now
        self._watchers = [watcher]
        self.sessions: dict[Key, Session] = {}
        self.paused: Counter[int] = Counter()
        self.background = Background()
        self.check_members: Callable[[int, Sequence[Player]], Awaitable[None]] | None = None
        """Stores which of some players have left a server."""

    def subscribe(self, watcher: Watcher) -> None:
        self._watchers.append(watcher)

    def tell(self, event: str, session: Session) -> None:
        """Call one of `Watcher`'s methods on each. One that fails stops no table or watcher."""
        for watcher in self._watchers:
            try:
                getattr(watcher, event)(session)
            except Exception:
                log.exception("A watcher failed: %s", session)

    def shared(self, guild: int, channel: int) -> Session:
        return self.game(guild, channel, channel)

    def solo(self, guild: int, user: int, channel: int) -> Session:
        return self.game(guild, user, channel, solo=True)

    def game(self, guild: int, id: int, channel: int, *, solo: bool = False) -> Session:
        """Get a table by its id. A game may have one of its own, beside the channel's."""
        if not (session := self.sessions.get(key := Key(guild, id))):
            session = self.sessions[key] = Session(self, key, channel, solo)
        session.linger()
        return session

    def games(self, mode: Mode) -> list[Session]:
        """List a mode's open tables. Their timers keep them in memory."""
        return [each for each in self.sessions.values() if each.mode is mode and each.table.is_open]

    def put_away(self, session: Session) -> None:
        session.stop()
        del self.sessions[session.key]
        self.tell("put_away", session)

    async def resume(self, shards: Shards) -> list[Session]:
        """Bring back the tables that were in use, with their timers started afresh.

        A DM table may have been this process's. If it is another's, that one's timer rings first.
        """
        keys = [key for key in await stored.busy(self.db) if roams(key) or shards.serve(key.guild)]
        sessions = [self.shared(*key) for key in keys]  # the stored state says if it is solo
        loads = await asyncio.gather(*(s.look() for s in sessions), return_exceptions=True)
        for session, load in zip(sessions, loads, strict=True):
            if isinstance(load, Unavailable):  # its timer tries again
                log.warning("Could not resume %s yet", session)
            elif isinstance(load, UnknownMode):
                log.warning("A table is left as it is, as its feature is not loaded: %s", session)
            elif isinstance(load, BaseException):
                log.error("Could not resume %s", session, exc_info=load)
        return sessions

    async def close(self, session: Session, why: str = CANCELLED) -> bool:
        """Return a table's open bets and stand its dealt hands. False if it was not in use.

        A game with its own purse closes when its channel goes. Nobody would ask again, so that
        outlasts a fault.
        """
        try:
            return await self._close(session, why)
        except Unavailable:
            if not (session.mode and session.mode.has_own_purse):
                raise
            log.warning("A game's call-off has to wait for the store: %s", session)
            self.background.start(self._close_later(session, why))
            return True

    async def _close_later(self, session: Session, why: str) -> None:
        await asyncio.sleep(RETRY_SECONDS)
        if not session.is_put_away:
            await self.close(session, why)

    async def _close(self, session: Session, why: str) -> bool:
        def close(draft: Draft) -> None:
            table = draft.table
            if not table.stakes and not (table.mode.is_shared and table.is_open):
                raise Outdated
            table.mode.close(draft, why)

        try:
            await self.check_winners(session)
            await session.change(close)
        except Outdated:
            return False
        except UnknownMode:  # its feature has gone, so nothing else will return its stakes
            await renewal.call_off(self.db, session.key, session.place, None, self.now())
            return True
        except Unavailable:
            raise
        except Exception:
            if session.is_put_away:
                raise
            log.exception("A table could not be closed, so its stakes are returned: %s", session)
            await session.void()
        self.tell("changed", session)
        return True

    async def check_winners(self, session: Session) -> None:
        """If a table is about to pay prizes, find out which of its leaders have left the server."""
        mode = session.mode
        leaders = mode.members_to_check(session.table, session.players) if mode else []
        if leaders and self.check_members:
            with suppress(Unavailable):  # nor can it pay, and it asks again when it next tries
                await self.check_members(session.key.guild, leaders[:MAX_MEMBERS_CHECKED])

    async def close_all(
        self, guild: int, users: Collection[int] | None = None, why: str = CHANNEL_GONE
    ) -> list[Session]:
        """Close a server's tables, or only those at which some users have chips, and say which."""
        closed = []

        async def close(session: Session) -> None:
            is_meant = users is None or await self._has_chips_of(session, users)
            if is_meant and await self._close(session, why):
                closed.append(session)

        for key in await stored.busy_in(self.db, guild):  # a jammed table is not in memory
            self.shared(*key)
        await asyncio.gather(*map(close, self._in(guild)))
        return closed

    async def _has_chips_of(self, session: Session, users: Collection[int]) -> bool:
        purse, stakes = await stored.stakes(self.db, session.key)
        staking = await players.read(self.db, stakes) if stakes and purse == WALLET else {}
        return any(player.user_id in users for player in staking.values())

    async def return_deposits(self, guild: int, users: Collection[int]) -> bool:
        """Take users out of the games that they have paid for. False if there were none.

        Anyone with chips on a table is left in, since their wallet cannot be set in any case.
        """
        leaving: defaultdict[int, list[int]] = defaultdict(list)
        for purse, player, user in await deposits.returnable(self.db, guild):
            if user in users:
                leaving[purse].append(player)
        for purse, theirs in leaving.items():
            session = self.shared(guild, purse)  # the stored state says where it is
            try:
                await session.change(partial((await session.look()).mode.remove, players=theirs))
                self.tell("changed", session)
            except UnknownMode:
                await self._close(self.shared(guild, purse), CANCELLED)
            except (Refusal, Unavailable, Broken):
                raise
            except Exception:  # its last round has been played, or it is jammed
                await self._close(session, CANCELLED)
        return bool(leaving)

    @asynccontextmanager
    async def cleared(
        self, guild: int, users: Collection[int] | None = None
    ) -> AsyncIterator[None]:
        """Get chips off the tables and keep them off, so that none outlives a reset."""
        self.paused[guild] += 1
        try:
            closed = await self.close_all(guild, users, NEW_SEASON)
            if users:
                await self.return_deposits(guild, users)
            yield
        finally:
            self.paused -= Counter([guild])
        for session in closed:
            with suppress(Refusal, Unavailable):  # its result shows the balance as it was then
                await session.count_chips()
                self.tell("changed", session)

    async def withdraw(self, user: int, guild: int | None = None) -> None:
        """Return a user's undealt bets. Any in another process come back at the deal."""
        for session in list(self.sessions.values()) if guild is None else self._in(guild):
            if (player := session.player_of(user)) and not session.is_solo:
                await self._let_go(session, [player.id])

    async def follow_players(self, now: float) -> None:
        """Catch up with breaks and erasures that this process was not told of."""
        shared = [session for session in self.sessions.values() if not session.is_solo]
        away = await breaks.away(self.db, {id for each in shared for id in each.players}, now)
        for session in shared:
            known = [player for id, player in session.players.items() if id in away]
            if ids := [p.id for p in known if p.user_id != away[p.id] or _is_awaited(session, p)]:
                await self._let_go(session, ids)

    async def _let_go(self, session: Session, ids: Collection[int]) -> None:
        with suppress(Refusal, Unavailable):  # `follow_players` comes round again
            await session.count_chips()
            for id in ids:
                with suppress(Outdated):
                    await session.change(partial(session.table.mode.let_go, player=id))
            if session.table.mode.is_shared:
                self.tell("changed", session)

    async def follow_rules(self, guild: int) -> None:
        """Let tables that are between rounds take up new settings, and retire their shoes."""
        for session in self._in(guild):
            with suppress(Refusal, Unavailable):  # it will take them up with its next change
                table = await session.look()
                if table.mode.is_shared and table.stage is Stage.IDLE:
                    await session.change(lambda draft: None)
                    self.tell("changed", session)
                elif not session.is_solo:  # unlike the rules, the language can change in a round
                    language = (await self.casinos.get(guild)).language
                    if session.casino.language != language:
                        session.casino = replace(session.casino, language=language)
                        self.tell("changed", session)

    async def forget(self, erased: Player) -> None:
        """Drop a player's solo table from memory, their name from the others, and their entries."""
        for session in self._in(erased.guild):
            if session.is_put_away:
                continue
            if session.key.id == erased.user_id:
                self.put_away(session)
            elif erased.id in session.players:
                await self._let_go(session, [erased.id])

    async def is_secret(self, record: Record) -> bool:
        """Whether the shoe that dealt a round may still deal more."""
        if record.channel is None or record.is_crowd:
            return False
        session = self.shared(record.guild, record.channel)
        await session.look()
        return session.hashes.live == commitment(record.deal.shoe.secret)

    async def stop(self) -> None:
        """Leave every table as it is on disk, for the next start."""
        sessions, self.sessions = self.sessions, {}
        await self.background.stop()
        for session in sessions.values():
            session.stop()

    def _in(self, guild: int) -> list[Session]:
        return [session for key, session in self.sessions.items() if key.guild == guild]


def _is_awaited(session: Session, player: Player) -> bool:
    return session.table.mode.is_waiting_for(session.table, player.id)
