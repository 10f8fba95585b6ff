"""Sparing discord.py the parts of Discord's events that the bot never reads.

Building `Message` objects is a large share of what an interaction costs, and most would be for
other people's chat. discord.py has no public way to skip that, which is why its version is held.
"""

from collections.abc import Callable
from typing import Any

import discord

_BARE = {"components": (), "embeds": ()}


def trim_events(client: discord.Client, on_chat: Callable[[int, int, int], None]) -> None:
    """`on_chat` gets the ids of each new message's server, channel and itself."""
    parsers = client._connection.parsers
    parse_interaction = parsers["INTERACTION_CREATE"]

    def interaction(event: Any) -> None:
        if message := event.get("message"):
            event = event | {"message": message | _BARE}
        parse_interaction(event)

    def chat(event: Any) -> None:
        on_chat(int(event.get("guild_id", 0)), int(event["channel_id"]), int(event["id"]))

    parsers["INTERACTION_CREATE"] = interaction
    parsers["MESSAGE_CREATE"] = chat
    parsers["MESSAGE_UPDATE"] = lambda event: None
