"""What a table's message shows just now, with the dealer's cards turned one by one."""

import asyncio
from collections.abc import Callable, Hashable, Mapping, Sequence

from bot.chat.scope import NO_CHANNEL
from bot.chat.screen import Screen
from bot.chat.table import marks
from bot.chat.table.hands import Faces
from bot.chat.table.scene import Scene, Views
from bot.engine import Text
from bot.tables import Session, boxes
from bot.tables.clock import REVEAL_SECONDS, reveal_frames


class TableDrawing:
    """Draws one table with its mode's views, and times the dealer's frames."""

    def __init__(
        self, session: Session, views: Mapping[str, Views], faces: Faces, redraw: Callable[[], None]
    ) -> None:
        self._views = views
        self._session, self._faces, self._redraw = session, faces, redraw
        self._frames: list[int] = []
        """How many of the dealer's cards each frame still to come shows."""
        self._frame_timer: asyncio.TimerHandle | None = None
        self._frames_to_result: int | None = None
        """From what was last drawn, or None once the result has been shown."""
        self._boxes_timer: asyncio.TimerHandle | None = None
        self.is_among_strangers = session.place.channel == NO_CHANNEL
        """Whether it is shown through a user install, where the player's wallet is their DMs'."""
        self.tip: tuple[int, Sequence[Text]] = 0, ()
        """With the version at which its round was dealt, so that no other round shows it."""
        self._worked_out: dict[Hashable, object] = {}

    @property
    def is_revealing(self) -> bool:
        table = self._session.table
        is_shown = table.is_open or table.mode.has_own_purse  # a game may close with its last card
        return bool(self._frames and table.round and is_shown and not table.in_play)

    def reveal(self) -> None:
        """At a shared table, begin to show a settled round's dealer cards one by one."""
        table = self._session.table
        if table.round and table.mode.is_shared:
            self._worked_out.clear()
            self._frames = reveal_frames(table.round)
            self._frames_to_result = len(self._frames)

    def shown(self) -> None:
        """Note that the last drawing has reached Discord. If that was slow, put the deal off."""
        if self._frames_to_result is not None:
            self._session.result_shows_in(self._frames_to_result * REVEAL_SECONDS)
            self._frames_to_result = self._frames_to_result or None

    def draw(self, missing: Sequence[Text], notice: Text) -> Screen:
        if not self.is_revealing:
            self._frames = []
        elif not self._frame_timer:
            loop = asyncio.get_running_loop()
            self._frame_timer = loop.call_later(REVEAL_SECONDS, self._next_frame)
        if self._frames_to_result is not None:
            self._frames_to_result = len(self._frames)
        table = self._session.table
        if table.mode.is_shared:
            self._redraw_when_boxes_come_free()
        return marks.marked(self._views[table.mode.name].table(self.scene(missing, notice)), table)

    def receipt(self, player: int) -> Screen:
        draw = self._views[self._session.table.mode.name].receipt
        assert draw
        scene = self.scene()
        scene.last_move = self._session.last_move(player)
        return draw(scene, player)

    def scene(self, missing: Sequence[Text] = (), notice: Text = "") -> Scene:
        session, (tipped, tip) = self._session, self.tip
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
            now=session.now(),
            payout=session.payout,
            hides_balance=self.is_among_strangers and not session.table.private,
            tip=tip if tipped == session.table.dealt else (),
            worked_out=self._worked_out,
        )

    def _redraw_when_boxes_come_free(self) -> None:
        table, now = self._session.table, self._session.now()
        if self._boxes_timer:
            self._boxes_timer.cancel()
        if table.is_open and not table.in_play and boxes.kept(table, now):
            left = table.settled_at + boxes.KEPT_SECONDS - now
            self._boxes_timer = asyncio.get_running_loop().call_later(left + 0.1, self._redraw)

    def _next_frame(self) -> None:
        self._frames, self._frame_timer = self._frames[1:], None
        self._redraw()
