"""Where an interaction was made, worked out once as it is admitted."""

from typing import NamedTuple, cast

import discord

from bot.chat import failures
from bot.engine import Message, Refusal

DMS = 0
"""The casino that all DMs share, and every place that the bot is only a guest in."""
NO_CHANNEL = 0
"""A guest's channel. The bot cannot reach it, so it is neither asked for nor stored."""
NOT_A_MEMBER = Message("That needs me to be a member of this server. Ask an admin to add me.")


class Scope(NamedTuple):
    casino: int
    """Whose wallets and settings apply: a server's id, or `DMS`."""
    channel: int
    parent: int
    """The channel that a thread is in, or 0."""
    is_outsider: bool
    """Whether the server has the commands but not the bot, which leaves it only tokens."""
    missing: tuple[str, ...]
    """What the bot needs here once the interaction's token has run out, and lacks."""
    language: str
    """The reader's, as Discord names it."""
    is_in_server: bool

    @classmethod
    def of(cls, interaction: discord.Interaction) -> "Scope":
        guild, channel = interaction.guild_id, interaction.channel
        language, is_in_server = interaction.locale.value, guild is not None
        is_outsider = guild is not None and interaction.client.get_guild(guild) is None
        is_uninstalled = is_outsider and not interaction.is_guild_integration()
        if is_uninstalled or interaction.context.private_channel:
            return cls(DMS, NO_CHANNEL, 0, False, (), language, is_in_server)
        if is_outsider:
            missing: tuple[str, ...] = (failures.VIEW_CHANNEL,)
        else:
            missing = failures.lacking(interaction.app_permissions, channel) if guild else ()
        return cls(
            casino=guild or DMS,
            channel=interaction.channel_id or 0,
            parent=parent_of(channel),
            is_outsider=is_outsider,
            missing=missing,
            language=language,
            is_in_server=is_in_server,
        )

    @property
    def is_dm(self) -> bool:
        return self.casino == DMS

    @property
    def is_guest(self) -> bool:
        """Whether only a user's own install brings the bot here, among other people."""
        return self.channel == NO_CHANNEL

    def check_in_server(self) -> None:
        """All DMs share one casino, so a server's command would show strangers to each other."""
        if self.is_dm and self.is_in_server:
            raise Refusal(NOT_A_MEMBER)
        if self.is_dm:
            raise Refusal(
                "That only works in a server. Here you can play `/blackjack` on your own."
            )

    def check_has_bot(self) -> None:
        """For what has to post long after the interaction's token has run out."""
        if self.is_outsider:
            raise Refusal(NOT_A_MEMBER)
        if self.missing:
            raise Refusal(
                "I lack **{permission}** here, which that needs. Tell an admin, or try another "
                "channel.",
                permission=self.missing[0],
            )


def parent_of(channel: object) -> int:
    """The channel that a thread is in, or 0."""
    return getattr(channel, "parent_id", None) or 0


def scope_of(interaction: discord.Interaction) -> Scope:
    if "scope" not in interaction.extras:  # admission is the first to ask
        interaction.extras["scope"] = Scope.of(interaction)
    return cast(Scope, interaction.extras["scope"])
