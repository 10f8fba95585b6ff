"""The channels that an owner picks, in a command or from a menu."""

from typing import Any, NamedTuple, Self, cast

import discord
from discord import ChannelType, app_commands

from bot.casino import Casino
from bot.chat.visit import is_open_to_play
from bot.engine import Refusal

_THREADS = (ChannelType.public_thread, ChannelType.private_thread, ChannelType.news_thread)
_VOICE = (ChannelType.voice, ChannelType.stage_voice)
WITH_CHAT = (ChannelType.text, ChannelType.news, *_VOICE, *_THREADS)
OPEN_TO_PLAY = (*WITH_CHAT, ChannelType.forum, ChannelType.category)

Channel = app_commands.AppCommandChannel | app_commands.AppCommandThread


class _ChannelOption(app_commands.Transformer):
    """Takes Discord's word for the channel, so that it need not be one that the bot can see."""

    def __init__(self, kinds: list[ChannelType]) -> None:
        self._kinds = kinds

    @property
    def type(self) -> discord.AppCommandOptionType:
        return discord.AppCommandOptionType.channel

    @property
    def channel_types(self) -> list[ChannelType]:
        return self._kinds

    async def transform(self, interaction: discord.Interaction, value: Channel, /) -> Channel:
        return value


TableChannel = app_commands.Transform[Channel, _ChannelOption(list(WITH_CHAT))]
AnyChannel = app_commands.Transform[Channel, _ChannelOption(list(OPEN_TO_PLAY))]


class ChannelRef(NamedTuple):
    """The channel that a page is about, under discord.py's names. It is 0 for the server."""

    id: int = 0
    parent_id: int = 0
    category_id: int = 0

    @classmethod
    def unpack(cls, text: str) -> Self:
        return cls(*(int(part, 16) for part in text.split(",")))

    def pack(self) -> str:
        return ",".join(f"{id:x}" for id in self)


SERVER = ChannelRef()


def picked_from_menu(interaction: discord.Interaction) -> ChannelRef:
    [picked] = cast(dict[str, Any], interaction.data)["resolved"]["channels"].values()
    id, above = int(picked["id"]), int(picked.get("parent_id") or 0)
    if ChannelType(picked["type"]) not in _THREADS:
        return ChannelRef(id, category_id=above)
    parent = interaction.guild and interaction.guild.get_channel(above)
    return ChannelRef(id, above, getattr(parent, "category_id", None) or 0)


def check_open(casino: Casino, channel: object, id: int) -> None:
    if not is_open_to_play(casino, channel):
        raise Refusal(
            "<#{channel}> is closed to play. Allow it with `/casino channels`.", channel=id
        )
