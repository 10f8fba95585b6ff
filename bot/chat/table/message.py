"""The one writer of a table's message. It always sends the newest state, one request at a time."""

import asyncio
import logging
import math
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from bot.chat import failures
from bot.chat.channels import Channels
from bot.chat.line import give_up_turn
from bot.chat.reply import Reply, Sent
from bot.chat.scope import NO_CHANNEL, Scope
from bot.chat.screen import Screen
from bot.chat.shortcuts import editor
from bot.chat.table.delivery import TOKEN_SECONDS, Delivery
from bot.chat.table.drawing import TableDrawing
from bot.chat.table.hands import Faces
from bot.chat.table.pick_panels import PickPanels
from bot.chat.table.pings import Pings
from bot.chat.table.questions import Questions
from bot.chat.table.receipts import Receipts
from bot.chat.table.scene import Scene, Views
from bot.chat.wording import at_table
from bot.engine import Message, Text
from bot.tables import Place, Session
from bot.tables.clock import REVEAL_SECONDS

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
    """Keeps one table's message up to date, and answers the presses on it."""

    def __init__(
        self, channels: Channels, session: Session, views: Mapping[str, Views], faces: Faces
    ) -> None:
        self._channels, self._session = channels, session
        self.drawing = TableDrawing(session, views, faces, self.redraw)
        self.delivery = Delivery(channels, session, self.redraw)
        self._questions = Questions()
        self._pings: Pings | None = None
        self._receipts: Receipts | None = None
        self._panels: PickPanels | None = None
        self._token: tuple[int | None, float] = None, -math.inf
        """The message for which a crowd's table last took a token, and when."""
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
        return not self._is_out_of_reach and self.delivery.is_in_view

    @property
    def scene(self) -> Scene:
        return self.drawing.scene()

    def receipt(self, player: int) -> Screen:
        return self.drawing.receipt(player)

    @property
    def panels(self) -> PickPanels:
        self._panels = self._panels or PickPanels(self._session, self._channels.background)
        return self._panels

    def changed_at(self, player: int) -> float:
        """Say when someone else, or a timer, last changed the buttons under this player."""
        return self._questions.changed_at(player)

    def tapped_by(self, player: int) -> None:
        """Note that the player's own tap has just changed the table."""
        self._questions.follow(self._session.table, self.drawing.is_revealing, player)

    async def answer(self, reply: Reply, *, acted: bool = True) -> None:
        """Answer a press on the table's message, with one request if the pen is free."""
        session, pressed = self._session, reply.pressed
        if session.table.mode.is_crowd:
            await self.answer_aside(reply)
            return
        if reply.is_thinking:  # the table was a crowd's when it was pressed
            self.redraw()
            await reply.ignore()
            return
        if session.table.private and not reply.pressed_in_private:
            await reply.update(self.delivery.moved())
            return
        place, was_at = Place(reply.scope.channel, pressed), session.place
        if pressed < (was_at.message or 0):
            is_being_retired = self.delivery.is_tied_up(pressed)
            if is_being_retired or not (session.table.solo and acted):
                self._is_out_of_reach = False
                self.redraw()
                await (reply.defer() if is_being_retired else reply.update(self.delivery.moved()))
                return
            self.delivery.retire()  # a solo hand follows its player
        self._note(reply.scope)
        sent: Sent | None = Sent(place.message, editor(reply.interaction))
        try:
            if not self._pen.locked():
                async with self._pen:
                    is_tied_up = self.delivery.is_tied_up(place.message)
                    if session.place == was_at and not is_tied_up and not reply.is_answered:
                        # Discord takes no first response after 3 s, so this cannot land late.
                        async with asyncio.timeout(failures.REQUEST_SECONDS):
                            await reply.update(self._draw())
                        self._shown()
                        await self.delivery.adopt(place, sent)
                        return
            await reply.defer()
        except failures.FAILURES as error:
            self._failed(error)
            sent = None
        self._pressed = _Pressed(place, sent, was_at)
        self.redraw()

    async def answer_aside(self, reply: Reply, note: Text | None = None) -> None:
        """Answer a crowd's press with a private receipt, and redraw the table at its own pace."""
        session, pressed, was_at = self._session, reply.pressed, self._session.place
        self._note(reply.scope)
        if pressed >= (was_at.message or 1) and not self._pressed:
            sent = await self._take_token(reply)
            if sent or pressed != was_at.message:
                self._pressed = _Pressed(Place(reply.scope.channel, pressed), sent, was_at)
        self.redraw()
        self._receipts = self._receipts or Receipts(session, self._channels, self.drawing.receipt)
        await self._receipts.give(reply, note)

    async def _take_token(self, reply: Reply) -> Sent | None:
        """Now and then, defer a crowd's press so that its token can edit the table."""
        (message, taken_at), now = self._token, self._channels.now()
        if reply.is_answered or (message == reply.pressed and now - taken_at < TOKEN_SECONDS / 2):
            return None
        self._token = reply.pressed, now
        await reply.defer()
        return Sent(reply.pressed, editor(reply.interaction))

    async def post(
        self, reply: Reply, *, keep_last: bool = False, note: Text | None = None
    ) -> None:
        """Answer with the table as a new message. The last one is retired, unless it is kept."""
        give_up_turn()
        async with self._pen:
            await self._post(reply, keep_last and not self._is_behind, note)

    async def post_unless_in_view(
        self, reply: Reply, receipt: Text | None, *, is_given: bool = True
    ) -> None:
        """Answer a bet with a private receipt, if the table can be seen without a new message."""
        give_up_turn()
        self.delivery.missing = reply.scope.missing
        if not (receipt and self.is_in_view):
            async with self._pen:  # whoever held it may have been posting the table
                if not (receipt and self.is_in_view):
                    return await self._post(reply, keep_last=False)
        self.redraw()
        return await reply.say(receipt) if is_given else None

    async def _post(self, reply: Reply, keep_last: bool, note: Text | None = None) -> None:
        self._note(reply.scope)
        screen, is_private = self._draw(), self._session.table.private
        if note and screen.embed is not None:  # in the content, it would shrink the cards
            screen.embed.description = f"{note}\n{screen.embed.description}"
        try:
            async with asyncio.timeout(failures.REQUEST_SECONDS):
                sent = await reply.send(screen, public=not is_private)
            self._shown()
            self._token = sent.id, self._channels.now()
        except failures.FAILURES as error:
            self._failed(error)
            sent = None
        if not keep_last:
            self.delivery.retire(screen)
        message = sent.id if sent else None
        if is_private and not message:  # or a press on an older, public message would adopt it
            message = reply.interaction.id
        await self.delivery.adopt(Place(reply.scope.channel, message), sent, is_private)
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

    def add_tip(self, dealt: int, lines: Sequence[Text]) -> None:
        """Add to the result of the round that was dealt at this version, if it is still on show."""
        if dealt == self._session.table.dealt:
            self.drawing.tip = dealt, lines
            self.redraw()

    async def deleted(self, message: int) -> None:
        """Note that a message in the channel was deleted, and replace it if it was the table."""
        self.delivery.discount(message)
        if message != self._session.place.message:
            return
        await self.delivery.adopt(Place(self._session.place.channel), None)
        if self._session.table.stakes or self._session.table.mode.has_own_purse:
            self.redraw()

    def _note(self, scope: Scope) -> None:
        self.delivery.missing = scope.missing
        self._is_outsider = scope.is_outsider
        self.drawing.is_among_strangers = scope.channel == NO_CHANNEL
        self._is_out_of_reach, self._failing_since = False, None

    @property
    def _notice(self) -> Text:
        if self._is_outsider and self._session.table.mode.is_shared:
            return Message(
                "For pings, an owner must [add me]({invite}) to this server.",
                invite=self._channels.invite(),
            )
        if self._pings and self._pings.has_no_access:
            return Message("I cannot ping here. In a private thread, mention me first.")
        return ""

    def _draw(self) -> Screen:
        missing = self.delivery.missing
        self._is_behind = False
        self._questions.drawn(self._session.table, self.drawing.is_revealing)
        if self._session.table.mode.is_shared:
            self._follow_pings()
        if self._panels:
            self._panels.follow()
        if self._receipts:
            self._receipts.follow((self._session.table.since, self.drawing.is_revealing))
        grantable = () if self._is_outsider else missing
        with at_table(self._session):
            screen = self.drawing.draw(grantable, self._notice)
            # It is sent later, when another reader would word a `Message` afresh.
            is_worded = not isinstance(screen.text, Message)
            return screen if is_worded else screen._replace(text=str(screen.text))

    def _follow_pings(self) -> None:
        delivery = self.delivery
        if not self._pings:
            self._pings = Pings(self._session, self._channels, delivery.discount, self.redraw)
        self._pings.follow(may_post=not delivery.missing)

    def _shown(self) -> None:
        """Note that the last drawing has reached Discord."""
        self._questions.shown()
        self.drawing.shown()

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
            await self.delivery.adopt(pressed.place, pressed.sent)
        if self._is_behind:
            self._is_behind, table = False, self._session.table
            between_rounds = not (table.solo or table.in_play or self.drawing.is_revealing)
            await self.delivery.show(self._draw, may_move=between_rounds)
            self._shown()

    def _failed(self, error: BaseException) -> None:
        level = logging.ERROR if failures.code(error) == failures.BAD_BODY else logging.WARNING
        log.log(level, "Could not show the table: %s (%s)", failures.describe(error), self._session)
