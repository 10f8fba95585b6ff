"""Sparing discord.py from building objects that the bot never reads.

It makes a `Message` of all chat, of each message that is pressed, and of Discord's echo of each
answer. There is no public way to skip that, which is why its version is held.
"""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any, cast

import discord
from aiohttp import ClientSession
from discord import InteractionResponseType as Response
from discord.http import Route, handle_message_parameters
from discord.webhook.async_ import async_context

from bot.views.screen import Screen

_NO_MENTIONS = {"allowed_mentions": discord.AllowedMentions.none().to_dict()}
_PRIVATE = {"flags": discord.MessageFlags(ephemeral=True).value} | _NO_MENTIONS


def trim_events(client: discord.Client, on_chat: Callable[[int, int, int], None]) -> None:
    """`on_chat` gets the ids of each new message's server, channel and itself."""
    parsers = client._connection.parsers
    parse_interaction = parsers["INTERACTION_CREATE"]

    def interaction(event: Any) -> None:
        event = dict(event)
        if message := event.pop("message", None):
            footers = [embed["footer"]["text"] for embed in message["embeds"] if "footer" in embed]
            pressed = {"pressed": int(message["id"]), "footer": "".join(footers)}
            event["data"] = event["data"] | pressed
        parse_interaction(event)

    def chat(event: Any) -> None:
        on_chat(int(event.get("guild_id", 0)), int(event["channel_id"]), int(event["id"]))

    parsers["INTERACTION_CREATE"] = interaction
    parsers["MESSAGE_CREATE"] = chat
    parsers["MESSAGE_UPDATE"] = lambda event: None


def pressed_message(interaction: discord.Interaction) -> int:
    """In place of `interaction.message`, which `trim_events` leaves out."""
    return cast(dict[str, int], interaction.data)["pressed"]


def pressed_footer(interaction: discord.Interaction) -> str:
    return cast(dict[str, str], interaction.data)["footer"]


async def update_pressed(interaction: discord.Interaction, screen: Screen) -> None:
    """As `interaction.response.edit_message`, but without asking for the message back."""
    await _respond(interaction, Response.message_update, screen.to_update() | _NO_MENTIONS)


async def defer_press(interaction: discord.Interaction) -> None:
    await _respond(interaction, Response.deferred_message_update, {})


async def turn_away(interaction: discord.Interaction, text: str) -> None:
    """A private line. Under overload most answers are these, so their cost is the limit."""
    await _respond(interaction, Response.channel_message, {"content": text} | _PRIVATE)


def editor(interaction: discord.Interaction) -> Callable[..., Awaitable[None]]:
    """As `interaction.edit_original_response`, but an open hand then keeps only the token."""
    return partial(_edit, interaction._session, interaction.application_id, interaction.token)


async def _edit(session: ClientSession, application: int, token: str, **parts: Any) -> None:
    with handle_message_parameters(**parts) as message:
        assert message.payload  # a table has no files
        await async_context.get().edit_original_interaction_response(
            application, token, session=session, payload=message.payload | _NO_MENTIONS
        )


async def _respond(interaction: discord.Interaction, kind: Response, data: dict[str, Any]) -> None:
    path = "/interactions/{webhook_id}/{webhook_token}/callback"
    await async_context.get().request(
        Route("POST", path, webhook_id=interaction.id, webhook_token=interaction.token),
        session=interaction._session,
        payload={"type": kind.value, "data": data} if data else {"type": kind.value},
    )
