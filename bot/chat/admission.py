"""Which interactions are served, which wait, which are told to try again, and which are dropped."""

import asyncio
import time
from collections import Counter, OrderedDict
from collections.abc import Callable
from contextlib import suppress
from functools import partial

import discord

from bot.chat import failures
from bot.chat.line import Backlog, Line, Task
from bot.chat.reply import Reply
from bot.chat.scope import Scope, scope_of
from bot.chat.shortcuts import turn_away
from bot.chat.wording import reader
from bot.engine import Message
from bot.runtime.background import Background

CAPACITY = 300
"""Interactions played at once. The rest wait in line, and are deferred if that takes long."""
CAPACITY_BEHIND = 30
BEHIND_SECONDS = 0.5
"""Once interactions queue for this long to reach the bot, it plays far fewer at once."""
LONGEST_LINE = 4000
LINE_SECONDS = 6
"""Once the line is this long or this slow, newcomers are told to try again."""
HOPELESS_SECONDS = 2.7
"""Past this, even a deferral would be late, and would only make the next one later."""
EACH_USER = 8
"""One user's interactions in hand at once. Past twice this they get no answer at all."""
DOUBTFUL_SECONDS = 2
"""An interaction this old may be dead, so nothing is done until Discord has taken a deferral."""
REMEMBERED = 5000
"""Ids kept to spot a duplicate. An older one is doubtful, and Discord refuses its deferral."""

_RESTARTING = Message("I am restarting. Your hand is safe. Try again soon.")


class Admission:
    """Decides whether and when each interaction is served, and gives it its `Reply`."""

    def __init__(self, client: discord.Client, now: Callable[[], float]) -> None:
        self.outcomes: Counter[str] = Counter()
        self.on_served: Callable[[float], None] | None = None
        """Is told how many seconds each answer took."""
        self._client, self._now = client, now
        self._background = Background()
        self._is_closing = False
        self._serving: set[Task] = set()
        self._by_user: Counter[int] = Counter()
        self._backlog = Backlog()
        self._line = Line(CAPACITY)
        self._seen: OrderedDict[int, None] = OrderedDict()
        self._cut_off: set[int] = set()
        """The shards that have yet to finish replaying what they missed."""

    @property
    def in_hand(self) -> int:
        return len(self._serving)

    async def admit(self, interaction: discord.Interaction) -> bool:
        """Whether to serve an interaction. It is then in hand until the current task ends."""
        now = self._now() - discord.utils.DISCORD_EPOCH / 1000
        waited = self._backlog.wait(interaction.id, now)
        if self._is_dropped(interaction, waited):
            self.outcomes["dropped"] += 1
            return False
        scope = scope_of(interaction)
        is_behind = waited > BEHIND_SECONDS
        self._line.at_once = CAPACITY_BEHIND if is_behind else CAPACITY
        is_typing = interaction.type is discord.InteractionType.autocomplete
        refusal = self._turning_away(interaction.user.id, can_wait=not is_typing)
        task = asyncio.current_task()
        assert task
        self._by_user[interaction.user.id] += 1  # until the task ends
        task.add_done_callback(partial(self._release, interaction, time.perf_counter()))
        if refusal:
            self.outcomes["busy"] += 1
            if not is_typing:
                with suppress(*failures.FAILURES):
                    await turn_away(interaction, refusal.to(reader(scope.language)))
            return False
        self.outcomes["admitted"] += 1
        self._serving.add(task)
        if is_typing:
            return await self._line.wait(task)
        reply = Reply(interaction, self._background, _is_public(interaction), waited)
        interaction.extras["reply"] = reply
        if waited > DOUBTFUL_SECONDS or self._is_replayed(scope):
            if not await self._is_alive(reply):
                return False
        elif not self._line.has_room and (is_behind or len(self._line) > CAPACITY):
            reply.defer_soon()  # or a burst's deferrals would all fall due at once
        if await self._line.wait(task):
            return True
        with suppress(*failures.FAILURES):
            await reply.say(_RESTARTING.to(reader(scope.language)))
        return False

    async def lose_shard(self, shard: int) -> None:
        self._cut_off.add(shard)

    async def regain_shard(self, shard: int) -> None:
        self._cut_off.discard(shard)

    async def close(self, seconds: float) -> None:
        """Take no more, and give those being played time to finish."""
        self._is_closing = True
        self._line.dismiss()
        if self._serving:
            await asyncio.wait(self._serving, timeout=seconds)
        await self._background.stop()

    def _is_dropped(self, interaction: discord.Interaction, waited: float) -> bool:
        is_hopeless = waited > HOPELESS_SECONDS and self.in_hand >= CAPACITY_BEHIND
        is_flooding = self._by_user[interaction.user.id] >= 2 * EACH_USER
        is_duplicate = interaction.id in self._seen
        self._seen[interaction.id] = None
        if len(self._seen) > REMEMBERED:
            self._seen.popitem(last=False)
        return is_duplicate or is_hopeless or is_flooding

    def _turning_away(self, user: int, *, can_wait: bool) -> Message | None:
        if self._is_closing:
            return _RESTARTING
        if self._by_user[user] >= EACH_USER:
            return Message("One moment: I am busy with your last press.")
        line = self._line
        is_too_long = len(line) >= LONGEST_LINE or line.longest_wait > LINE_SECONDS
        if is_too_long or not (can_wait or line.has_room):
            return Message("I am very busy, so nothing was done. Try again soon.")
        return None

    def _release(self, interaction: discord.Interaction, began: float, task: Task) -> None:
        self._serving.discard(task)
        self._line.leave(task)
        user = interaction.user.id
        if others := self._by_user.pop(user) - 1:
            self._by_user[user] = others
        if reply := interaction.extras.get("reply"):
            reply.finish()
            interaction.extras.clear()  # or the two would keep each other in memory
            if self.on_served:
                self.on_served(time.perf_counter() - began)

    def _is_replayed(self, scope: Scope) -> bool:
        shard = (scope.casino >> 22) % (self._client.shard_count or 1)
        return shard in self._cut_off

    async def _is_alive(self, reply: Reply) -> bool:
        """Whether Discord takes a deferral. A resume replays what it has shown as failed."""
        if not await reply.claim():
            self.outcomes["undelivered"] += 1
            return False
        if self.in_hand < CAPACITY_BEHIND:  # there is no queue, so it may be our clock
            self._backlog.forgive(keeping=BEHIND_SECONDS)
        return True


def _is_public(interaction: discord.Interaction) -> bool:
    is_command = interaction.type is discord.InteractionType.application_command
    command = interaction.command if is_command else None
    return bool(command and command.extras.get("public"))
