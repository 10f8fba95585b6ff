"""What a table's message shows just now, with the dealer's cards turned one by one."""

import asyncio
from collections.abc import Callable

from bot.tables import Session
from bot.tables.clock import REVEAL_SECONDS, reveal_frames
from bot.views import contest, contest_receipts, crowd, receipts, shared, solo
from bot.views.hands import Faces
from bot.views.scene import Scene
from bot.views.screen import Screen

VIEWS: dict[str, Callable[[Scene], Screen]] = {
    "solo": solo.draw,
    "seats": shared.draw,
    "crowd": crowd.draw,
    "contest": contest.draw,
}


class TableDrawing:
    def __init__(self, session: Session, faces: Faces, redraw: Callable[[], None]) -> None:
        self._session, self._faces, self._redraw = session, faces, redraw
        self._frames: list[int] = []
        """How many of the dealer's cards each frame still to come shows."""
        self._frame_timer: asyncio.TimerHandle | None = None
        self.tips: dict[int, list[str]] = {}
        """By the version at which its round was dealt, so that no other round shows it."""

    @property
    def is_revealing(self) -> bool:
        table = self._session.table
        return bool(self._frames and table.round and table.is_open and not table.in_play)

    def reveal(self) -> None:
        """The round is settled; at a shared table, show the dealer's cards one by one."""
        table = self._session.table
        if table.round and table.mode.is_shared:
            self._frames = reveal_frames(table.round)

    def draw(self, missing: tuple[str, ...], notice: str) -> Screen:
        if not self.is_revealing:
            self._frames = []
        elif not self._frame_timer:
            loop = asyncio.get_running_loop()
            self._frame_timer = loop.call_later(REVEAL_SECONDS, self._next_frame)
        return VIEWS[self._session.table.mode.name](self.scene(missing, notice))

    def receipt(self, player: int) -> Screen:
        draw = contest_receipts.draw if self._session.table.contest else receipts.draw
        return draw(self.scene(), player)

    def scene(self, missing: tuple[str, ...] = (), notice: str = "") -> Scene:
        session = self._session
        return Scene(
            session.key,
            session.table,
            session.players,
            session.casino,
            session.deadline,
            self._faces,
            missing=missing,
            revealed=self._frames[0] if self.is_revealing else None,
            notice=notice,
            tip=self.tips.get(session.table.dealt, ()),
        )

    def _next_frame(self) -> None:
        self._frames, self._frame_timer = self._frames[1:], None
        self._redraw()
