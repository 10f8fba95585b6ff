"""What a table's message shows just now, with the dealer's cards turned one by one."""

import asyncio
from collections.abc import Callable

from bot.tables import Session, Stage
from bot.views import shared, solo
from bot.views.hands import Faces
from bot.views.scene import Scene
from bot.views.screen import Screen

REVEAL_SECONDS = 1.2
"""Four edits at this pace stay under a channel's limit of about five in five seconds."""


class TableDrawing:
    def __init__(self, session: Session, faces: Faces, redraw: Callable[[], None]) -> None:
        self._session, self._faces, self._redraw = session, faces, redraw
        self._frames: list[int] = []
        """How many of the dealer's cards each frame still to come shows."""
        self._frame_timer: asyncio.TimerHandle | None = None

    @property
    def is_revealing(self) -> bool:
        return bool(self._frames) and self._session.table.stage is Stage.IDLE

    def reveal(self) -> None:
        """The round is settled; at a shared table, show the dealer's cards one by one."""
        table = self._session.table
        if table.round and table.mode.is_shared:
            self._frames = sorted({1, 2, len(table.round.dealer) - 1} - {len(table.round.dealer)})

    def draw(self, missing: tuple[str, ...], notice: str) -> Screen:
        session, table = self._session, self._session.table
        if not self.is_revealing:
            self._frames = []
        elif not self._frame_timer:
            loop = asyncio.get_running_loop()
            self._frame_timer = loop.call_later(REVEAL_SECONDS, self._next_frame)
        scene = Scene(
            session.key,
            table,
            session.players,
            session.casino,
            session.deadline,
            self._faces,
            missing=missing,
            revealed=self._frames[0] if self._frames else None,
            notice=notice,
        )
        return solo.draw(scene) if table.solo else shared.draw(scene)

    def _next_frame(self) -> None:
        self._frames, self._frame_timer = self._frames[1:], None
        self._redraw()
