"""The ways of getting a table onto Discord: an interaction's token, the channel, or a new post."""

import asyncio
import logging
import secrets
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from typing import TypeVar

import discord

from bot.chat import failures
from bot.chat.channels import Channels
from bot.chat.reply import Edit, Sent, editing
from bot.chat.scope import NO_CHANNEL
from bot.chat.screen import ActionRow, Screen, greyed
from bot.chat.wording import at_table
from bot.engine import Message
from bot.runtime.waiting import given_time
from bot.tables import Place, Session

log = logging.getLogger(__name__)
T = TypeVar("T")

TOKEN_SECONDS = 14 * 60
OLD_SECONDS = 50 * 60
"""Discord rations edits to a message that is over an hour old."""
BURIED_UNDER = 8
LAG_SECONDS = 3
"""How long a slow phone may go on showing buttons that have gone."""
RETIRE_PAUSES = (5, 30, 120)
NO_EMBEDS = Message("I lack **Embed Links** here. Tell an owner.")
HAND_MOVED = Message("This hand has moved to another message.")
TABLE_MOVED = Message("This table has moved further down.")

_NO_CHAT = frozenset[int]()
_PAST_EDITING = (failures.UNKNOWN_MESSAGE, failures.THREAD_ARCHIVED, failures.TOO_MANY_EDITS)


