"""Every interaction comes by the router: it is let in or turned away, and its errors are worded."""

import asyncio
import logging
import secrets
import time
from collections import Counter, OrderedDict
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any, cast

import discord
from discord import app_commands

from bot.chat import failures
from bot.chat.backlog import Backlog
from bot.chat.reply import Dead, Reply
from bot.chat.scope import Scope
from bot.chat.shortcuts import turn_away
from bot.engine import Refusal
from bot.runtime.background import Background

log = logging.getLogger(__name__)

CAPACITY = 600
"""Interactions in hand at once. More could not all be answered in time."""
CAPACITY_BEHIND = 30
BEHIND_SECONDS = 0.5
"""Once interactions queue for this long to reach the router, it takes far fewer at once."""
HOPELESS_SECONDS = 1.5
"""Past this, even a "busy" would be late, and would only make the next one later."""
EACH_USER = 4
"""One user's interactions in hand at once. Past twice this they get no answer at all."""
DOUBTFUL_SECONDS = 2
"""An interaction this old may be dead, so nothing is done until Discord has taken a deferral."""
REMEMBERED = 5000
"""Ids kept to spot a duplicate. An older one is doubtful, and Discord refuses its deferral."""

Handler = Callable[..., Awaitable[None]]
"""Takes a `Reply`, and the parts of the `custom_id` after the first."""


def reply_to(interaction: discord.Interaction) -> Reply:
    return cast(Reply, interaction.extras["reply"])


