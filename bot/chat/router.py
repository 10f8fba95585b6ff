"""Takes each interaction through admission to its handler, and any error back to the player."""

import asyncio
from collections import Counter
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any, cast

import discord
from discord import app_commands

from bot.chat import errors, failures
from bot.chat.admission import Admission
from bot.chat.reply import reply_to
from bot.chat.scope import scope_of
from bot.chat.wording import reader
from bot.engine import Refusal
from bot.engine.message import READER

__all__ = ["Handler", "Router", "reply_to"]

Handler = Callable[..., Awaitable[None]]
"""Takes a `Reply`, and the parts of the `custom_id` after the first."""


class Router(app_commands.CommandTree[Any]):
    def __init__(self, client: discord.Client, **options: Any) -> None:
        super().__init__(client, **options)
        self.routes: dict[str, Handler] = {}
        self.outcomes: Counter[str] = Counter()
        self.admission = Admission(client, self.client.now, self.outcomes)
        self.client.add_listener(self.admission.lose_shard, "on_shard_disconnect")
        self.client.add_listener(self.admission.regain_shard, "on_shard_resumed")
        self.client.add_listener(self.admission.regain_shard, "on_shard_connect")

    async def interaction_check(self, interaction: discord.Interaction, /) -> bool:
        """discord.py calls this first for a command or an autocomplete."""
        return await self._let_in(interaction)

    async def _let_in(self, interaction: discord.Interaction) -> bool:
        """From here on, this task writes in its user's language."""
        if not await self.admission.admit(interaction):
            return False
        scope, casino = scope_of(interaction), None
        with suppress(Refusal):  # the handler meets the same fault, and explains it
            casino = await self.client.casinos.get(scope.casino)
        READER.set(reader(scope.language, casino))
        return True

    async def on_press(self, interaction: discord.Interaction) -> None:
        """Route a button, menu or form by its `custom_id`, which outlives any restart."""
        custom_id = cast(dict[str, Any], interaction.data or {}).get("custom_id")
        if custom_id is None or not await self._let_in(interaction):
            return
        await asyncio.sleep(0)  # a burst is admitted and then played, on warm CPU caches
        name, *parts = custom_id.split(":")
        try:
            if name not in self.routes:
                raise Refusal("That button is no longer in use. `/help` lists the commands.")
            await self.routes[name](reply_to(interaction), *parts)
        except Exception as error:
            await self._explain(interaction, error)

    async def on_error(
        self, interaction: discord.Interaction, error: app_commands.AppCommandError, /
    ) -> None:
        await self._explain(interaction, errors.cause_of(error))

    async def _explain(self, interaction: discord.Interaction, error: Exception) -> None:
        outcome, message = errors.explain(interaction, error)
        self.outcomes[outcome] += 1
        if message is not None and "reply" in interaction.extras:
            with suppress(*failures.FAILURES):
                await reply_to(interaction).say(message)
