"""The answer to one interaction, which Discord must hear of within three seconds."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from enum import Enum, auto
from typing import Any, NamedTuple, TypeVar, cast

import discord

from bot.chat import failures
from bot.chat.scope import scope_of
from bot.chat.shortcuts import acknowledge, editor, update_pressed
from bot.engine import Message
from bot.runtime.background import Background
from bot.views.screen import Screen

T = TypeVar("T")

DEFER_SECONDS = 1.5

Edit = Callable[[Screen], Awaitable[object]]


def editing(message: discord.PartialMessage) -> Callable[[Screen], Awaitable[discord.Message]]:
    return lambda screen: message.edit(**screen.to_edit())


class Sent(NamedTuple):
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
    """Defers by itself if the answer is slow in coming, so handlers need not care."""

    def __init__(
        self, interaction: discord.Interaction, chores: Background, public: bool, waited: float
    ) -> None:
        self.interaction = interaction
        self.scope = scope_of(interaction)
        self._public = public and not _asks_for_privacy(interaction)
        self._state = _State.UNANSWERED
        self._turn = asyncio.Lock()
        self._background = chores
        self._was_answered_before = False
        left = max(DEFER_SECONDS - waited, DEFER_SECONDS / 3)
        self._watch = asyncio.get_running_loop().call_later(left, self.defer_soon)

    @property
    def is_answered(self) -> bool:
        return self._state is not _State.UNANSWERED

    def check_alive(self) -> None:
        """Call this before changing anything. Discord shows a dead interaction as failed."""
        if self._state is _State.DEAD:
            raise Dead

    @property
    def pressed(self) -> int:
        """The id of the message that was pressed, or 0 for a command."""
        return int(cast(dict[str, Any], self.interaction.data).get("pressed", 0))

    @property
    def pressed_in_private(self) -> bool:
        return bool(cast(dict[str, Any], self.interaction.data).get("is_private"))

    @property
    def footer(self) -> str:
        """The footer of the pressed message's embed, as Discord had it."""
        return str(cast(dict[str, Any], self.interaction.data).get("footer", ""))

    @property
    def typed(self) -> dict[str, str]:
        """What is in each of a form's boxes, by its id."""
        parts = cast(dict[str, Any], self.interaction.data)["components"]
        boxes = [part.get("component") or part["components"][0] for part in parts]
        return {box["custom_id"]: box.get("value") or "" for box in boxes}

    @property
    def chosen(self) -> str:
        """What was picked from a menu, or typed into a form's one box."""
        data = cast(dict[str, Any], self.interaction.data)
        if "values" in data:
            return str(data["values"][0])
        [typed] = self.typed.values()
        return typed

    async def say(self, text: str, *, public: bool = False) -> None:
        await self.send(Screen(text=text), public=public)

    async def send(self, screen: Screen, *, public: bool = False) -> Sent:
        """Answer with a new message."""
        interaction, private = self.interaction, not public
        if screen.file:  # an upload would count against the three seconds
            if not self.is_answered:
                self._public = public
            await self.defer()
        async with self._turn:
            if self._state is _State.UNANSWERED:
                done = await self._respond(
                    lambda: interaction.response.send_message(**screen.to_send(), ephemeral=private)
                )
                id = done.message_id if done else (await interaction.original_response()).id
                hidden = done.is_ephemeral() if done else private
                return Sent(id, editor(interaction), interaction.delete_original_response, hidden)
            if self._state is _State.THINKING and public == self._public:
                original = await interaction.edit_original_response(**screen.to_edit())
                self._state = _State.ANSWERED
                id, hidden = original.id, original.flags.ephemeral
                return Sent(id, editor(interaction), interaction.delete_original_response, hidden)
            if self._state is _State.THINKING:  # who can see it was fixed when it was deferred
                with suppress(discord.NotFound):
                    await interaction.delete_original_response()
                self._state = _State.ANSWERED
            sent = await interaction.followup.send(**screen.to_send(), ephemeral=private, wait=True)
            return Sent(sent.id, editing(sent), sent.delete, sent.flags.ephemeral)

    async def update(self, screen: Screen) -> None:
        """Answer by changing the message that was pressed."""
        if screen.file:
            await self.defer()
        async with self._turn:
            if self._state is _State.UNANSWERED:
                await self._respond(lambda: update_pressed(self.interaction, screen))
            else:
                await self.interaction.edit_original_response(**screen.to_edit())

    async def ask(self, form: discord.ui.Modal) -> None:
        async with self._turn:
            if self._state is _State.UNANSWERED:
                await self._respond(lambda: self.interaction.response.send_modal(form))
                return
        await self.say(Message("That took too long to open. Press it again."))

    async def defer(self) -> None:
        """Tell Discord that the interaction has arrived, if nothing else has."""
        async with self._turn:
            if self._state is not _State.UNANSWERED:
                return
            interaction = self.interaction
            if interaction.type is discord.InteractionType.application_command:
                await self._respond(lambda: interaction.response.defer(ephemeral=not self._public))
                self._state = _State.THINKING
            else:
                await self._respond(lambda: acknowledge(interaction))

    def defer_soon(self) -> None:
        self._background.start(self._defer_quietly())

    async def claim(self) -> bool:
        """Defer, and say whether Discord took that as the first answer."""
        try:
            await self.defer()
        except failures.FAILURES:
            return False
        return not self._was_answered_before

    def finish(self) -> None:
        self._watch.cancel()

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

    async def _defer_quietly(self) -> None:
        with suppress(*failures.FAILURES):  # the real answer will meet the same fault, and log it
            await self.defer()


def _asks_for_privacy(interaction: discord.Interaction) -> bool:
    """A command may be deferred before its handler runs, which fixes who sees the answer."""
    options = cast(dict[str, Any], interaction.data).get("options", ())
    return any(option["name"] == "private" and option["value"] for option in options)


def reply_to(interaction: discord.Interaction) -> Reply:
    """The reply that an interaction was given as it was admitted."""
    return cast(Reply, interaction.extras["reply"])
