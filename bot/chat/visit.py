"""Who is behind an interaction, and where."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import NamedTuple, TypeVar

import discord

from bot.casino import Casino
from bot.chat.reply import Reply
from bot.chat.scope import Scope
from bot.chat.wording import speaking
from bot.engine import Refusal
from bot.store.players import NOBODY, Player
from bot.tables import Draft, Session

T = TypeVar("T")


def is_open_to_play(casino: Casino, channel: object) -> bool:
    """A thread follows its channel, and a channel its category."""
    if not casino.channels:
        return True
    ids = {getattr(channel, name, None) for name in ("id", "parent_id")}
    ids.add(getattr(getattr(channel, "parent", channel), "category_id", None))
    return not ids.isdisjoint(casino.channels)


def roles_of(user: discord.User | discord.Member) -> set[int]:
    """The public accessors go through the server's cache, which is empty with no bot member."""
    return set(user._roles) if isinstance(user, discord.Member) else set()


class Visit(NamedTuple):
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

    def aloud(self) -> AbstractContextManager[None]:
        """For a public answer. A DM has no owner to choose its language, so it is the player's."""
        language = self.scope.language if self.scope.is_dm else self.casino.language
        return speaking(language, self.casino)

    async def change(self, session: Session, action: Callable[[Draft], T]) -> T:
        """Do something at a table as this player."""

        def act(draft: Draft) -> T:
            self.reply.check_alive()  # the wait for the table may have been long
            if draft.table.solo:
                draft.table.language = self.scope.language
            return action(draft)

        actor = None if self.player.id == NOBODY else self.player
        return await session.change(act, actor, self.cause, self.channel, self.parent)

    def check_may_play(self) -> None:
        """For whatever starts something new. A hand that is dealt can always be finished."""
        casino, interaction = self.casino, self.reply.interaction
        if self.now < self.player.break_until:
            raise Refusal(
                "You are on a break until {ends:date}. Your {currency} will be waiting.",
                ends=self.player.break_until,
            )
        if not is_open_to_play(casino, interaction.channel):
            channels = ", ".join(f"<#{channel}>" for channel in casino.channels)
            raise Refusal("This server plays blackjack in {channels}.", channels=channels)
        if casino.roles and roles_of(interaction.user).isdisjoint(casino.roles):
            roles = ", ".join(f"<@&{role}>" for role in casino.roles)
            raise Refusal(
                "Playing here takes one of these roles: {roles}. Ask an admin.", roles=roles
            )
