"""The messages of all the tables in memory."""

import asyncio
from collections.abc import Callable, Iterable

from bot.chat.channels import Channels
from bot.chat.table_message import TableMessage
from bot.tables import Key, Session

REDRAWS_A_SECOND = 20
"""After a restart. Discord allows a bot 50 requests a second in all."""


class Messages:
    """Watches the pit on Discord's behalf."""

    def __init__(self, channels: Channels, on_settled: Callable[[], None]) -> None:
        self.faces: dict[str, str] = {}
        self.on_changed: Callable[[Session], None] = lambda session: None
        self._channels, self._on_settled = channels, on_settled
        self._by_table: dict[Key, TableMessage] = {}
        self._by_channel: dict[int, dict[Key, TableMessage]] = {}
        """The shared ones: a channel's own table, and its contests."""

    def of(self, session: Session) -> TableMessage:
        if session.is_put_away:  # it must not take the place of the table's next session
            return TableMessage(self._channels, session, self.faces)
        if session.key not in self._by_table:
            message = TableMessage(self._channels, session, self.faces)
            self._by_table[session.key] = message
            if not session.is_solo:
                self._by_channel.setdefault(session.place.channel, {})[session.key] = message
        return self._by_table[session.key]

    def changed(self, session: Session) -> None:
        table = session.table
        if table.is_open or session.place.message or session.key in self._by_table:
            self.of(session).redraw()
        self.on_changed(session)

    def settled(self, session: Session) -> None:
        self.of(session).reveal()
        self._on_settled()

    def put_away(self, session: Session) -> None:
        self._by_table.pop(session.key, None)
        neighbours = self._by_channel.get(session.place.channel, {})
        if neighbours.pop(session.key, None) and not neighbours:
            del self._by_channel[session.place.channel]

    async def redraw_all(self, sessions: Iterable[Session]) -> None:
        """Timers begin afresh after a restart, so every countdown on show is wrong."""
        for done, session in enumerate(sessions, 1):
            if session.is_loaded and session.table.is_open and session.key not in self._by_table:
                self.changed(session)
            if done % REDRAWS_A_SECOND == 0:
                await asyncio.sleep(1)

    def chat(self, guild: int, channel: int, message: int) -> None:
        """Something was posted in a channel, and pushed its table up."""
        for table_message in self._by_channel.get(channel, {}).values():
            table_message.posted_nearby(message)

    async def deleted(self, guild: int, channel: int, message: int) -> None:
        for table_message in list(self._by_channel.get(channel, {}).values()):
            await table_message.deleted(message)
