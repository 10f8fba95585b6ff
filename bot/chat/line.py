"""The line in which interactions wait for their turn, when more come than can be played at once."""

import asyncio
from collections import deque
from typing import Any

Task = asyncio.Task[Any]


class Line:
    """First come, first served. A task keeps its turn until it `leave`s."""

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
        """True once it is the task's turn, or False if the line was sent home first."""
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

    def send_home(self) -> None:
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
