"""Jobs that run again and again, for as long as the bot does."""

import logging
from asyncio import sleep
from collections.abc import Awaitable, Callable

from bot.runtime.background import Background

log = logging.getLogger(__name__)

Job = Callable[[float], Awaitable[None]]


class Scheduler:
    """Runs each job in a task of its own, so that a slow or failing one holds up no other.

    Nothing is stored, and every process runs every job. So a job asks the database what is due at
    the time that it is given, and keeps to the servers that its process serves.
    """

    def __init__(self, now: Callable[[], float], outages: tuple[type[Exception], ...] = ()) -> None:
        self._now = now
        self._outages = outages
        self._background = Background()
        self._waiting: list[tuple[float, Job]] = []
        self._has_started = False

    def every(self, seconds: float, job: Job) -> None:
        """Run a job as the bot starts, and again `seconds` after each run has ended."""
        if self._has_started:
            self._background.start(self._repeat(seconds, job))
        else:
            self._waiting.append((seconds, job))

    def start(self) -> None:
        self._has_started = True
        while self._waiting:
            self.every(*self._waiting.pop(0))

    async def stop(self) -> None:
        await self._background.stop()

    async def _repeat(self, seconds: float, job: Job) -> None:
        name = getattr(job, "__qualname__", job)
        while True:
            try:
                await job(self._now())
            except self._outages as outage:
                log.warning("%s is put off until its next run: %r", name, outage)
            except Exception:
                log.exception("%s failed", name)
            await sleep(seconds)
