"""The kinds of channel that an owner can pick."""

from typing import Any, cast

import discord
from discord import ChannelType as Kind
from discord import app_commands

from bot.casino import Casino
from bot.chat.scope import Scope
from bot.chat.visit import is_open_to_play
from bot.engine import Refusal
from bot.views.panel.ids import Spot
from bot.views.panel.kinds import OPEN_TO_PLAY, WITH_CHAT

Channel = app_commands.AppCommandChannel | app_commands.AppCommandThread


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


TableChannel = app_commands.Transform[Channel, _ChannelOption(list(WITH_CHAT))]
AnyChannel = app_commands.Transform[Channel, _ChannelOption(list(OPEN_TO_PLAY))]


def place_of(picked: Channel | None, here: Scope) -> tuple[int, int]:
    """The channel that was picked, or else this one; and its parent, if it is a thread."""
    if picked is None:
        return here.channel, here.parent
    return picked.id, picked.parent_id if isinstance(picked, app_commands.AppCommandThread) else 0


def spot_picked(interaction: discord.Interaction) -> Spot:
    """The channel that was picked from a menu."""
    [picked] = cast(dict[str, Any], interaction.data)["resolved"]["channels"].values()
    id, above = int(picked["id"]), int(picked.get("parent_id") or 0)
    if Kind(picked["type"]) not in (Kind.public_thread, Kind.private_thread, Kind.news_thread):
        return Spot(id, category_id=above)
    parent = interaction.guild and interaction.guild.get_channel(above)
    return Spot(id, above, getattr(parent, "category_id", None) or 0)


def check_open(casino: Casino, channel: object, id: int) -> None:
    if not is_open_to_play(casino, channel):
        raise Refusal(
            "<#{channel}> is closed to play. Allow it with `/casino channels` first.", channel=id
        )
