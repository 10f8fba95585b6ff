"""How long a table waits."""

import asyncio
import math
from collections.abc import Callable

from bot.casino import Casino
from bot.engine import Round
from bot.tables.table import BaseTable, Stage

ALONE_SECONDS = 5
REGULARS_SECONDS = 8
"""From the first bet, if all who have bet are ready but one of the last round's has yet to."""
IDLE_SECONDS = 300
FIRST_CHIP_SECONDS = 5
CHIP_SECONDS = 3
"""What each later chip buys, so that cards do not come while someone is still tapping."""
GRACE_SECONDS = 10
"""What a player is given to finish changing their bet. The deal is put off by twice it at most."""
REVEAL_SECONDS = 1.2
"""For each frame of the dealer's play. This stays under a channel's five edits in five seconds."""
RESULT_SECONDS = 4
"""How long a result shows before the next round is dealt."""


def reveal_frames(round: Round) -> list[int]:
    """List how many of the dealer's cards each frame shows, before the result."""
    cards = len(round.dealer)
    return sorted({shown for shown in (1, 2, cards - 1) if 0 < shown < cards})


def revealed_at(table: BaseTable) -> float:
    return table.settled_at + REVEAL_SECONDS * len(reveal_frames(table.round)) if table.round else 0


class Clock:
    """Times what a table is asking. It is not stored, so nobody loses a turn to an outage.

    It goes by the event loop's steady time, which runs on evenly when the host's clock is set.
    """

    __slots__ = ("_began", "_not_before", "_question", "_result_at", "_settled_at")

    def __init__(self) -> None:
        self._question: tuple[Stage, int] | None = None
        self._began = self._not_before = self._result_at = -math.inf
        self._settled_at = 0.0

    def wait_at_least(self, seconds: float) -> None:
        self._not_before = max(self._not_before, _steady() + seconds)

    def result_shows_in(self, seconds: float) -> None:
        self._result_at = max(self._result_at, _steady() + seconds)

    @property
    def result_age(self) -> float:
        """For how long the last result has been shown. It is negative while the dealer plays."""
        return _steady() - self._result_at

    def seconds_left(self, table: BaseTable, casino: Casino, now: float) -> float | None:
        """Count down. `now` is the time of day, which only a stored moment is compared with."""
        stage, steady = table.stage, _steady()
        question = stage, table.since
        if question != self._question:
            self._question, self._began = question, steady
        if not table.round:
            self._result_at = -math.inf
        elif table.settled_at != self._settled_at:
            self._settled_at = table.settled_at
            self._result_at = steady + revealed_at(table) - max(now, table.settled_at)
        if (limit := table.mode.time_limit(table, casino)) is None:
            return None
        if (deadline := table.mode.fixed_deadline(table)) is not None:
            return deadline - now
        if stage is not Stage.BETTING:
            return limit - (steady - self._began)
        left = limit - (steady - max(self._began, self._result_at))
        grace = self._not_before - steady
        if grace > left and not table.everyone_is_ready:
            left = min(grace, left + 2 * GRACE_SECONDS)
        return max(left, RESULT_SECONDS - self.result_age)


class Timer:
    """Rings once. Most moves only put it off, which is cheap: it is set again when it is due."""

    __slots__ = ("_due", "_handle", "_on_ring", "_rings_at")

    def __init__(self, on_ring: Callable[[], None]) -> None:
        self._on_ring = on_ring
        self._handle: asyncio.TimerHandle | None = None
        self._due = self._rings_at = 0.0

    @property
    def is_set(self) -> bool:
        return self._handle is not None

    def set(self, seconds: float) -> None:
        loop, seconds = asyncio.get_running_loop(), max(0, seconds)
        self._due = loop.time() + seconds
        if not self._handle or self._due < self._rings_at:
            self.stop()
            self._handle, self._rings_at = loop.call_later(seconds, self._ring), self._due

    def stop(self) -> None:
        if self._handle:
            self._handle.cancel()
            self._handle = None

    def _ring(self) -> None:
        self._handle = None
        if self._due > self._rings_at:
            self.set(self._due - _steady())
        else:
            self._on_ring()


def _steady() -> float:
    return asyncio.get_running_loop().time()