class Router(app_commands.CommandTree[Any]):
    def __init__(self, client: discord.Client, **options: Any) -> None:
        super().__init__(client, **options)
        self.routes: dict[str, Handler] = {}
        self.background = Background()
        self.outcomes: Counter[str] = Counter()
        self.on_served: Callable[[float], None] | None = None
        self.is_closing = False
        self._serving: set[asyncio.Task[Any]] = set()
        self._by_user: Counter[int] = Counter()
        self._backlog = Backlog()
        self._seen: OrderedDict[int, None] = OrderedDict()
        self._cut_off: set[int] = set()
        """The shards that have yet to finish replaying what they missed."""
        self.client.add_listener(self._lose_shard, "on_shard_disconnect")
        self.client.add_listener(self._regain_shard, "on_shard_resumed")
        self.client.add_listener(self._regain_shard, "on_shard_connect")

    @property
    def in_hand(self) -> int:
        return len(self._serving)

    async def interaction_check(self, interaction: discord.Interaction, /) -> bool:
        """discord.py calls this first for a command or an autocomplete."""
        return await self._admit(interaction)

    async def on_press(self, interaction: discord.Interaction) -> None:
        """Route a button, menu or form by its `custom_id`, which outlives any restart."""
        custom_id = cast(dict[str, Any], interaction.data or {}).get("custom_id")
        if custom_id is None or not await self._admit(interaction):
            return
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
        if isinstance(error, app_commands.TransformerError):
            cause: Exception = Refusal("I cannot see that channel or member. Pick another.")
        elif isinstance(
            error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch
        ):
            cause = Refusal("That command has changed. Restart Discord and type it again.")
        else:
            cause = getattr(error, "original", error)
        await self._explain(interaction, cause)

    async def close(self, seconds: float) -> None:
        """Take no more, and give those in hand time to finish."""
        self.is_closing = True
        if self._serving:
            await asyncio.wait(self._serving, timeout=seconds)
        await self.background.stop()

    async def _admit(self, interaction: discord.Interaction) -> bool:
        user, task = interaction.user.id, asyncio.current_task()
        assert task
        now = self.client.now() - discord.utils.DISCORD_EPOCH / 1000
        waited = self._backlog.wait(interaction.id, now)
        is_hopeless = waited > HOPELESS_SECONDS and len(self._serving) >= CAPACITY_BEHIND
        if (
            self._is_duplicate(interaction.id)
            or is_hopeless
            or self._by_user[user] >= 2 * EACH_USER
        ):
            self.outcomes["dropped"] += 1
            return False
        interaction.extras["scope"] = Scope.of(interaction)
        refusal = self._turning_away(user, waited)
        self._by_user[user] += 1
        began, reply = time.perf_counter(), None
        is_typing = interaction.type is discord.InteractionType.autocomplete
        if not refusal and not is_typing:
            is_command = interaction.type is discord.InteractionType.application_command
            command = interaction.command if is_command else None
            public = bool(command and command.extras.get("public"))
            reply = interaction.extras["reply"] = Reply(
                interaction, self.background, public, waited
            )

        def done(_: object) -> None:
            self._serving.discard(task)
            self._by_user[user] -= 1
            if not self._by_user[user]:
                del self._by_user[user]
            if reply:
                reply.finish()
                interaction.extras.clear()  # or the two would keep each other in memory
                if self.on_served:
                    self.on_served(time.perf_counter() - began)

        task.add_done_callback(done)
        self.outcomes["busy" if refusal else "admitted"] += 1
        if not refusal:
            self._serving.add(task)
        elif not is_typing:
            with suppress(*failures.FAILURES):
                await turn_away(interaction, refusal)
        if reply and (waited > DOUBTFUL_SECONDS or self._is_replayed(interaction)):
            return await self._is_alive(reply, now)
        return not refusal

    async def _lose_shard(self, shard: int) -> None:
        self._cut_off.add(shard)

    async def _regain_shard(self, shard: int) -> None:
        self._cut_off.discard(shard)

    def _is_replayed(self, interaction: discord.Interaction) -> bool:
        shard = ((interaction.guild_id or 0) >> 22) % (self.client.shard_count or 1)
        return shard in self._cut_off

    def _is_duplicate(self, interaction: int) -> bool:
        if interaction in self._seen:
            return True
        self._seen[interaction] = None
        if len(self._seen) > REMEMBERED:
            self._seen.popitem(last=False)
        return False

    async def _is_alive(self, reply: Reply, arrived: float) -> bool:
        """After a resume, the gateway replays what Discord has long since shown as failed."""
        if not await reply.claim():
            self.outcomes["undelivered"] += 1
            return False
        if self.in_hand < CAPACITY_BEHIND:  # there is no queue, so it may be our clock
            waited = self._backlog.wait(reply.interaction.id, arrived)
            self._backlog.forgive(max(0, waited - BEHIND_SECONDS))
        return True

    def _turning_away(self, user: int, waited: float) -> str | None:
        if self.is_closing:
            return "The casino is restarting. Your hand is safe: try again in a moment."
        if self._by_user[user] >= EACH_USER:
            return "I am busy with your earlier presses. Give me a moment."
        if len(self._serving) >= (CAPACITY_BEHIND if waited > BEHIND_SECONDS else CAPACITY):
            return "The casino is very busy, so nothing was done. Try again in a moment."
        return None

    async def _explain(self, interaction: discord.Interaction, error: Exception) -> None:
        where = f"server={interaction.guild_id or 0} channel={interaction.channel_id}"
        if isinstance(error, Dead):
            self.outcomes["undelivered"] += 1
            return
        if isinstance(error, Refusal):
            self.outcomes["refused"] += 1
            text = str(error)
        elif isinstance(error, failures.FAILURES) and _is_discords_fault(error):
            self.outcomes["undelivered"] += 1
            log.warning("Could not answer: %s (%s)", failures.describe(error), where)
            text = (
                "Discord dropped my answer. What you asked for may have been done, so check first."
            )
        else:
            self.outcomes["failed"] += 1
            reference, data = secrets.token_hex(4), cast(dict[str, Any], interaction.data or {})
            what = data.get("name") or data.get("custom_id")
            log.error("Error %s in %s (%s)", reference, what, where, exc_info=error)
            text = (
                "Sorry, something went wrong. Your chips are safe. If it happens again, give "
                f"whoever runs this bot the reference `{reference}`."
            )
        if "reply" in interaction.extras:
            with suppress(*failures.FAILURES):
                await reply_to(interaction).say(text)


def _is_discords_fault(error: BaseException) -> bool:
    """A bad request is ours."""
    return failures.code(error) != failures.BAD_BODY
