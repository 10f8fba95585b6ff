"""Background tasks that are held on to, logged if they fail, and stopped together."""

import asyncio
import logging
from collections.abc import Coroutine
from typing import Any

from bot.engine import BadSetup

log = logging.getLogger(__name__)


class Background:
    def __init__(self) -> None:
        self._running: set[asyncio.Task[Any]] = set()
        self._stopped = False

    def start(self, work: Coroutine[Any, Any, Any]) -> asyncio.Task[Any] | None:
        if self._stopped:
            work.close()
            return None
        task = asyncio.create_task(work)
        self._running.add(task)
        task.add_done_callback(self._done)
        return task

    def _done(self, task: asyncio.Task[Any]) -> None:
        self._running.discard(task)
        error = None if task.cancelled() else task.exception()
        if isinstance(error, BadSetup):  # it says all that the host needs
            log.error("%s", error)
        elif error:
            log.error("A background task failed", exc_info=error)

    async def stop(self) -> None:
        self._stopped = True
        for task in self._running:
            task.cancel()
        await asyncio.gather(*self._running, return_exceptions=True)
