"""The answer to one interaction, which Discord must hear of within three seconds."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from datetime import datetime
from enum import Enum, auto
from typing import Any, NamedTuple, TypeVar, cast

import discord

from bot.chat import failures
from bot.chat.line import give_up_turn
from bot.chat.scope import scope_of
from bot.chat.screen import Screen
from bot.chat.shortcuts import acknowledge, answer, editor, update_pressed
from bot.chat.table import marks
from bot.engine import Message, Text
from bot.runtime.background import Background

T = TypeVar("T")

DEFER_SECONDS = 1.5

Edit = Callable[[Screen], Awaitable[object]]


def editing(message: discord.PartialMessage) -> Callable[[Screen], Awaitable[discord.Message]]:
    return lambda screen: message.edit(**screen.to_edit())


class Sent(NamedTuple):
    """A message that was sent as an answer."""

    id: int | None
    edit: Edit
    """Edits the message by its interaction's token, which needs no permissions."""
    delete: Callable[[], Awaitable[None]] | None = None
    is_private: bool = False
    """As Discord says. A server can force a user install's answers to be private."""


class _State(Enum):
    UNANSWERED = auto()
    THINKING = auto()
    ANSWERED = auto()
    DEAD = auto()


class Dead(Exception):
    """The interaction can no longer be answered."""


