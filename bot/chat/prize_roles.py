"""Giving roles and taking them back. What is owed is stored first, and Discord then follows it."""

import asyncio
import logging
import secrets
from collections.abc import AsyncIterator, Callable, Collection, Sequence
from contextlib import asynccontextmanager, suppress
from weakref import WeakValueDictionary

import discord

from bot.casino.acts import Act, Did
from bot.chat import failures, roles
from bot.chat.wording import worded
from bot.engine import Message, Refusal
from bot.store import Database, holdings, players
from bot.store.casinos import Casinos
from bot.store.holdings import Holding, State
from bot.store.owners import BOT, Deed

log = logging.getLogger(__name__)

_SPONSOR_GONE = Message("Whoever put that role up is no longer here. Put it up again.")


class PrizeRoles:
    def __init__(
        self, client: discord.Client, db: Database, casinos: Casinos, now: Callable[[], float]
    ) -> None:
        self._client, self._db, self._casinos, self._now = client, db, casinos, now
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def award(
        self,
        guild: int,
        role: int,
        users: Collection[int],
        source: str,
        sponsor: int,
        until: int | None = None,
    ) -> None:
        """Move a source's role to these users. If Discord fails, a later sweep finishes it."""
        async with self._lock(guild):
            await self._db.write(*holdings.moving(guild, role, users, source, sponsor, until))
            await self._settle(guild)

    async def sweep(self) -> None:
        for guild in await holdings.unsettled(self._db, self._now()):
            await self.settle(guild)

    async def settle(self, guild: int) -> None:
        """Give what is owed in a server, and take back what has ended."""
        async with self._lock(guild):
            await self._settle(guild)

    async def take_from_erased(self, held: Sequence[Holding]) -> None:
        """There is one try, since nothing is stored any more to say whose these were."""
        for holding in held:
            if holding.is_from_the_bot:
                async with _trying(holding):
                    await self._remove(holding)

    def _lock(self, guild: int) -> asyncio.Lock:
        return self._locks.setdefault(guild, asyncio.Lock())

    async def _settle(self, guild: int) -> None:
        server, now = self._client.get_guild(guild), self._now()
        if server is None or server.unavailable:
            return
        # Giving goes first, so that a role that passes between two sources stays on its holder.
        held = await holdings.in_server(self._db, guild)
        for holding in held:
            if not server.get_role(holding.role):
                await self._db.write(holding.dropped())
            elif holding.is_due and not holding.has_ended(now):
                async with _trying(holding):
                    await self._give(server, holding, _is_given(holding, held))
        held = await holdings.in_server(self._db, guild)
        lasting = [holding for holding in held if not holding.has_ended(now)]
        for holding in held:
            if holding.has_ended(now):
                async with _trying(holding):
                    is_to_go = holding.is_from_the_bot and not _is_given(holding, lasting)
                    if not is_to_go or await self._remove(holding):
                        await self._db.write(holding.dropped())

    async def _give(self, server: discord.Guild, holding: Holding, is_ours: bool) -> None:
        if obstacle := await self.obstacle(server, holding.role, holding.sponsor):
            if holding.state == State.OWED:
                deed = Deed(server.id, BOT, secrets.randbits(62), int(self._now()))
                why = {"template": obstacle.template, "values": dict(obstacle.values)}
                what = Act.of(Did.WITHHOLD_ROLE, role=holding.role, **why)
                logged = deed.logged(what, holding.player)
                await self._db.write(holding.marked(State.WITHHELD), logged)
            return
        member = await _member(server, holding.user)
        if member is None:
            await self._db.write(holding.dropped())
        elif member.get_role(holding.role):
            await self._db.write(holding.marked(State.GIVEN if is_ours else State.THEIRS))
        else:
            reason = await self._for_audit_log(server.id, Message("A blackjack prize"))
            await self._db.write(holding.marked(State.GIVING))
            await member.add_roles(discord.Object(holding.role), reason=reason)
            await self._db.write(holding.marked(State.GIVEN))

    async def obstacle(self, server: discord.Guild, role: int, put_up_by: int) -> Message | None:
        """Why a role cannot be given just now, if it cannot."""
        casino, giver = await self._casinos.get(server.id), None
        if put_up_by:
            sponsor = (await players.read(self._db, [put_up_by])).get(put_up_by)
            giver = await _member(server, sponsor.user_id) if sponsor and sponsor.user_id else None
            if giver is None:
                return _SPONSOR_GONE
        try:
            return roles.check(server, casino, role, giver)
        except Refusal as refusal:
            return refusal.message

    async def _remove(self, holding: Holding) -> bool:
        """False if the bot may not, for now."""
        server = self._client.get_guild(holding.guild)
        role = server.get_role(holding.role) if server else None
        if role and not roles.can_move(role):
            return False
        reason = await self._for_audit_log(holding.guild, Message("A blackjack prize has ended"))
        with suppress(discord.NotFound):  # the member or the role has gone
            await self._client.http.remove_role(
                holding.guild, holding.user, holding.role, reason=reason
            )
        return True

    async def _for_audit_log(self, guild: int, reason: Message) -> str:
        return worded(reason, (await self._casinos.get(guild)).language)


def _is_given(holding: Holding, among: Sequence[Holding]) -> bool:
    """Whether any of these says that the bot gave this player this role."""
    return any(
        other.is_from_the_bot and (other.role, other.player) == (holding.role, holding.player)
        for other in among
    )


async def _member(server: discord.Guild, user: int) -> discord.Member | None:
    try:
        return await server.fetch_member(user)
    except discord.NotFound:
        return None


@asynccontextmanager
async def _trying(holding: Holding) -> AsyncIterator[None]:
    try:
        async with asyncio.timeout(failures.REQUEST_SECONDS):
            yield
    except failures.FAILURES as error:
        why = failures.describe(error)
        log.warning("Could not move a role: %s (server=%d)", why, holding.guild)
