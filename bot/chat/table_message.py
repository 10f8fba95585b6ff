"""The one writer of a table's message. It always sends the newest state, one request at a time."""

import asyncio
import logging
import math
from contextlib import suppress
from typing import NamedTuple

from bot.chat import failures
from bot.chat.channels import Channels
from bot.chat.delivery import TOKEN_SECONDS, Delivery
from bot.chat.pings import Pings
from bot.chat.receipts import Receipts
from bot.chat.reply import Reply, Sent
from bot.chat.scope import Scope
from bot.chat.shortcuts import editor
from bot.chat.table_drawing import TableDrawing
from bot.chat.wording import at_table
from bot.engine import Message
from bot.tables import Place, Session
from bot.tables.clock import REVEAL_SECONDS
from bot.views.hands import Faces
from bot.views.scene import Scene
from bot.views.screen import Screen

log = logging.getLogger(__name__)

RETRY_SECONDS = (1, 2, 4, 8, 16)
LONGEST_RETRY_SECONDS = 30
OUTAGE_SECONDS = 15 * 60
"""How long a table that nobody presses is kept in memory for an edit that keeps failing."""


class _Pressed(NamedTuple):
    """A press that has been acknowledged, but not yet shown its result."""

    place: Place
    sent: Sent | None
    table_was_at: Place


