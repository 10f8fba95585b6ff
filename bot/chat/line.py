"""How long an interaction took to reach the bot, and the line in which it waits for its turn."""

import asyncio
from collections import deque
from contextvars import ContextVar
from typing import Any

Task = asyncio.Task[Any]

DRIFT = 0.001
"""Seconds a second by which our clock and Discord's may part."""
ALIKE_SECONDS = 0.5


class Backlog:
    """Measures how long each interaction took to arrive.

    It compares each one's age with the least of late, so our clock need not be right.

    >>> backlog = Backlog()
    >>> [round(backlog.wait(made << 22, now), 1) for made, now in [(0, -5), (100, -4.1), (200, 5)]]
    [0.0, 0.8, 9.8]
    """

    def __init__(self) -> None:
        self._least_age = 0.0
        self._last_at: float | None = None
        self._last_wait = self._wait_before = 0.0

    def wait(self, interaction: int, now: float) -> float:
        """The seconds that it was delayed. `now` counts from Discord's epoch, as an id does."""
        age = now - (interaction >> 22) / 1000
        gap = 0 if self._last_at is None else abs(now - self._last_at)
        usual = self._least_age + min(gap * DRIFT, 0.1)
        self._least_age, self._last_at = min(age, usual), now
        self._wait_before, self._last_wait = self._last_wait, age - self._least_age
        return self._last_wait

    def forgive(self, keeping: float) -> None:
        """Correct for our clock, if two in a row seemed as late as each other yet were alive.

        One alone may have met a stall, and forgiving that would let a dead one pass for fresh.
        """
        if abs(self._last_wait - self._wait_before) < ALIKE_SECONDS:
            self._least_age += max(0, self._last_wait - keeping)
            self._last_wait = min(self._last_wait, keeping)


class Line:
    """A queue for turns. A task keeps its turn until it leaves, or gives the turn up."""

    def __init__(self, at_once: int) -> None:
        self.at_once = at_once
        self._playing: set[Task] = set()
        self._waiting: deque[tuple[Task, asyncio.Future[bool], float]] = deque()

    def __len__(self) -> int:
        return len(self._waiting)

    @property
    def has_room(self) -> bool:
        return not self._waiting and len(self._playing) < self.at_once

    @property
    def longest_wait(self) -> float:
        return asyncio.get_running_loop().time() - self._waiting[0][2] if self._waiting else 0

    async def wait(self, task: Task) -> bool:
        """Wait for the task's turn. False if the line was dismissed first."""
        _LINE.set(self)
        if self.has_room:
            self._playing.add(task)
            return True
        loop = asyncio.get_running_loop()
        turn: asyncio.Future[bool] = loop.create_future()
        self._waiting.append((task, turn, loop.time()))
        self._move_up()  # `at_once` may have risen
        return await turn

    def leave(self, task: Task) -> None:
        self._playing.discard(task)
        self._move_up()

    def dismiss(self) -> None:
        while self._waiting:
            _, turn, _ = self._waiting.popleft()
            if not turn.cancelled():
                turn.set_result(False)

    def _move_up(self) -> None:
        while self._waiting and len(self._playing) < self.at_once:
            task, turn, _ = self._waiting.popleft()
            if not turn.cancelled():
                self._playing.add(task)
                turn.set_result(True)


_LINE: ContextVar[Line | None] = ContextVar("line", default=None)


def give_up_turn() -> None:
    """Let another task play while this one waits on Discord, so a slow channel stalls no other."""
    line, task = _LINE.get(), asyncio.current_task()
    if line is not None and task:
        line.leave(task)
