"""The private panels on which waiting players pick a move. Each goes when its turn comes."""

from contextlib import suppress
from typing import NamedTuple

from bot.chat import failures
from bot.chat.reply import Reply, Sent
from bot.chat.screen import Screen
from bot.chat.shortcuts import editor
from bot.runtime.background import Background
from bot.tables import Session


class _Panel(NamedTuple):
    sent: Sent
    waiting_for: object
    hint: Screen | None
    """What stays in its place, since a hint is still of use when the turn comes."""


class PickPanels:
    def __init__(self, session: Session, background: Background) -> None:
        self._session, self._background = session, background
        self._open: dict[int, _Panel] = {}

    async def give(self, reply: Reply, player: int, screen: Screen, *, is_hint: bool) -> None:
        """Answer with a new panel, which lands in view, and take the last one away."""
        waiting_for = self._waiting_for(player)
        hint = screen._replace(rows=()) if is_hint else None
        self._keep(player, _Panel(await reply.send(screen), waiting_for, hint))

    async def update(self, reply: Reply, player: int, screen: Screen) -> None:
        """Answer a press on a panel. With no buttons left, it stays to say what became of that."""
        waiting_for, interaction = self._waiting_for(player), reply.interaction
        if player in self._open and self._open[player].sent.id == reply.pressed:
            del self._open[player]
        await reply.update(screen)
        if screen.rows:
            sent = Sent(reply.pressed, editor(interaction), interaction.delete_original_response)
            self._keep(player, _Panel(sent, waiting_for, None))

    def follow(self) -> None:
        """Take away those whose turn has come, or whose round has ended."""
        for player, panel in list(self._open.items()):
            if panel.waiting_for is None or panel.waiting_for != self._waiting_for(player):
                del self._open[player]
                self._background.start(_remove(panel.sent, panel.hint))

    def _keep(self, player: int, panel: _Panel) -> None:
        last, self._open[player] = self._open.get(player), panel
        if last and last.sent.id != panel.sent.id:
            self._background.start(_remove(last.sent))
        self.follow()  # the turn may have come while it was being sent

    def _waiting_for(self, player: int) -> object:
        table = self._session.table
        boxes = list(table.in_play.to_come(player)) if table.in_play else []
        return (table.dealt, boxes) if boxes else None


async def _remove(sent: Sent, leaving: Screen | None = None) -> None:
    with suppress(*failures.FAILURES):  # they have dismissed it
        if leaving:
            await sent.edit(leaving)
        elif sent.delete:
            await sent.delete()
