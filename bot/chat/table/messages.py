"""The messages of all the tables in memory."""

import asyncio
from collections.abc import Iterable

from bot.chat.channels import Channels
from bot.chat.table.message import TableMessage
from bot.chat.table.scene import Views
from bot.tables import Key, Session, Watcher

REDRAWS_A_SECOND = 20
"""After a restart. Discord allows a bot 50 requests a second in all."""


class Messages(Watcher):
    """Watches the pit on Discord's behalf."""

    def __init__(self, channels: Channels) -> None:
        self.faces: dict[str, str] = {}
        self.views: dict[str, Views] = {}
        """By the name of the mode that they draw."""
        self._channels = channels
        self._by_table: dict[Key, TableMessage] = {}
        self._by_channel: dict[int, dict[Key, TableMessage]] = {}
        """The shared ones: a channel's own table, and its other games."""

    def of(self, session: Session) -> TableMessage:
        if session.key in self._by_table and not session.is_put_away:
            return self._by_table[session.key]
        message = TableMessage(self._channels, session, self.views, self.faces)
        if not session.is_put_away:  # it must not take the place of the table's next session
            self._by_table[session.key] = message
            if not session.is_solo:
                self._by_channel.setdefault(session.place.channel, {})[session.key] = message
        return message

    def changed(self, session: Session) -> None:
        table = session.table
        if table.is_open or session.place.message or session.key in self._by_table:
            self.of(session).redraw()

    def settled(self, session: Session) -> None:
        self.of(session).drawing.reveal()

    def put_away(self, session: Session) -> None:
        self._by_table.pop(session.key, None)
        neighbours = self._by_channel.get(session.place.channel, {})
        if neighbours.pop(session.key, None) and not neighbours:
            del self._by_channel[session.place.channel]

    async def redraw_all(self, sessions: Iterable[Session]) -> None:
        """Redraw the open tables after a restart, which has begun their timers afresh."""
        for done, session in enumerate(sessions, 1):
            if session.is_loaded and session.table.is_open and session.key not in self._by_table:
                self.changed(session)
            if done % REDRAWS_A_SECOND == 0:
                await asyncio.sleep(1)

    def chat(self, guild: int, channel: int, message: int) -> None:
        """Note that something was posted in a channel, and pushed its tables up."""
        for table_message in self._by_channel.get(channel, {}).values():
            table_message.delivery.posted_nearby(message)

    async def deleted(self, guild: int, channel: int, message: int) -> None:
        for table_message in list(self._by_channel.get(channel, {}).values()):
            await table_message.deleted(message)
