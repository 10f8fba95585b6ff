"""Each crowd player's private receipt. They have one at a time, and it follows the round."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from bot.chat import failures
from bot.chat.channels import Channels
from bot.chat.reply import Reply, Sent
from bot.chat.screen import Screen
from bot.chat.table.delivery import TOKEN_SECONDS
from bot.chat.wording import speaking
from bot.engine import Text
from bot.tables import Session

EDITS_A_SECOND = 25
"""Each goes by its own token, so no limit of Discord's binds them. This spares the bot's CPU."""


class _Receipt(NamedTuple):
    sent: Sent
    text: Text | None
    expires: float
    language: str


class Receipts:
    """Gives a table's receipts, and keeps them up to date."""

    def __init__(self, session: Session, channels: Channels, draw: Callable[[int], Screen]) -> None:
        self._session, self._channels, self._draw = session, channels, draw
        self._given: dict[int, _Receipt] = {}
        self._due: dict[int, None] = {}
        self._moment: object = None
        self._is_updating = False

    async def give(self, reply: Reply, note: Text | None = None) -> None:
        """Answer with a new receipt, which lands in view, and take the last one away."""
        seated = self._session.player_of(reply.interaction.user.id)
        player, moment = seated.id if seated else 0, self._moment
        screen = self._screen(player, reply.scope.language)
        if note:
            screen = screen._replace(text=f"{note}\n{screen.text}")
        sent = await reply.send(screen)
        if not seated:
            return
        now, last = self._channels.now(), self._given.get(player)
        self._given[player] = _Receipt(sent, screen.text, now + TOKEN_SECONDS, reply.scope.language)
        if moment != self._moment:
            self._update_soon([player])
        if last and last.sent.delete and now < last.expires:
            with suppress(*failures.FAILURES):
                await last.sent.delete()

    def follow(self, moment: object) -> None:
        """Update every receipt, if the table is being drawn at a new moment of its round."""
        if moment != self._moment:
            self._moment = moment
            self._update_soon(list(self._given))

    def _screen(self, player: int, language: str) -> Screen:
        with speaking(language, self._session.casino):
            screen = self._draw(player)
            return screen._replace(text=str(screen.text))

    def _update_soon(self, players: list[int]) -> None:
        self._due |= dict.fromkeys(players)
        if self._due and not self._is_updating:
            self._is_updating = True
            self._channels.background.start(self._update_all())

    async def _update_all(self) -> None:
        try:
            while self._due and not self._session.is_put_away:
                batch = list(self._due)[:EDITS_A_SECOND]
                for player in batch:
                    del self._due[player]
                await asyncio.gather(*map(self._update, batch), asyncio.sleep(1))
        finally:
            self._is_updating = False

    async def _update(self, player: int) -> None:
        receipt, table = self._given.get(player), self._session.table
        seat = table.seat(player)
        was_dealt_in = table.round and player in table.round.boxes
        is_concerned = (
            was_dealt_in or player in table.stacks or seat.held_by or seat.state is not None
        )
        if not (receipt and is_concerned and self._channels.now() < receipt.expires):
            self._given.pop(player, None)
            return
        screen = self._screen(player, receipt.language)
        if screen.text == receipt.text:
            return
        self._given[player] = receipt._replace(text=screen.text)
        try:
            await receipt.sent.edit(screen)
        except failures.FAILURES:  # they dismissed it, or have a newer one
            if self._given.get(player, receipt).sent is receipt.sent:
                self._given.pop(player, None)