class Reply:
    """Answers one interaction, and defers by itself if the answer is slow in coming."""

    def __init__(
        self, interaction: discord.Interaction, background: Background, public: bool, waited: float
    ) -> None:
        self.interaction = interaction
        self.scope = scope_of(interaction)
        self.made_at = asyncio.get_running_loop().time() - waited
        """By the event loop's clock."""
        self._data = cast(dict[str, Any], interaction.data)
        self._message: dict[str, Any] = self._data.get("message", {})
        """What is kept of the pressed message, as Discord had it. A command has none."""
        self.pressed = int(self._message.get("id", 0))
        """The id of the message that was pressed, or 0 for a command."""
        # The `private` option is read here, since a deferral may come before the handler runs.
        options = self._data.get("options", ())
        is_private = any(option["name"] == "private" and option["value"] for option in options)
        self._public = public and not is_private
        self._state = _State.UNANSWERED
        self._lock = asyncio.Lock()
        self._background = background
        self._was_answered_before = False
        left = max(DEFER_SECONDS - waited, DEFER_SECONDS / 3)
        self._watch = asyncio.get_running_loop().call_later(left, self.defer_soon)

    @property
    def is_answered(self) -> bool:
        return self._state is not _State.UNANSWERED

    @property
    def is_thinking(self) -> bool:
        """Whether it was deferred as a message of its own, which has yet to be filled in."""
        return self._state is _State.THINKING

    def check_alive(self) -> None:
        """Raise `Dead` if Discord has shown this as failed. Call it before changing anything."""
        if self._state is _State.DEAD:
            raise Dead

    @property
    def pressed_in_private(self) -> bool:
        return bool((self._message.get("flags") or 0) & discord.MessageFlags.ephemeral.flag)

    @property
    def edited_at(self) -> int:
        """When the pressed message last changed, in Discord's milliseconds, or 0."""
        edited = self._message.get("edited_timestamp")
        return int(datetime.fromisoformat(edited).timestamp() * 1000) if edited else 0

    @property
    def mark(self) -> marks.Mark:
        return marks.read(self._message.get("link"))

    @property
    def typed(self) -> dict[str, str]:
        """What is in each of a form's boxes, by its id."""
        parts = self._data["components"]
        boxes = [part.get("component") or part["components"][0] for part in parts]
        return {box["custom_id"]: box.get("value") or "" for box in boxes}

    @property
    def chosen(self) -> str:
        """What was picked from a menu, or typed into a form's one box."""
        if "values" in self._data:
            return str(self._data["values"][0])
        [typed] = self.typed.values()
        return typed

    async def say(self, text: Text, *, public: bool = False) -> None:
        await self.send(Screen(text=text), public=public)

    async def send(self, screen: Screen, *, public: bool = False) -> Sent:
        """Answer with a new message."""
        interaction, private = self.interaction, not public
        edit, delete = editor(interaction), interaction.delete_original_response
        if screen.file:  # an upload would count against the three seconds
            if not self.is_answered:
                self._public = public
            await self.defer()
        async with self._one_at_a_time():
            if self._state is _State.UNANSWERED:
                done = await self._respond(lambda: answer(interaction, screen, private))
                id, private = done or ((await interaction.original_response()).id, private)
                return Sent(id, edit, delete, private)
            if self._state is _State.THINKING and public == self._public:
                original = await interaction.edit_original_response(**screen.to_edit())
                self._state = _State.ANSWERED
                return Sent(original.id, edit, delete, original.flags.ephemeral)
            if self._state is _State.THINKING:  # who can see it was fixed when it was deferred
                with suppress(discord.NotFound):
                    await delete()
                self._state = _State.ANSWERED
            sent = await interaction.followup.send(**screen.to_send(), ephemeral=private, wait=True)
            return Sent(sent.id, editing(sent), sent.delete, sent.flags.ephemeral)

    async def update(self, screen: Screen) -> None:
        """Answer by changing the message that was pressed."""
        if screen.file:
            await self.defer()
        async with self._one_at_a_time():
            if self._state is _State.UNANSWERED:
                await self._respond(lambda: update_pressed(self.interaction, screen))
            else:
                await self.interaction.edit_original_response(**screen.to_edit())

    async def ask(self, form: discord.ui.Modal) -> None:
        async with self._one_at_a_time():
            if self._state is _State.UNANSWERED:
                await self._respond(lambda: self.interaction.response.send_modal(form))
                return
        await self.say(Message("That took too long to open. Press it again."))

    async def defer(self, *, aside: bool = False) -> None:
        """Tell Discord that the interaction has arrived, if nothing else has.

        `aside` opens a private message for a press's answer. A crowd's receipts need that, since
        all of a channel's follow-ups share one rate limit.
        """
        async with self._one_at_a_time():
            if self._state is not _State.UNANSWERED:
                return
            interaction = self.interaction
            if aside or interaction.type is discord.InteractionType.application_command:
                await self._respond(
                    lambda: interaction.response.defer(ephemeral=not self._public, thinking=True)
                )
                self._state = _State.THINKING
            else:
                await self._respond(lambda: acknowledge(interaction))

    async def ignore(self) -> None:
        """Acknowledge a press, and show nothing for it."""
        await self.defer()
        if self.is_thinking:
            self._state = _State.ANSWERED
            await self.interaction.delete_original_response()

    def defer_soon(self) -> None:
        self._background.start(self.claim())  # the real answer will meet any fault, and log it

    async def claim(self) -> bool:
        """Defer, and say whether Discord took that as the first answer."""
        try:
            await self.defer(aside=self.mark.is_crowd)
        except failures.FAILURES:
            return False
        return not self._was_answered_before

    def finish(self) -> None:
        self._watch.cancel()

    def _one_at_a_time(self) -> asyncio.Lock:
        """The lock under which every request is made, without a turn in the line."""
        give_up_turn()
        return self._lock

    async def _respond(self, respond: Callable[[], Awaitable[T]]) -> T | None:
        """Make the first response. None if a try that seemed to fail had got through."""
        self._watch.cancel()
        self._state = _State.ANSWERED
        try:
            try:
                return await respond()
            except failures.DROPPED:  # Discord takes one response only, so a second try is safe
                return await respond()
        except failures.FAILURES as error:
            if failures.code(error) == failures.UNKNOWN_INTERACTION:
                self._state = _State.DEAD
            if failures.code(error) != failures.ANSWERED_ALREADY:
                raise
            self._was_answered_before = True
            return None


def reply_to(interaction: discord.Interaction) -> Reply:
    """The reply that an interaction was given as it was admitted."""
    return cast(Reply, interaction.extras["reply"])
