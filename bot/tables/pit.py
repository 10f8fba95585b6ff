"""All of a process's tables."""

import asyncio
import logging
from collections import Counter
from collections.abc import AsyncIterator, Callable, Collection
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from functools import partial

from bot.engine import Refusal
from bot.rounds.record import WALLET, Record
from bot.runtime.background import Background
from bot.runtime.shards import Shards
from bot.store import Database, Unavailable, players
from bot.store import tables as stored
from bot.store.casinos import Casinos
from bot.store.players import Player
from bot.store.tables import Key
from bot.tables import betting, contests, dealing
from bot.tables.claim import roams
from bot.tables.session import RETRY_SECONDS, Session, Watcher
from bot.tables.table import Stage

log = logging.getLogger(__name__)


class Pit:
    def __init__(
        self, db: Database, casinos: Casinos, watcher: Watcher, now: Callable[[], float]
    ) -> None:
        self.db, self.casinos, self.watcher, self.now = db, casinos, watcher, now
        self.sessions: dict[Key, Session] = {}
        self.paused: Counter[int] = Counter()
        self.background = self.chores = Background()  # `chores` is its released name

    def shared(self, guild: int, channel: int) -> Session:
        return self._session(Key(guild, channel), channel, solo=False)

    def solo(self, guild: int, user: int, channel: int) -> Session:
        return self._session(Key(guild, user), channel, solo=True)

    def contest(self, guild: int, id: int, channel: int) -> Session:
        """A tournament or a duel has a table of its own, beside the channel's."""
        return self._session(Key(guild, id), channel, solo=False)

    def contests(self) -> list[Session]:
        """Those that are open. Their timers keep them in memory."""
        return [each for each in self.sessions.values() if each.is_contest and each.table.is_open]

    def _session(self, key: Key, channel: int, solo: bool) -> Session:
        if key not in self.sessions:
            self.sessions[key] = Session(self, key, channel, solo)
        self.sessions[key].linger()
        return self.sessions[key]

    def put_away(self, session: Session) -> None:
        session.stop()
        del self.sessions[session.key]
        self.watcher.put_away(session)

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
            elif isinstance(load, BaseException):
                log.error("Could not resume %s", session, exc_info=load)
        return sessions

    async def close(self, session: Session) -> bool:
        """Return a table's open bets and stand its dealt hands. False if it was not in use.

        A contest is closed when its channel goes. Nobody would ask again, so that outlasts a fault.
        """
        try:
            return await self._close(session)
        except Unavailable:
            if not session.is_contest:
                raise
            log.warning("A contest's call-off has to wait for the store: %s", session)
            self.background.start(self._close_later(session))
            return True

    async def _close_later(self, session: Session) -> None:
        await asyncio.sleep(RETRY_SECONDS)
        if not session.is_put_away:
            await self.close(session)

    async def _close(self, session: Session) -> bool:
        try:
            table = await session.look()
            if not table.stakes and not (table.mode.is_shared and table.is_open):
                return False
            await session.change(contests.call_off if table.contest else dealing.close)
        except Unavailable:
            raise
        except Exception:
            if session.is_put_away:
                raise
            log.exception("A table could not be closed, so its stakes are returned: %s", session)
            await session.void()
        self.watcher.changed(session)
        return True

    async def close_all(self, guild: int, users: Collection[int] | None = None) -> list[Session]:
        """Close a server's tables, or only those at which some users have chips, and say which."""
        closed = []

        async def close(session: Session) -> None:
            is_meant = users is None or await self._has_chips_of(session, users)
            if is_meant and await self._close(session):
                closed.append(session)

        for key in await stored.busy_in(self.db, guild):  # a jammed table is not in memory
            self.shared(*key)
        await asyncio.gather(*map(close, self._in(guild)))
        return closed

    async def _has_chips_of(self, session: Session, users: Collection[int]) -> bool:
        purse, stakes = await stored.stakes(self.db, session.key)
        staking = await players.read(self.db, stakes) if stakes and purse == WALLET else {}
        return any(player.user_id in users for player in staking.values())

    @asynccontextmanager
    async def cleared(
        self, guild: int, users: Collection[int] | None = None
    ) -> AsyncIterator[None]:
        """Get chips off the tables and keep them off, so that none outlives a reset."""
        self.paused[guild] += 1
        try:
            closed = await self.close_all(guild, users)
            yield
        finally:
            self.paused -= Counter([guild])
        for session in closed:
            with suppress(Refusal):  # its result shows the balance from before, which was true then
                await session.count_chips()
                self.watcher.changed(session)

    async def withdraw(self, user: int) -> None:
        """Return a user's undealt bets. Any in another process come back at the deal."""
        for session in list(self.sessions.values()):
            player = session.player_of(user)
            if not player:
                continue
            table = session.table
            if table.boxes_of(player.id) or table.seat(player.id).is_contending:
                leave = contests.withdraw if table.contest else betting.leave
                with suppress(Refusal):
                    await session.change(partial(leave, player=player.id))
                    self.watcher.changed(session)

    async def follow_rules(self, guild: int) -> None:
        """Let tables that are between rounds take up new settings, and retire their shoes."""
        for session in self._in(guild):
            with suppress(Refusal):  # it will take them up with its next change
                table = await session.look()
                if table.mode.is_shared and table.stage is Stage.IDLE:
                    await session.change(lambda draft: None)
                    self.watcher.changed(session)
                elif not session.is_solo:
                    await self._follow_language(session)

    async def _follow_language(self, session: Session) -> None:
        """Unlike the rules, it can change in the middle of a round."""
        language = (await self.casinos.get(session.key.guild)).language
        if session.casino.language != language:
            session.casino = replace(session.casino, language=language)
            self.watcher.changed(session)

    async def forget(self, erased: Player) -> None:
        """Drop a player's solo table from memory, and their name from the others."""
        for session in self._in(erased.guild):
            if session.is_put_away:
                continue
            if session.key.id == erased.user_id:
                self.put_away(session)
            elif erased.id in session.players:
                with suppress(Refusal):  # the name goes with the table's next change
                    await session.count_chips()

    async def is_secret(self, record: Record) -> bool:
        """Whether the shoe that dealt a round may still deal more."""
        if record.channel is None or record.is_crowd:
            return False
        table = await self.shared(record.guild, record.channel).look()
        return table.live_secret == record.deal.shoe.secret

    async def stop(self) -> None:
        """Leave every table as it is on disk, for the next start."""
        sessions, self.sessions = self.sessions, {}
        await self.background.stop()
        for session in sessions.values():
            session.stop()

    def _in(self, guild: int) -> list[Session]:
        return [session for key, session in self.sessions.items() if key.guild == guild]
