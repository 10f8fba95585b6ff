"""The kinds of channel that an owner can pick."""

import discord
from discord import ChannelType as Kind
from discord import app_commands

from bot.chat.scope import Scope

Channel = app_commands.AppCommandChannel | app_commands.AppCommandThread
_WITH_CHAT = [
    Kind.text,
    Kind.news,
    Kind.voice,
    Kind.stage_voice,
    Kind.public_thread,
    Kind.private_thread,
    Kind.news_thread,
]


class _ChannelOption(app_commands.Transformer):
    """Takes Discord's word for the channel, so that it need not be one that the bot can see."""

    def __init__(self, kinds: list[Kind]) -> None:
        self._kinds = kinds

    @property
    def type(self) -> discord.AppCommandOptionType:
        return discord.AppCommandOptionType.channel

    @property
    def channel_types(self) -> list[Kind]:
        return self._kinds

    async def transform(self, interaction: discord.Interaction, value: Channel, /) -> Channel:
        return value


TableChannel = app_commands.Transform[Channel, _ChannelOption(_WITH_CHAT)]
AnyChannel = app_commands.Transform[
    Channel, _ChannelOption([*_WITH_CHAT, Kind.forum, Kind.category])
]


def place_of(picked: Channel | None, here: Scope) -> tuple[int, int]:
    """The channel that was picked, or else this one; and its parent, if it is a thread."""
    if picked is None:
        return here.channel, here.parent
    return picked.id, picked.parent_id if isinstance(picked, app_commands.AppCommandThread) else 0
