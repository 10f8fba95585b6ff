"""Reaching a channel as the bot itself, with no interaction to answer."""

from collections.abc import Callable

import discord

from bot.casino import Casino
from bot.chat import failures
from bot.chat.roles import guards as roles
from bot.chat.scope import reachable
from bot.engine import Message
from bot.runtime.background import Background
from bot.tables import Place

PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    attach_files=True,
)


class Channels:
    """Reaches channels and messages by id, and knows what the bot may do there."""

    def __init__(self, client: discord.Client, now: Callable[[], float]) -> None:
        self._client, self.now = client, now
        self.background = Background()
        """The edits, posts and pings that are under way."""

    def invite(self) -> str:
        return discord.utils.oauth_url(self._client.application_id or 0, permissions=PERMISSIONS)

    def get(self, channel: int) -> discord.PartialMessageable:
        return self._client.get_partial_messageable(channel)

    def missing_in(self, channel: int) -> tuple[Message, ...]:
        """The permissions that the bot lacks in a channel, going by the gateway's events."""
        known = self._client.get_channel(channel)
        if isinstance(known, discord.abc.GuildChannel | discord.Thread):
            return failures.lacking(known.permissions_for(known.guild.me), known)
        return ()

    def can_give_role(self, guild: int, casino: Casino, role: int) -> bool:
        """Whether the bot could give a role just now, going by the gateway's events."""
        server = reachable(self._client, guild)
        return bool(server and roles.can_give(server, casino, role))

    def at(self, place: Place) -> discord.PartialMessage:
        assert place.message
        return self.get(place.channel).get_partial_message(place.message)
