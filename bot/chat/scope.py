"""Where an interaction was made, worked out once as it is admitted."""

from typing import NamedTuple, cast

import discord

from bot.chat import failures
from bot.engine import Message, Refusal

DMS = 0
"""The casino that all DMs share, and every place that the bot is only a guest in."""
NO_CHANNEL = 0
"""A guest's channel. The bot cannot reach it, so it is neither asked for nor stored."""
NOT_A_MEMBER = Message("Ask an owner to add me to this server first.")


class Scope(NamedTuple):
    casino: int
    """Whose wallets and settings apply: a server's id, or `DMS`."""
    channel: int
    parent: int
    """The channel that a thread is in, or 0."""
    is_outsider: bool
    """Whether the server has the commands but not the bot, which leaves it only tokens."""
    missing: tuple[Message, ...]
    """What the bot needs here once the interaction's token has run out, and lacks."""
    language: str
    """The reader's, as Discord names it."""
    is_in_server: bool

    @property
    def is_dm(self) -> bool:
        return self.casino == DMS

    @property
    def is_guest(self) -> bool:
        """Whether only a user's own install brings the bot here, among other people."""
        return self.channel == NO_CHANNEL

    def check_in_server(self) -> None:
        """Refuse outside a server. All DMs share one casino, which would show strangers."""
        if self.is_dm and self.is_in_server:
            raise Refusal(NOT_A_MEMBER)
        if self.is_dm:
            raise Refusal("That only works in a server. Try `/blackjack` here.")

    def check_has_bot(self) -> None:
        """Refuse unless the bot can post here once the interaction's token has run out."""
        if self.is_outsider:
            raise Refusal(NOT_A_MEMBER)
        if self.missing:
            raise Refusal(
                "I lack **{permission}** here. Ask an owner, or try another channel.",
                permission=self.missing[0],
            )


def reachable(client: discord.Client, guild: int) -> discord.Guild | None:
    """A server that the bot is in, unless an outage has cut it off."""
    server = client.get_guild(guild)
    return server if server and not server.unavailable else None


def scope_of(interaction: discord.Interaction) -> Scope:
    if "scope" not in interaction.extras:  # admission is the first to ask
        interaction.extras["scope"] = _work_out(interaction)
    return cast(Scope, interaction.extras["scope"])


def _work_out(interaction: discord.Interaction) -> Scope:
    guild, channel = interaction.guild_id, interaction.channel
    language, is_in_server = interaction.locale.value, guild is not None
    is_outsider = guild is not None and interaction.client.get_guild(guild) is None
    is_uninstalled = is_outsider and not interaction.is_guild_integration()
    if is_uninstalled or interaction.context.private_channel:
        return Scope(DMS, NO_CHANNEL, 0, False, (), language, is_in_server)
    if is_outsider:
        missing: tuple[Message, ...] = (failures.VIEW_CHANNEL,)
    else:
        missing = failures.lacking(interaction.app_permissions, channel) if guild else ()
    channel_id, parent = interaction.channel_id or 0, getattr(channel, "parent_id", None) or 0
    return Scope(guild or DMS, channel_id, parent, is_outsider, missing, language, is_in_server)
