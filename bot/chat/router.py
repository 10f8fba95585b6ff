"""Takes each interaction through admission to its handler, and any error back to the player."""

import asyncio
import logging
import secrets
from contextlib import suppress
from typing import Any, cast

import discord
from discord import app_commands

from bot.chat import failures
from bot.chat.admission import Admission
from bot.chat.reply import Dead, Reply, reply_to
from bot.chat.scope import scope_of
from bot.chat.screen import CANCEL_ROUTE, Screen
from bot.chat.taps import Handler, Taps
from bot.chat.wording import reader
from bot.db import Broken, Failure, Unavailable
from bot.engine import BadSetup, Message, Refusal
from bot.engine.message import READER

log = logging.getLogger(__name__)


class Router(app_commands.CommandTree[Any]):
    """The command tree, which also routes buttons, menus and forms."""

    def __init__(self, client: discord.Client, **options: Any) -> None:
        super().__init__(client, **options)
        self.routes: dict[str, Handler] = {CANCEL_ROUTE: _cancelled}
        self.taps = Taps()
        self.admission = Admission(client, self.client.now)
        self.outcomes = self.admission.outcomes
        self.client.add_listener(self.admission.lose_shard, "on_shard_disconnect")
        self.client.add_listener(self.admission.regain_shard, "on_shard_resumed")
        self.client.add_listener(self.admission.regain_shard, "on_shard_connect")

    async def interaction_check(self, interaction: discord.Interaction, /) -> bool:
        """Admit an interaction, and make this task write in its user's language.

        discord.py calls this first for a command or an autocomplete.
        """
        if not await self.admission.admit(interaction):
            return False
        scope, casino = scope_of(interaction), None
        with suppress(Refusal, Failure):  # the handler meets the same fault, and explains it
            casino = await self.client.casinos.get(scope.casino)
        READER.set(reader(scope.language, casino))
        return True

    async def on_press(self, interaction: discord.Interaction) -> None:
        """Route a button, menu or form by its `custom_id`, which outlives any restart."""
        if not await self.interaction_check(interaction):
            return
        await asyncio.sleep(0)  # a burst is admitted and then played, on warm CPU caches
        name, *parts = cast(dict[str, Any], interaction.data)["custom_id"].split(":")
        try:
            if name not in self.routes:
                raise Refusal("That button is no longer in use. See `/help`.")
            await self.routes[name](reply_to(interaction), *parts)
        except Exception as error:
            await self._report(interaction, error)

    async def on_error(
        self, interaction: discord.Interaction, error: app_commands.AppCommandError, /
    ) -> None:
        await self._report(interaction, _cause_of(error))

    async def _report(self, interaction: discord.Interaction, error: Exception) -> None:
        outcome, message = _explained(interaction, error)
        self.outcomes[outcome] += 1
        if message is not None and "reply" in interaction.extras:
            with suppress(*failures.FAILURES):
                await reply_to(interaction).say(message)


async def _cancelled(reply: Reply) -> None:
    await reply.update(Screen(text=Message("Cancelled. Nothing was changed.")))


def _cause_of(error: app_commands.AppCommandError) -> Exception:
    """What lies behind an error that discord.py has wrapped, or raised by itself."""
    match error:
        case app_commands.TransformerError():
            return Refusal("I cannot see that channel or member. Pick another.")
        case app_commands.CommandNotFound() | app_commands.CommandSignatureMismatch():
            return Refusal("That command has changed. Restart Discord and type it again.")
    return getattr(error, "original", error)


def _explained(interaction: discord.Interaction, error: Exception) -> tuple[str, Message | None]:
    """An error's label in the metrics, and its words for the player. A fault is also logged."""
    match error:
        case Dead():
            return "undelivered", None
        case Broken() | BadSetup():  # their words are for the host
            return _apology(interaction, error)
        case Unavailable():
            cause = error.message.values["cause"]
            log.warning("Could not reach the database: %s (%s)", cause, _where(interaction))
            return "refused", error.message
        case Refusal():
            return "refused", error.message
    is_malformed = failures.code(error) == failures.BAD_BODY
    if is_malformed or not isinstance(error, failures.FAILURES):  # so it is not Discord's fault
        return _apology(interaction, error)
    log.warning("Could not answer: %s (%s)", failures.describe(error), _where(interaction))
    dropped = Message("Discord dropped my answer. Check if it worked before you try again.")
    return "undelivered", dropped


def _apology(interaction: discord.Interaction, error: Exception) -> tuple[str, Message]:
    reference = secrets.token_hex(4)
    data = cast(dict[str, Any], interaction.data or {})
    what = data.get("name") or data.get("custom_id")
    log.error("Error %s in %s (%s)", reference, what, _where(interaction), exc_info=error)
    sorry = Message(
        "Sorry, something went wrong. Your {currency} are safe. If it happens again, give "
        "whoever runs this bot the reference `{reference}`.",
        reference=reference,
    )
    return "failed", sorry


def _where(interaction: discord.Interaction) -> str:
    scope = scope_of(interaction)
    return f"server={scope.casino} channel={scope.channel}"