class TableMessage:
    def __init__(self, channels: Channels, session: Session, faces: Faces) -> None:
        self._channels, self._session = channels, session
        self._drawing = TableDrawing(session, faces, self.redraw)
        self._delivery = Delivery(channels, session, self.redraw)
        self._pings = Pings(session, channels, self._delivery.discount, self.redraw)
        self._receipts: Receipts | None = None
        self._token_at = -math.inf
        self._pen = asyncio.Lock()
        self._pressed: _Pressed | None = None
        self._is_behind = self._is_catching_up = False
        self._nudged: asyncio.Event | None = None
        """Made only when an edit fails, since one for each open hand adds up."""
        self._failing_since: float | None = None
        self._is_outsider = False
        self._is_out_of_reach = False
        """Discord refused for good, so nothing more is tried until someone plays here again."""

    @property
    def is_in_view(self) -> bool:
        return not self._is_out_of_reach and self._delivery.is_in_view

    @property
    def scene(self) -> Scene:
        return self._drawing.scene()

    async def answer(self, reply: Reply, *, acted: bool = True) -> None:
        """Answer a press on the table's message, with one request if the pen is free."""
        session, pressed = self._session, reply.pressed
        if session.table.mode.is_crowd:
            await self.answer_aside(reply)
            return
        if session.table.private and not reply.pressed_in_private:
            await reply.update(self._delivery.moved())
            return
        place, was_at = Place(reply.scope.channel, pressed), session.place
        if pressed < (was_at.message or 0):
            is_being_retired = self._delivery.is_tied_up(pressed)
            if is_being_retired or not (session.table.solo and acted):
                self._is_out_of_reach = False
                self.redraw()
                await (reply.defer() if is_being_retired else reply.update(self._delivery.moved()))
                return
            self._delivery.retire()  # a solo hand follows its player
        self._note(reply.scope)
        sent: Sent | None = Sent(place.message, editor(reply.interaction))
        try:
            if not self._pen.locked():
                async with self._pen:
                    is_tied_up = self._delivery.is_tied_up(place.message)
                    if session.place == was_at and not is_tied_up and not reply.is_answered:
                        # Discord takes no first response after 3 s, so this cannot land late.
                        async with asyncio.timeout(failures.REQUEST_SECONDS):
                            await reply.update(self._draw())
                        await self._delivery.adopt(place, sent)
                        return
            await reply.defer()
        except failures.FAILURES as error:
            self._failed(error)
            sent = None
        self._pressed = _Pressed(place, sent, was_at)
        self.redraw()

    async def answer_aside(self, reply: Reply) -> None:
        """In a crowd a press gets a private receipt, and the table is redrawn at its own pace."""
        session, now = self._session, self._channels.now()
        self._note(reply.scope)
        needs_token = (
            now - self._token_at > TOKEN_SECONDS / 2 or reply.pressed != session.place.message
        )
        if needs_token and reply.pressed >= (session.place.message or 1) and not self._pressed:
            self._token_at, was_at = now, session.place
            await reply.defer()  # which lets this press's token edit the table
            sent = Sent(reply.pressed, editor(reply.interaction))
            self._pressed = _Pressed(Place(reply.scope.channel, reply.pressed), sent, was_at)
        self.redraw()
        self._receipts = self._receipts or Receipts(session, self._channels, self._drawing.receipt)
        await self._receipts.give(reply)

    async def post(self, reply: Reply, *, keep_last: bool = False, note: str | None = None) -> None:
        """Answer with the table as a new message. The last one is retired, unless it is kept."""
        async with self._pen:
            await self._post(reply, keep_last and not self._is_behind, note)

    async def post_unless_in_view(
        self, reply: Reply, receipt: str | None, *, is_given: bool = True
    ) -> None:
        """Answer a bet with a private receipt, if the table can be seen without a new message."""
        self._delivery.missing = reply.scope.missing
        if not (receipt and self.is_in_view):
            async with self._pen:  # whoever held it may have been posting the table
                if not (receipt and self.is_in_view):
                    return await self._post(reply, keep_last=False)
        self.redraw()
        return await reply.say(receipt) if is_given else None

    async def _post(self, reply: Reply, keep_last: bool, note: str | None = None) -> None:
        self._note(reply.scope)
        screen, is_private = self._draw()._replace(text=note), self._session.table.private
        try:
            async with asyncio.timeout(failures.REQUEST_SECONDS):
                sent = await reply.send(screen, public=not is_private)
        except failures.FAILURES as error:
            self._failed(error)
            sent = None
        if not keep_last:
            self._delivery.retire(screen)
        message = sent.id if sent else None
        if is_private and not message:  # or a press on an older, public message would adopt it
            message = reply.interaction.id
        await self._delivery.adopt(Place(reply.scope.channel, message), sent, is_private)
        if not sent:
            self.redraw()

    def redraw(self) -> None:
        """Bring the message up to date, soon."""
        self._is_behind = True
        if self._nudged:
            self._nudged.set()
        if not self._is_catching_up and not self._is_out_of_reach:
            self._is_catching_up = True
            self._channels.background.start(self._catch_up())

    def reveal(self) -> None:
        self._drawing.reveal()

    def add_tip(self, dealt: int, lines: list[str]) -> None:
        """Add to the result of the round that was dealt at this version, if it is still on show."""
        if dealt == self._session.table.dealt:
            self._drawing.tips = {dealt: lines}
            self.redraw()

    def posted_nearby(self, message: int) -> None:
        self._delivery.posted_nearby(message)

    async def deleted(self, message: int) -> None:
        """A message in the table's channel has been deleted, perhaps the table's own."""
        self._delivery.discount(message)
        if message != self._session.place.message:
            return
        await self._delivery.adopt(Place(self._session.place.channel), None)
        if self._session.table.stakes or self._session.table.contest:
            self.redraw()

    def _note(self, scope: Scope) -> None:
        self._delivery.missing = scope.missing
        self._is_outsider = scope.is_outsider
        self._is_out_of_reach, self._failing_since = False, None

    @property
    def _notice(self) -> str:
        if self._is_outsider and self._session.table.mode.is_shared:
            return Message(
                "I am not a member of this server, so I cannot ping. "
                "An admin can [add me]({invite}).",
                invite=self._channels.invite(),
            )
        if self._pings.has_no_access:
            return Message(
                "I cannot post here, so I cannot ping. In a private thread, mention me to add me."
            )
        return ""

    def _draw(self) -> Screen:
        missing = self._delivery.missing
        self._is_behind = False
        self._pings.follow(may_post=not missing)
        if self._receipts:
            self._receipts.follow((self._session.table.since, self._drawing.is_revealing))
        grantable = () if self._is_outsider else missing
        with at_table(self._session):
            screen = self._drawing.draw(grantable, self._notice)
            # It is sent later, when another reader would word a `Message` afresh.
            return screen._replace(text=str(screen.text)) if screen.text else screen

    async def _catch_up(self) -> None:
        pauses = iter(RETRY_SECONDS)
        try:
            while (self._is_behind or self._pressed) and not self._session.is_put_away:
                try:
                    async with self._pen:
                        await self._write()
                    if self._session.table.mode.is_crowd:
                        await asyncio.sleep(REVEAL_SECONDS)
                except failures.FAILURES as error:
                    self._failed(error)
                    self._is_behind = True
                    if self._pressed:  # it brings a new token, and perhaps another message
                        continue
                    self._is_out_of_reach = not failures.is_passing(error)
                    if self._is_out_of_reach:
                        return
                    await self._pause(next(pauses, LONGEST_RETRY_SECONDS))
        finally:
            self._is_catching_up = False

    async def _pause(self, seconds: float) -> None:
        """Wait to try again, unless there is news to show."""
        now = self._channels.now()
        self._failing_since = self._failing_since or now
        if now - self._failing_since < OUTAGE_SECONDS:
            self._session.linger()
        self._nudged = asyncio.Event()
        with suppress(TimeoutError):
            await asyncio.wait_for(self._nudged.wait(), seconds)

    async def _write(self) -> None:
        pressed, self._pressed = self._pressed, None
        if pressed and self._session.place in (pressed.table_was_at, pressed.place):
            self._is_behind |= pressed.place != self._session.place
            await self._delivery.adopt(pressed.place, pressed.sent)
        if self._is_behind:
            self._is_behind, table = False, self._session.table
            between_rounds = not (table.solo or table.in_play or self._drawing.is_revealing)
            await self._delivery.show(self._draw, may_move=between_rounds)

    def _failed(self, error: BaseException) -> None:
        level = logging.ERROR if failures.code(error) == failures.BAD_BODY else logging.WARNING
        log.log(level, "Could not show the table: %s (%s)", failures.describe(error), self._session)
