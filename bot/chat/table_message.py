"""The one writer of a table's message. It always sends the newest state, one request at a time."""

import asyncio
import logging
from contextlib import suppress
from typing import TYPE_CHECKING, NamedTuple

import discord

from bot.chat import failures
from bot.chat.delivery import Delivery
from bot.chat.pings import Pings
from bot.chat.reply import Reply, Sent
from bot.chat.shortcuts import editor, pressed_message
from bot.tables import Place, Session, Stage
from bot.views import shared, solo
from bot.views.scene import Scene
from bot.views.screen import Screen

if TYPE_CHECKING:
    from bot.chat.table_messages import Messages

log = logging.getLogger(__name__)

REVEAL_SECONDS = 1.2
"""Four edits at this pace stay under a channel's limit of about five in five seconds."""
RETRY_SECONDS = (1, 2, 4, 8, 16)
LONGEST_RETRY_SECONDS = 30
OUTAGE_SECONDS = 15 * 60
"""How long a table that nobody presses is kept in memory for an edit that keeps failing."""
NO_ACCESS = "I cannot post here, so I cannot ping. In a private thread, mention me to add me."
OUTSIDER = "I am not a member of this server, so I cannot ping. An admin can [add me]({})."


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
        self._pings = Pings(
            session, messages.background, messages.channel, self._delivery.discount, self.redraw
        )
        self._nudged = asyncio.Event()
        self._failing_since: float | None = None
        self._invite = ""
        """Set while the server has the commands but not the bot."""
        self._is_out_of_reach = False
        """Discord refused for good, so nothing more is tried until someone plays here again."""

    @property
    def is_in_view(self) -> bool:
        return not self._is_out_of_reach and self._delivery.is_in_view

    async def answer(self, reply: Reply, *, acted: bool = True) -> None:
        """Answer a press on the table's message, with one request if the pen is free."""
        interaction, session = reply.interaction, self._session
        assert interaction.channel_id
        pressed = pressed_message(interaction)
        place, was_at = Place(interaction.channel_id, pressed), session.place
        if pressed < (was_at.message or 0):
            is_being_retired = self._delivery.is_tied_up(pressed)
            if is_being_retired or not (session.table.solo and acted):
                self._is_out_of_reach = False
                self.redraw()
                await (reply.defer() if is_being_retired else reply.update(self._delivery.moved()))
                return
            self._delivery.retire()  # a solo hand follows its player
        self._note(interaction)
        sent: Sent | None = Sent(place.message, editor(interaction))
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

    async def post(self, reply: Reply, *, keep_last: bool = False, note: str | None = None) -> None:
        """Answer with the table as a new message. The last one is retired, unless it is kept."""
        async with self._pen:
            await self._post(reply, keep_last and not self._is_behind, note)

    async def post_unless_in_view(self, reply: Reply, receipt: str | None) -> None:
        """Answer a bet with a private receipt, if the table can be seen without a new message."""
        self._delivery.missing = failures.missing_permissions(reply.interaction)
        if not (receipt and self.is_in_view):
            async with self._pen:  # whoever held it may have been posting the table
                if not (receipt and self.is_in_view):
                    return await self._post(reply, keep_last=False)
        self.redraw()
        return await reply.say(receipt)

    async def _post(self, reply: Reply, keep_last: bool, note: str | None = None) -> None:
        channel = reply.interaction.channel_id or 0
        self._note(reply.interaction)
        screen = self._draw()._replace(text=note)
        try:
            async with asyncio.timeout(failures.REQUEST_SECONDS):
                sent = await reply.send(screen, public=True)
        except failures.FAILURES as error:
            self._failed(error)
            sent = None
        if not keep_last:
            self._delivery.retire(screen)
        await self._delivery.adopt(Place(channel, sent.id if sent else None), sent)
        if not sent:
            self.redraw()

    def redraw(self) -> None:
        """Bring the message up to date, soon."""
        self._is_behind = True
        self._nudged.set()
        if not self._is_catching_up and not self._is_out_of_reach:
            self._is_catching_up = True
            self._messages.background.start(self._catch_up())

    def reveal(self) -> None:
        """The round is settled; at a shared table, show the dealer's cards one by one."""
        table = self._session.table
        if table.round and not table.solo:
            self._frames = sorted({1, 2, len(table.round.dealer) - 1} - {len(table.round.dealer)})

    def posted_nearby(self, message: int) -> None:
        self._delivery.posted_nearby(message)

    async def deleted(self, message: int) -> None:
        """A message in the table's channel has been deleted, perhaps the table's own."""
        self._delivery.discount(message)
        if message != self._session.place.message:
            return
        await self._delivery.adopt(Place(self._session.place.channel), None)
        if self._session.table.stakes:
            self.redraw()

    def _note(self, interaction: discord.Interaction) -> None:
        self._delivery.missing = failures.missing_permissions(interaction)
        self._is_out_of_reach, self._failing_since = False, None
        self._invite = self._messages.invite() if failures.is_outsider(interaction) else ""

    @property
    def _notice(self) -> str:
        if self._invite and not self._session.table.solo:
            return OUTSIDER.format(self._invite)
        return NO_ACCESS if self._pings.has_no_access else ""

    def _draw(self) -> Screen:
        session, table = self._session, self._session.table
        if table.stage is not Stage.IDLE:
            self._frames = []
        if self._frames and not self._frame_timer:
            loop = asyncio.get_running_loop()
            self._frame_timer = loop.call_later(REVEAL_SECONDS, self._next_frame)
        self._is_behind = False
        self._pings.follow(self._messages.now(), may_post=not self._delivery.missing)
        revealed = self._frames[0] if self._frames else None
        scene = Scene(
            session.key,
            table,
            session.players,
            session.casino,
            session.deadline,
            self._messages.faces,
            missing=() if self._invite else self._delivery.missing,
            revealed=revealed,
            notice=self._notice,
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
        now = self._messages.now()
        self._failing_since = self._failing_since or now
        if now - self._failing_since < OUTAGE_SECONDS:
            self._session.linger()
        self._nudged.clear()
        with suppress(TimeoutError):
            await asyncio.wait_for(self._nudged.wait(), seconds)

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

    def _failed(self, error: BaseException) -> None:
        level = logging.ERROR if failures.code(error) == failures.BAD_BODY else logging.WARNING
        log.log(level, "Could not show the table: %s (%s)", failures.describe(error), self._session)
