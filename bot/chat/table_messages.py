"""The messages of all the tables in memory."""

import asyncio
from collections.abc import Callable, Iterable

import discord

from bot.chat import failures
from bot.chat.table_message import TableMessage
from bot.runtime.background import Background
from bot.tables import Key, Place, Session

REDRAWS_A_SECOND = 20
"""After a restart. Discord allows a bot 50 requests a second in all."""
PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    attach_files=True,
)


class Messages:
    """Watches the pit on Discord's behalf."""

    def __init__(
        self, client: discord.Client, now: Callable[[], float], on_settled: Callable[[], None]
    ) -> None:
        self.now = now
        self.faces: dict[str, str] = {}
        self.background = Background()
        self._client, self._on_settled = client, on_settled
        self._by_table: dict[Key, TableMessage] = {}

    def of(self, session: Session) -> TableMessage:
        if session.is_put_away:  # it must not take the place of the table's next session
            return TableMessage(self, session)
        if session.key not in self._by_table:
            self._by_table[session.key] = TableMessage(self, session)
        return self._by_table[session.key]

    def changed(self, session: Session) -> None:
        table = session.table
        if table.is_open or session.place.message or session.key in self._by_table:
            self.of(session).redraw()

    def settled(self, session: Session) -> None:
        self.of(session).reveal()
        self._on_settled()

    def put_away(self, session: Session) -> None:
        self._by_table.pop(session.key, None)

    async def redraw_all(self, sessions: Iterable[Session]) -> None:
        """Timers begin afresh after a restart, so every countdown on show is wrong."""
        for done, session in enumerate(sessions, 1):
            if session.is_loaded and session.table.is_open and session.key not in self._by_table:
                self.changed(session)
            if done % REDRAWS_A_SECOND == 0:
                await asyncio.sleep(1)

    def chat(self, guild: int, channel: int, message: int) -> None:
        """Something was posted in a channel, and pushed its table up."""
        if table_message := self._by_table.get(Key(guild, channel)):
            table_message.posted_nearby(message)

    async def deleted(self, guild: int, channel: int, message: int) -> None:
        if table_message := self._by_table.get(Key(guild, channel)):
            await table_message.deleted(message)

    def invite(self) -> str:
        return discord.utils.oauth_url(self._client.application_id or 0, permissions=PERMISSIONS)

    def channel(self, channel: int) -> discord.PartialMessageable:
        return self._client.get_partial_messageable(channel)

    def missing_in(self, channel: int) -> tuple[str, ...]:
        """The permissions that the bot lacks in a channel, going by the gateway's events."""
        known = self._client.get_channel(channel)
        if isinstance(known, discord.abc.GuildChannel | discord.Thread):
            return failures.lacking(known.permissions_for(known.guild.me), known)
        return ()

    def at(self, place: Place) -> discord.PartialMessage:
        assert place.message
        return self.channel(place.channel).get_partial_message(place.message)
