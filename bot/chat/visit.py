"""Who is behind an interaction, and where."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from enum import IntEnum
from typing import NamedTuple, TypeVar

import discord

from bot.casino import Casino
from bot.casino.breaks import NO_END
from bot.casino.players import NOBODY, Player
from bot.chat.reply import Reply
from bot.chat.scope import Scope, reachable
from bot.chat.wording import speaking
from bot.engine import Refusal
from bot.tables import Draft, Session

T = TypeVar("T")


def is_open_to_play(casino: Casino, channel: object) -> bool:
    """Whether play is allowed here. A thread follows its channel, and a channel its category."""
    if not casino.channels:
        return True
    ids = {getattr(channel, name, None) for name in ("id", "parent_id")}
    ids.add(getattr(getattr(channel, "parent", channel), "category_id", None))
    return not ids.isdisjoint(casino.channels)


def roles_of(user: discord.User | discord.Member) -> set[int]:
    """A member's role ids. The public way needs the server's cache, which may be empty."""
    return set(user._roles) if isinstance(user, discord.Member) else set()


class Rank(IntEnum):
    """How much say someone has over a server's casino."""

    MEMBER = 0
    STAFF = 1
    OWNER = 2


def rank_in_server(member: discord.Member, casino: Casino) -> Rank:
    """The rank of a member who was fetched, or picked in a command."""
    if (member.resolved_permissions or member.guild_permissions).manage_guild:
        return Rank.OWNER
    return Rank.STAFF if casino.staff_role in roles_of(member) else Rank.MEMBER


class Visit(NamedTuple):
    """An interaction, with its casino and its player."""

    reply: Reply
    casino: Casino
    player: Player
    channel: int
    now: float

    @property
    def scope(self) -> Scope:
        return self.reply.scope

    @property
    def guild(self) -> int:
        return self.player.guild

    @property
    def user(self) -> int:
        return self.reply.interaction.user.id

    @property
    def parent(self) -> int:
        return self.scope.parent

    @property
    def cause(self) -> int:
        """The interaction's id, which makes a repeat of its transfers harmless."""
        return self.reply.interaction.id

    @property
    def rank(self) -> Rank:
        """Their say over this casino. Staff have none while they are barred."""
        interaction = self.reply.interaction
        if self.scope.is_dm:  # managing some server gives no say over the DMs' casino
            return Rank.MEMBER
        if interaction.permissions.manage_guild:
            return Rank.OWNER
        is_staff = self.casino.staff_role in roles_of(interaction.user)
        return Rank.STAFF if is_staff and not self.player.is_barred(self.now) else Rank.MEMBER

    @property
    def may_show_records(self) -> bool:
        """Whether wallets and records may be shown to the channel: only where they are played."""
        channel = self.reply.interaction.channel
        return not self.scope.is_guest and is_open_to_play(self.casino, channel)

    def aloud(self) -> AbstractContextManager[None]:
        """Word a public answer: in the owner's language, where the owner's settings hold."""
        is_owners = self.may_show_records and not self.scope.is_dm
        return speaking(self.casino.language if is_owners else self.scope.language, self.casino)

    async def change(self, session: Session, action: Callable[[Draft], T]) -> T:
        """Do something at a table as this player."""

        def act(draft: Draft) -> T:
            self.reply.check_alive()  # the wait for the table may have been long
            if draft.table.solo:
                draft.table.language = self.scope.language
            return action(draft)

        actor = None if self.player.id == NOBODY else self.player
        return await session.change(act, actor, self.cause, self.channel, self.parent)

    def check_not_barred(self) -> None:
        ends = self.player.barred_until
        if ends == NO_END:
            raise Refusal("You are barred from this casino. To appeal, ask the server's staff.")
        if self.now < ends:
            raise Refusal(
                "You are barred from this casino until {ends:date}. To appeal, ask the server's "
                "staff.",
                ends=ends,
            )

    def check_may_play(self) -> None:
        """Refuse someone who may start nothing new here. A dealt hand can always be finished."""
        casino, interaction = self.casino, self.reply.interaction
        if self.now < self.player.break_until:
            self.check_not_barred()
            raise Refusal(
                "You are on a break until {ends:date}.",
                ends=self.player.break_until,
            )
        if not is_open_to_play(casino, interaction.channel):
            raise _wrong_channel(reachable(interaction.client, self.guild), casino)
        if casino.roles and roles_of(interaction.user).isdisjoint(casino.roles):
            raise _missing_role(reachable(interaction.client, self.guild), casino)


def _wrong_channel(server: discord.Guild | None, casino: Casino) -> Refusal:
    channels = ", ".join(f"<#{channel}>" for channel in casino.channels)
    if server and not any(map(server.get_channel_or_thread, casino.channels)):
        return Refusal(
            "The blackjack channels are deleted or archived: {channels}. An owner can run "
            "`/casino channels`.",
            channels=channels,
        )
    return Refusal("Play in {channels}.", channels=channels)


def _missing_role(server: discord.Guild | None, casino: Casino) -> Refusal:
    if server and not any(map(server.get_role, casino.roles)):
        return Refusal("The players' role was deleted. An owner can run `/casino roles`.")
    roles = ", ".join(f"<@&{role}>" for role in casino.roles)
    return Refusal("Ask an owner for one of these roles: {roles}.", roles=roles)
