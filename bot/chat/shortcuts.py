"""What goes round discord.py's public API, which is why its version is held.

Each stays only while it saves a tenth or more; docs/performance.md has the method.
"""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

import discord
from aiohttp import ClientSession
from discord import InteractionResponseType as Response
from discord.http import Route
from discord.webhook.async_ import async_context

from bot.chat.screen import Screen

_CALLBACK = "/interactions/{webhook_id}/{webhook_token}/callback"
_ORIGINAL = "/webhooks/{webhook_id}/{webhook_token}/messages/@original"
_NO_MENTIONS = {"allowed_mentions": discord.AllowedMentions.none().to_dict()}
_PRIVATE = {"flags": discord.MessageFlags(ephemeral=True).value} | _NO_MENTIONS


def trim_events(client: discord.Client, on_chat: Callable[[int, int, int], None]) -> None:
    """Build no `Message` of chat, of edits or of what is pressed. It saves 11% of a press's CPU.

    So `interaction.message` is None, and `Reply` has what is needed of it.
    `on_chat` gets the ids of each new message's server, channel and itself.
    """
    parsers = client._connection.parsers
    parse_interaction = parsers["INTERACTION_CREATE"]

    def interaction(event: Any) -> None:
        event = dict(event)
        if message := event.pop("message", None):
            kept = {name: message.get(name) for name in ("id", "flags", "edited_timestamp")}
            kept["link"] = message["embeds"][0].get("url") if message["embeds"] else None
            event["data"] = event["data"] | {"message": kept}
        parse_interaction(event)

    def chat(event: Any) -> None:
        on_chat(int(event.get("guild_id", 0)), int(event["channel_id"]), int(event["id"]))

    parsers["INTERACTION_CREATE"] = interaction
    parsers["MESSAGE_CREATE"] = chat
    parsers["MESSAGE_UPDATE"] = lambda event: None


async def update_pressed(interaction: discord.Interaction, screen: Screen) -> None:
    """Edit the pressed message as the answer, without asking for the message back.

    It saves 14% of a press's CPU.
    """
    await _respond(interaction, Response.message_update, screen.to_update() | _NO_MENTIONS)


async def answer(
    interaction: discord.Interaction, screen: Screen, private: bool
) -> tuple[int, bool]:
    """Answer with a new message that has no file, and build nothing from Discord's copy of it.

    Returns its id, and whether Discord made it private.
    """
    data = screen.to_update() | (_PRIVATE if private else _NO_MENTIONS)
    receipt = await _respond(interaction, Response.channel_message, data, with_response=1)
    about = receipt["interaction"]
    return int(about["response_message_id"]), about.get("response_message_ephemeral", private)


async def acknowledge(interaction: discord.Interaction) -> None:
    """Defer a press or a form, without asking for a receipt."""
    await _respond(interaction, Response.deferred_message_update)


async def turn_away(interaction: discord.Interaction, text: str) -> None:
    """Answer in private, without asking for the message back.

    It saves 18% of the CPU of a press that is turned away.
    """
    await _respond(interaction, Response.channel_message, {"content": text} | _PRIVATE)


def editor(interaction: discord.Interaction) -> Callable[[Screen], Awaitable[None]]:
    """A function that edits the first answer, and keeps only the token in memory.

    It saves 27% of the bot's memory with 5,000 hands open: 128 MB against 175.
    """
    return partial(_edit, interaction._session, interaction.application_id, interaction.token)


async def _edit(session: ClientSession, application: int, token: str, screen: Screen) -> None:
    route = Route("PATCH", _ORIGINAL, webhook_id=application, webhook_token=token)
    await async_context.get().request(route, session, payload=screen.to_update() | _NO_MENTIONS)


async def _respond(
    interaction: discord.Interaction,
    kind: Response,
    data: dict[str, Any] | None = None,
    **query: int,
) -> Any:
    # Under load, all that are ready are drawn and then all are sent, on warm CPU caches.
    await asyncio.sleep(0)
    route = Route("POST", _CALLBACK, webhook_id=interaction.id, webhook_token=interaction.token)
    payload = {"type": kind.value} | ({"data": data} if data else {})
    adapter = async_context.get()
    return await adapter.request(route, interaction._session, payload=payload, params=query or None)