class Delivery:
    """Edits a table's message by the best means left, or posts it afresh.

    An overdue request is never cancelled. It could still land on top of a later edit, and
    discord.py, if cancelled during a global rate limit, holds back every request for good. So
    it runs its course, and the table moves to a new message meanwhile.
    """

    def __init__(self, channels: Channels, session: Session, redraw: Callable[[], None]) -> None:
        self._channels, self._session, self._redraw = channels, session, redraw
        self.missing: tuple[Message, ...] = ()
        """The permissions that the bot lacks here, as far as it has heard."""
        self._token: tuple[Edit, float] | None = None
        self._chat_below: frozenset[int] = _NO_CHAT
        self._nonce: str | None = None
        """Kept from one try at posting to the next, so that Discord takes only one of them."""
        self._tied_up: list[int | None] = []
        self._was_private: bool | None = None
        """Of the present message, once it has been posted or pressed."""

    @property
    def is_in_view(self) -> bool:
        message = self._session.place.message
        if not message or not (self._by_token or self._may_edit_by_channel):
            return False
        age = self._channels.now() - discord.utils.snowflake_time(message).timestamp()
        return len(self._chat_below) < BURIED_UNDER and age < OLD_SECONDS

    def is_tied_up(self, message: int | None) -> bool:
        """Whether an earlier edit may yet land on a message."""
        return message in self._tied_up

    def posted_nearby(self, message: int) -> None:
        is_below = message > (self._session.place.message or message)
        if is_below and len(self._chat_below) < 2 * BURIED_UNDER:
            self._chat_below |= {message}

    def discount(self, message: int) -> None:
        """Stop counting a message as burying the table, since it has gone or soon will."""
        self._chat_below -= {message}

    def moved(self, screen: Screen | None = None) -> Screen:
        """Word the notice for a message that the game has left behind.

        With the screen that took its place, it keeps those ids for the presses on their way.
        """
        if self._session.table.solo:
            return self._notice(HAND_MOVED)
        rows = greyed(screen.rows) if screen else []
        return self._notice(TABLE_MOVED, rows)

    def _notice(self, text: Message, rows: Sequence[ActionRow] = ()) -> Screen:
        with at_table(self._session):
            return Screen(text=str(text), rows=rows)

    async def adopt(self, place: Place, sent: Sent | None, is_private: bool | None = None) -> None:
        """Note that the table is now shown here."""
        if place != self._session.place or self._was_private is None:
            self._was_private = self._session.table.private if is_private is None else is_private
        if place != self._session.place:
            self._chat_below, self._token, self._nonce = _NO_CHAT, None, None
        if sent:
            self._token = sent.edit, self._channels.now() + TOKEN_SECONDS
        await self._session.move(place)

    async def show(self, draw: Callable[[], Screen], *, may_move: bool) -> None:
        """Edit the message by the best means left, or else post the table again."""
        table = self._session.table
        if self._session.place.message and self._is_private != table.private:
            return None  # the hand has just been dealt, and its own message is on the way
        may_post = self._has_channel and not self.missing and not table.private
        may_post &= table.solo or table.is_open
        if self._session.place.message and may_post and may_move and not self.is_in_view:
            try:
                return await self._post(draw(), retire=True)
            except discord.Forbidden:
                may_post = False
        retire, place = True, self._session.place
        if place.message and not self.is_tied_up(place.message):
            try:
                return await self._edit(place, draw())
            except discord.HTTPException as error:
                if error.code not in _PAST_EDITING or not may_post:
                    raise
                retire = error.code == failures.THREAD_ARCHIVED  # posting reopens the thread
        # Meanwhile a new hand may have been dealt, or this one shown elsewhere.
        if may_post and self._has_channel and not self._session.table.private:
            await self._post(draw(), retire)
        return None

    def retire(self, successor: Screen | None = None) -> None:
        """Put a notice on the message, which is being left behind."""
        place = self._session.place
        if not place.message or self.is_tied_up(place.message):
            return
        if self._by_token or self._may_edit_by_channel:
            edit = self._by_token or editing(self._channels.at(place))
            self._leave_running(place.message, partial(self._retire, edit, self.moved(successor)))

    async def _retire(self, edit: Edit, notice: Screen) -> None:
        for pause in (*RETIRE_PAUSES, None):
            try:
                await edit(notice)
                break
            except failures.FAILURES as error:
                if pause is None or not failures.is_passing(error):
                    raise
                await asyncio.sleep(pause)
        if notice.rows:
            await asyncio.sleep(LAG_SECONDS)
            await edit(notice._replace(rows=()))

    @property
    def _by_token(self) -> Edit | None:
        return self._token[0] if self._token and self._channels.now() < self._token[1] else None

    @property
    def _is_private(self) -> bool:
        """Whether the message is private, so that only a token reaches it."""
        if self._was_private is None:
            return self._session.table.private
        return self._was_private

    @property
    def _has_channel(self) -> bool:
        return self._session.place.channel != NO_CHANNEL

    @property
    def _may_edit_by_channel(self) -> bool:
        """Whether the channel will do. Without Embed Links, an edit would lose the table."""
        needs = {failures.VIEW_CHANNEL, failures.EMBED_LINKS}
        return self._has_channel and not self._is_private and needs.isdisjoint(self.missing)

    async def _edit(self, place: Place, screen: Screen) -> None:
        assert place.message
        if by_token := self._by_token:
            try:
                await self._edit_in_time(place.message, by_token, screen)
                return
            except discord.HTTPException as error:
                if failures.is_passing(error) or error.code in _PAST_EDITING:
                    raise
                self._token = None  # using a dead token again counts against the bot's address
        if self._may_edit_by_channel:
            by_channel = editing(self._channels.at(place))
            edited = await self._edit_in_time(place.message, by_channel, screen)
            if screen.embed is not None and not edited.embeds:
                self.missing += (failures.EMBED_LINKS,)
                notice = self._notice(NO_EMBEDS, screen.rows)
                await self._edit_in_time(place.message, by_channel, notice)

    async def _edit_in_time(
        self, message: int, edit: Callable[[Screen], Awaitable[T]], screen: Screen
    ) -> T:
        request = await given_time(failures.REQUEST_SECONDS, edit(screen))
        if request.done():
            return request.result()

        async def see_out() -> None:
            await request
            if message != self._session.place.message:
                await self._retire(edit, self.moved())

        self._leave_running(message, see_out)
        raise TimeoutError

    async def _post(self, screen: Screen, retire: bool) -> None:
        channel, is_retry = self._session.place.channel, bool(self._nonce)
        self._nonce = self._nonce or secrets.token_hex(8)
        send = self._channels.get(channel).send(**screen.to_send(), nonce=self._nonce)
        request = await given_time(failures.REQUEST_SECONDS, send)
        if not request.done():
            self._leave_running(None, lambda: request)
            raise TimeoutError
        try:
            posted = request.result()
        except discord.Forbidden as error:
            if error.code == failures.MISSING_PERMISSIONS:
                # The first only: discord.py counts the rest as lost along with Send Messages.
                self.missing = self._channels.missing_in(channel)[:1] or (failures.SEND_MESSAGES,)
            raise
        if retire:
            self.retire(screen)
        await self.adopt(Place(channel, posted.id), None, is_private=False)
        if is_retry:  # Discord may have answered with what an earlier try posted
            self._redraw()

    def _leave_running(self, message: int | None, request: Callable[[], Awaitable[object]]) -> None:
        self._tied_up.append(message)

        async def run() -> None:
            try:
                await request()
            except failures.FAILURES as error:
                log.debug("A late request failed: %s (%s)", failures.describe(error), self._session)
            self._tied_up.remove(message)
            if message == self._session.place.message:
                self._redraw()

        self._channels.background.start(run())
