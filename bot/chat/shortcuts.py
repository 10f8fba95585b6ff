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

from bot.chat.courier import COURIER
from bot.views.screen import Screen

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
            footers = [embed["footer"]["text"] for embed in message["embeds"] if "footer" in embed]
            pressed = {"pressed": int(message["id"]), "footer": "".join(footers)}
            is_private = bool(message.get("flags", 0) & _PRIVATE["flags"])
            event["data"] = event["data"] | pressed | {"is_private": is_private}
        parse_interaction(event)

    def chat(event: Any) -> None:
        on_chat(int(event.get("guild_id", 0)), int(event["channel_id"]), int(event["id"]))

    parsers["INTERACTION_CREATE"] = interaction
    parsers["MESSAGE_CREATE"] = chat
    parsers["MESSAGE_UPDATE"] = lambda event: None


async def update_pressed(interaction: discord.Interaction, screen: Screen) -> None:
    """As `interaction.response.edit_message`, but without asking for the message back.

    It saves 14% of a press's CPU.
    """
    await _respond(interaction, Response.message_update, screen.to_update() | _NO_MENTIONS)


async def acknowledge(interaction: discord.Interaction) -> None:
    """As `interaction.response.defer` for a press or a form, but without asking for a receipt."""
    await _respond(interaction, Response.deferred_message_update)


async def turn_away(interaction: discord.Interaction, text: str) -> None:
    """As a private `interaction.response.send_message`, but without asking for the message back.

    It saves 18% of the CPU of a press that is turned away.
    """
    await _respond(interaction, Response.channel_message, {"content": text} | _PRIVATE)


def editor(interaction: discord.Interaction) -> Callable[[Screen], Awaitable[None]]:
    """As `interaction.edit_original_response`, but an open hand then keeps only the token.

    It saves 27% of the bot's memory with 5,000 hands open: 128 MB against 175.
    """
    return partial(_edit, interaction._session, interaction.application_id, interaction.token)


async def _edit(session: ClientSession, application: int, token: str, screen: Screen) -> None:
    path, payload = "/webhooks/{}/{}/messages/@original", screen.to_update() | _NO_MENTIONS
    await _request(session, "PATCH", path, application, token, payload)


async def _respond(
    interaction: discord.Interaction, kind: Response, data: dict[str, Any] | None = None
) -> None:
    # Under load, all that are ready are drawn and then all are sent, on warm CPU caches.
    await asyncio.sleep(0)
    path = "/interactions/{}/{}/callback"
    payload = {"type": kind.value} | ({"data": data} if data else {})
    await _request(interaction._session, "POST", path, interaction.id, interaction.token, payload)


async def _request(
    session: ClientSession, method: str, path: str, id: int, token: str, payload: dict[str, Any]
) -> None:
    if courier := COURIER.get():
        await courier.send(method, path.format(id, token), payload)
    else:
        template = path.format("{webhook_id}", "{webhook_token}")
        route = Route(method, template, webhook_id=id, webhook_token=token)
        await async_context.get().request(route, session=session, payload=payload)
