"""Giving roles and taking them back. What is owed is stored first, and Discord then follows it."""

import secrets
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass

import discord

from bot.casino import players
from bot.casino.casinos import Casinos
from bot.casino.log import BOT, Action, ActionCode, Actor
from bot.casino.outbox import Intent
from bot.chat import failures
from bot.chat.members import find_member
from bot.chat.roles import awards
from bot.chat.roles import guards as roles
from bot.chat.roles.awards import Award, State
from bot.chat.scope import reachable
from bot.chat.sending import NotYet, Outbox
from bot.db import Database
from bot.engine import Message, Refusal

_SPONSOR_GONE = Message("Whoever offered that role has left. Offer it again.")
_NEEDS_2FA = Message("To give roles here, my host needs two-factor authentication on Discord.")


@dataclass
class PrizeRoles:
    """Carries out the intents that give a member a role, or take it away."""

    _client: discord.Client
    _db: Database
    _casinos: Casinos
    _outbox: Outbox
    _now: Callable[[], float]

    def __post_init__(self) -> None:
        self._outbox.handlers |= {awards.SETTLE: self._settle, awards.TAKE: self._take}
        self._outbox.never_given_up |= {awards.SETTLE, awards.TAKE}

    async def award(
        self, guild: int, role: int, users: Collection[int], source: str, sponsor: int
    ) -> None:
        """Move a source's role to these users."""
        await self._db.write(*awards.moving(guild, role, users, source, sponsor, None))
        self._outbox.wake()

    async def sweep(self, now: float) -> None:
        """Queue the removal of the roles whose time has run out."""
        if await awards.queue_ended(self._db, now):
            self._outbox.wake()

    async def obstacle(self, server: discord.Guild, role: int, put_up_by: int) -> Message | None:
        """Why a role cannot be given just now, if it cannot."""
        casino, giver = await self._casinos.get(server.id), None
        if put_up_by:
            sponsor = (await players.read(self._db, [put_up_by])).get(put_up_by)
            if sponsor and sponsor.user_id:
                giver = await find_member(server, sponsor.user_id)
            if giver is None:
                return _SPONSOR_GONE
        try:
            return roles.check(server, casino, role, giver)
        except Refusal as refusal:
            return refusal.message

    async def _settle(self, intent: Intent) -> None:
        """Make one member's role agree with their awards of it."""
        server, role, now = self._server(intent), int(intent.detail), self._now()
        held = await awards.of_role(self._db, server.id, role, intent.key)
        if not server.get_role(role):
            for award in held:
                await self._db.write(award.dropped())
            return
        # Giving goes first, so that a role that passes between two sources stays on its holder.
        is_ours, is_withheld = _is_ours(held), False
        for award in held:
            if award.is_due and not award.has_ended(now):
                is_withheld |= not await self._give(server, award, is_ours)
                is_ours = _is_ours(await awards.of_role(self._db, server.id, role, intent.key))
        held = await awards.of_role(self._db, server.id, role, intent.key)
        ended = [award for award in held if award.has_ended(now)]
        if _is_ours(ended) and not _is_ours([each for each in held if each not in ended]):
            await self._take(intent)
        if ended:
            await self._db.write(*(award.expired() for award in ended))
        if is_withheld:
            raise NotYet(f"role {role} cannot be given")

    async def _give(self, server: discord.Guild, award: Award, is_ours: bool) -> bool:
        """Give a role that is owed. False if it is withheld."""
        if obstacle := await self.obstacle(server, award.role, award.sponsor):
            await self._withhold(award, obstacle)
            return False
        member = await find_member(server, award.user)
        if member is None:
            await self._db.write(award.without_member())
        elif member.get_role(award.role):
            await self._db.write(award.marked(State.GIVEN if is_ours else State.THEIRS))
        elif await self._db.write(award.marked(State.GIVING)):  # or else they have been erased
            try:
                reason = str(Message("A blackjack prize"))
                await member.add_roles(discord.Object(award.role), reason=reason)
            except discord.Forbidden as error:
                if error.code != failures.NEEDS_2FA:
                    raise
                await self._db.write(award.marked(State(award.state)))
                await self._withhold(award, _NEEDS_2FA)
                return False
            await self._db.write(award.marked(State.GIVEN))
        return True

    async def _withhold(self, award: Award, obstacle: Message) -> None:
        """Mark a role as withheld, and say why in the log, once."""
        if award.state == State.OWED:
            actor = Actor(award.guild, BOT, secrets.randbits(62), int(self._now()))
            why = {"template": obstacle.template, "values": dict(obstacle.values)}
            what = Action.of(ActionCode.WITHHOLD_ROLE, role=award.role, **why)
            await self._db.write(award.marked(State.WITHHELD), *actor.signed(what, award.player))

    async def _take(self, intent: Intent) -> None:
        role = self._server(intent).get_role(int(intent.detail))
        if role is None:
            return
        if not roles.can_move(role):
            raise NotYet(f"role {role.id} cannot be taken")
        reason = str(Message("A blackjack prize has ended"))
        try:
            await self._client.http.remove_role(intent.guild, intent.key, role.id, reason=reason)
        except discord.NotFound as error:
            if error.code not in (*failures.NO_SUCH_MEMBER, failures.UNKNOWN_ROLE):
                raise

    def _server(self, intent: Intent) -> discord.Guild:
        if server := reachable(self._client, intent.guild):
            return server
        raise NotYet("the server is out of reach")


def _is_ours(held: Sequence[Award]) -> bool:
    return any(award.is_from_the_bot for award in held)
