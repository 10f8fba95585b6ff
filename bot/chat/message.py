"""The one writer of a table's message. It always sends the newest state, one request at a time."""

import asyncio
import logging
from typing import TYPE_CHECKING, NamedTuple

import discord

from bot.chat import trouble
from bot.chat.delivery import Delivery
from bot.chat.reply import Reply, Sent
from bot.chat.shortcuts import editor, pressed_message
from bot.tables import Place, Session, Stage
from bot.views import shared, solo
from bot.views.scene import Scene
from bot.views.screen import Screen

if TYPE_CHECKING:
    from bot.chat.messages import Messages

log = logging.getLogger(__name__)

REVEAL_SECONDS = 1.2
"""Four edits at this pace stay under a channel's limit of about five in five seconds."""
RETRY_SECONDS = (1, 2, 4, 8, 16)


class _Pressed(NamedTuple):
    """A press that has been acknowledged, but not yet shown its result."""

    place: Place
    sent: Sent | None
    table_was_at: Place


class TableMessage:
    def __init__(self, messages: "Messages", session: Session) -> None:
        self._messages, self._session = messages, session
        self._delivery = Delivery(messages, session, self.redraw)
        self._pen = asyncio.Lock()
        self._pressed: _Pressed | None = None
        self._is_behind = self._is_catching_up = False
        self._frames: list[int] = []
        self._frame_timer: asyncio.TimerHandle | None = None
        self._pinged: tuple[int, ...] = ()
        self._is_out_of_reach = False
        """Discord refused for good, so nothing more is tried until someone plays here again."""

    @property
    def is_in_view(self) -> bool:
        return not self._is_out_of_reach and self._delivery.is_in_view

    async def answer(self, reply: Reply) -> None:
        """Answer a press on the table's message, with one request if the pen is free."""
        interaction, session = reply.interaction, self._session
        assert interaction.channel_id
        pressed = pressed_message(interaction)
        place, was_at = Place(interaction.channel_id, pressed), session.place
        if not session.table.solo and pressed < (was_at.message or 0):
            self.redraw()
            await reply.update(Screen(text="This table has moved further down."))
            return
        self._note(interaction)
        sent: Sent | None = Sent(place.message, editor(interaction))
        try:
            if not self._pen.locked():
                async with self._pen:
                    is_tied_up = self._delivery.is_tied_up(place.message)
                    if session.place == was_at and not is_tied_up and not reply.is_answered:
                        # Discord takes no first response after 3 s, so this cannot land late.
                        async with asyncio.timeout(trouble.REQUEST_SECONDS):
                            await reply.update(self._draw())
                        await self._delivery.adopt(place, sent)
                        return
            await reply.defer()
        except trouble.FAILURES as error:
            self._failed(error)
            sent = None
        self._pressed = _Pressed(place, sent, was_at)
        self.redraw()

    async def post(self, reply: Reply, *, keep_last: bool = False) -> None:
        """Answer a command with the table as a new message. The last one loses its buttons."""
        async with self._pen:
            await self._post(reply, keep_last)

    async def post_unless_in_view(self, reply: Reply, receipt: str | None) -> None:
        """Answer a bet with a private receipt, if the table can be seen without a new message."""
        self._delivery.missing = trouble.missing_permissions(reply.interaction)
        if not (receipt and self.is_in_view):
            async with self._pen:  # whoever held it may have been posting the table
                if not (receipt and self.is_in_view):
                    return await self._post(reply, keep_last=False)
        self.redraw()
        return await reply.say(receipt)

    async def _post(self, reply: Reply, keep_last: bool) -> None:
        channel = reply.interaction.channel_id or 0
        self._note(reply.interaction)
        try:
            async with asyncio.timeout(trouble.REQUEST_SECONDS):
                sent = await reply.send(self._draw(), public=True)
        except trouble.FAILURES as error:
            self._failed(error)
            sent = None
        if not keep_last:
            self._delivery.retire()
        await self._delivery.adopt(Place(channel, sent.id if sent else None), sent)
        if not sent:
            self.redraw()

    def redraw(self) -> None:
        """Bring the message up to date, soon."""
        self._is_behind = True
        if not self._is_catching_up and not self._is_out_of_reach:
            self._is_catching_up = True
            self._messages.chores.start(self._catch_up())

    def reveal(self) -> None:
        """The round is settled; at a shared table, show the dealer's cards one by one."""
        table = self._session.table
        if table.round and not table.solo:
            self._frames = sorted({1, 2, len(table.round.dealer) - 1} - {len(table.round.dealer)})

    def posted_nearby(self, message: int) -> None:
        self._delivery.posted_nearby(message)

    async def lose(self) -> None:
        """The message has been deleted."""
        await self._delivery.adopt(Place(self._session.place.channel), None)
        if self._session.table.stakes:
            self.redraw()

    def _note(self, interaction: discord.Interaction) -> None:
        self._delivery.missing = trouble.missing_permissions(interaction)
        self._is_out_of_reach = False

    def _draw(self) -> Screen:
        session, table = self._session, self._session.table
        if table.stage is not Stage.IDLE:
            self._frames = []
        if self._frames and not self._frame_timer:
            loop = asyncio.get_running_loop()
            self._frame_timer = loop.call_later(REVEAL_SECONDS, self._next_frame)
        self._is_behind = False
        self._ping()
        revealed = self._frames[0] if self._frames else None
        scene = Scene(
            *(session.key, table, session.players, session.casino, session.deadline),
            *(self._messages.faces, self._delivery.missing, revealed),
        )
        return solo.draw(scene) if table.solo else shared.draw(scene)

    def _next_frame(self) -> None:
        self._frames, self._frame_timer = self._frames[1:], None
        self.redraw()

    async def _catch_up(self) -> None:
        pauses = iter(RETRY_SECONDS)
        try:
            while (self._is_behind or self._pressed) and not self._session.is_put_away:
                try:
                    async with self._pen:
                        await self._write()
                except trouble.FAILURES as error:
                    self._failed(error)
                    self._is_behind = True
                    if self._pressed:  # it brings a new token, and perhaps another message
                        continue
                    self._is_out_of_reach = not trouble.is_passing(error)
                    if self._is_out_of_reach or not (pause := next(pauses, None)):
                        return
                    await asyncio.sleep(pause)
        finally:
            self._is_catching_up = False

    async def _write(self) -> None:
        pressed, self._pressed = self._pressed, None
        if pressed and self._session.place in (pressed.table_was_at, pressed.place):
            self._is_behind |= pressed.place != self._session.place
            await self._delivery.adopt(pressed.place, pressed.sent)
        if self._is_behind:
            self._is_behind, table = False, self._session.table
            is_revealing = self._frames and table.stage is Stage.IDLE
            between_rounds = not (table.solo or table.in_play or is_revealing)
            await self._delivery.show(self._draw, may_move=between_rounds)

    def _ping(self) -> None:
        """Edits never notify, so those who asked get a message when the table turns to them."""
        session, round = self._session, self._session.table.in_play
        waiting = tuple(round.waiting) if round and not session.table.solo else ()
        newly = [session.players[player] for player in waiting if player not in self._pinged]
        self._pinged = waiting
        users = [discord.Object(p.user_id) for p in newly if p.ping and p.user_id]
        if users and not self._delivery.missing:
            self._messages.chores.start(self._call(users))

    async def _call(self, users: list[discord.Object]) -> None:
        session = self._session
        try:
            ping = await self._messages.channel(session.place.channel).send(
                " ".join(f"<@{user.id}>" for user in users) + " it is your turn.",
                allowed_mentions=discord.AllowedMentions(users=users),
            )
            # Not `delete_after`, whose task leaves a dropped connection unhandled.
            await asyncio.sleep(session.casino.turn_seconds)
            await ping.delete()
        except trouble.FAILURES as error:
            log.debug("A ping failed: %s (%s)", trouble.describe(error), session)

    def _failed(self, error: BaseException) -> None:
        level = logging.ERROR if trouble.code(error) == trouble.BAD_BODY else logging.WARNING
        log.log(level, "Could not show the table: %s (%s)", trouble.describe(error), self._session)
