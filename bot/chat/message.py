"""The one writer of a table's message. It always sends the newest state, one request at a time."""

import asyncio
import logging
from collections.abc import Awaitable
from typing import TYPE_CHECKING

import discord

from bot.chat import trouble
from bot.chat.reply import Edit, Reply, Sent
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
TOKEN_SECONDS = 14 * 60
OLD_SECONDS = 50 * 60
"""Discord rations edits to a message that is over an hour old."""
BURIED_UNDER = 8

_PAST_EDITING = (trouble.UNKNOWN_MESSAGE, trouble.THREAD_ARCHIVED, trouble.TOO_MANY_EDITS)


class TableMessage:
    def __init__(self, messages: "Messages", session: Session) -> None:
        self._messages, self._session = messages, session
        self._pen = asyncio.Lock()
        self._token: tuple[Edit, float] | None = None
        self._missing: tuple[str, ...] = ()
        self._is_behind = self._is_catching_up = False
        self._frames: list[int] = []
        self._frame_timer: asyncio.TimerHandle | None = None
        self._pinged: set[int] = set()
        self._is_out_of_reach = False
        """Discord refused for good, so nothing more is tried until someone plays here again."""
        self._chat_below = 0

    @property
    def is_in_view(self) -> bool:
        message = self._session.place.message
        if (
            not message
            or self._is_out_of_reach
            or not (self._by_token or self._may_edit_by_channel)
        ):
            return False
        age = self._messages.now() - discord.utils.snowflake_time(message).timestamp()
        return self._chat_below < BURIED_UNDER and age < OLD_SECONDS

    @property
    def _by_token(self) -> Edit | None:
        return self._token[0] if self._token and self._messages.now() < self._token[1] else None

    @property
    def _may_edit_by_channel(self) -> bool:
        """Without Embed Links, Discord would take the edit and drop the table from it."""
        return "View Channel" not in self._missing and "Embed Links" not in self._missing

    async def answer(self, reply: Reply) -> None:
        """Answer a press on the table's message, with one request if the pen is free."""
        interaction, session = reply.interaction, self._session
        assert interaction.message
        assert interaction.channel_id
        pressed = Place(interaction.channel_id, interaction.message.id)
        if not session.table.solo and interaction.message.id < (session.place.message or 0):
            self.redraw()
            await reply.update(Screen(text="This table has moved further down."))
            return
        self._note(interaction)
        sent = Sent(pressed.message, interaction.edit_original_response)
        try:
            if self._pen.locked():
                await reply.defer()
                async with self._pen:
                    if session.table.solo or pressed == session.place:
                        await self._adopt(pressed, sent)
                self.redraw()
                return
            async with self._pen:
                async with asyncio.timeout(trouble.REQUEST_SECONDS):
                    await reply.update(self._draw())
                await self._adopt(pressed, sent)
        except trouble.FAILURES as error:
            self._failed(error)
            if pressed != session.place:
                await self._adopt(pressed, None)
            self.redraw()

    async def post(self, reply: Reply, *, keep_last: bool = False) -> None:
        """Answer a command with the table as a new message. The last one loses its buttons."""
        async with self._pen:
            await self._post(reply, keep_last)

    async def post_unless_in_view(self, reply: Reply, receipt: str | None) -> None:
        """Answer a bet with a private receipt, if the table can be seen without a new message."""
        self._missing = trouble.missing_permissions(reply.interaction)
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
            self._retire()
        await self._adopt(Place(channel, sent.id if sent else None), sent)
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
        self._chat_below += message > (self._session.place.message or message)

    async def lose(self) -> None:
        """The message has been deleted."""
        self._token = None
        await self._session.move(Place(self._session.place.channel))
        if self._session.table.stakes:
            self.redraw()

    def _note(self, interaction: discord.Interaction) -> None:
        self._missing, self._is_out_of_reach = trouble.missing_permissions(interaction), False

    def _draw(self) -> Screen:
        session, table = self._session, self._session.table
        if table.stage is not Stage.IDLE:
            self._frames = []
        if self._frames and not self._frame_timer:
            loop = asyncio.get_running_loop()
            self._frame_timer = loop.call_later(REVEAL_SECONDS, self._next_frame)
        self._is_behind = False
        self._ping()
        scene = Scene(
            *(session.key, table, session.players, session.casino, session.deadline),
            *(self._messages.faces, self._missing, self._frames[0] if self._frames else None),
        )
        return solo.draw(scene) if table.solo else shared.draw(scene)

    def _next_frame(self) -> None:
        self._frames, self._frame_timer = self._frames[1:], None
        self.redraw()

    async def _catch_up(self) -> None:
        pauses = iter(RETRY_SECONDS)
        try:
            while self._is_behind and not self._is_out_of_reach:
                try:
                    async with self._pen, asyncio.timeout(trouble.REQUEST_SECONDS):
                        if self._is_behind:
                            await self._write()
                except trouble.FAILURES as error:
                    self._failed(error)
                    self._is_behind, self._is_out_of_reach = True, not trouble.is_passing(error)
                    if self._is_out_of_reach or not (pause := next(pauses, None)):
                        return
                    await asyncio.sleep(pause)
        finally:
            self._is_catching_up = False

    async def _write(self) -> None:
        """Edit the message by the best means left, or else post the table again."""
        screen, table = self._draw(), self._session.table
        may_post = not self._missing and (table.solo or table.is_open)
        between_rounds = not table.solo and not table.in_play and not self._frames
        if self._session.place.message and may_post and between_rounds and not self.is_in_view:
            try:
                return await self._post_afresh(screen, retire=True)
            except discord.Forbidden:
                may_post, self._missing = False, ("Send Messages",)
                screen = self._draw()
        if self._session.place.message:
            try:
                return await self._edit(screen)
            except discord.HTTPException as error:
                if error.code not in _PAST_EDITING or not may_post:
                    raise
        return await self._post_afresh(screen, retire=False) if may_post else None

    async def _edit(self, screen: Screen) -> None:
        if edit := self._by_token:
            try:
                await edit(**screen.to_edit())
                return
            except discord.HTTPException as error:
                if trouble.is_passing(error):
                    raise
                self._token = None  # using a dead token again counts against the bot's address
        if self._may_edit_by_channel:
            await self._messages.at(self._session.place).edit(**screen.to_edit())

    async def _post_afresh(self, screen: Screen, retire: bool) -> None:
        channel = self._session.place.channel
        posted = await self._messages.channel(channel).send(**screen.to_send())
        if retire:
            self._retire()
        await self._adopt(Place(channel, posted.id), None)

    def _retire(self) -> None:
        """Take the buttons off the message, which is being left behind."""
        place = self._session.place
        if place.message and (self._by_token or self._may_edit_by_channel):
            edit = self._by_token or self._messages.at(place).edit
            self._messages.chores.start(self._quietly(edit(view=None)))

    async def _adopt(self, place: Place, sent: Sent | None) -> None:
        if place != self._session.place:
            self._chat_below = 0
        self._token = sent and (sent.edit, self._messages.now() + TOKEN_SECONDS)
        await self._session.move(place)

    def _ping(self) -> None:
        """Edits never notify, so those who asked get a message when the table turns to them."""
        session, round = self._session, self._session.table.in_play
        waiting = set(round.waiting) if round and not session.table.solo else set()
        newly = [session.players[player] for player in waiting - self._pinged]
        self._pinged = waiting
        users = [discord.Object(p.user_id) for p in newly if p.ping and p.user_id]
        if users and not self._missing:
            ping = self._messages.channel(session.place.channel).send(
                " ".join(f"<@{user.id}>" for user in users) + " it is your turn.",
                allowed_mentions=discord.AllowedMentions(users=users),
                delete_after=session.casino.turn_seconds,
            )
            self._messages.chores.start(self._quietly(ping))

    async def _quietly(self, request: Awaitable[object]) -> None:
        try:
            async with asyncio.timeout(trouble.REQUEST_SECONDS):
                await request
        except trouble.FAILURES as error:
            log.debug("A courtesy failed: %s (%s)", trouble.describe(error), self._session)

    def _failed(self, error: BaseException) -> None:
        level = logging.ERROR if trouble.code(error) == trouble.BAD_BODY else logging.WARNING
        log.log(level, "Could not show the table: %s (%s)", trouble.describe(error), self._session)
