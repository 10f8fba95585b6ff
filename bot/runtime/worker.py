"""The process that does the slow work."""

import asyncio
import logging
import multiprocessing
import os
import signal
import threading
from collections.abc import AsyncIterator, Callable
from concurrent.futures import BrokenExecutor, Executor, ProcessPoolExecutor
from contextlib import asynccontextmanager, suppress
from importlib import import_module
from typing import TypeVar, TypeVarTuple

from bot.engine import Message, Refusal

log = logging.getLogger(__name__)
Args = TypeVarTuple("Args")
T = TypeVar("T")

JOB_SECONDS = 20
ASIDE_SECONDS = 120
OVERDUE = Message("That took too long. Try again soon.")


def _new_process() -> Executor:
    return ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _settle_in)


def _settle_in() -> None:
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the bot's to handle
    threading.Thread(target=_leave_with_the_bot, daemon=True).start()


def _leave_with_the_bot() -> None:
    """Exit when the bot does, since a bot that was killed cannot stop its worker."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)


def _load_odds() -> None:
    import_module("bot.odds")


class Overdue(Refusal):
    """A job ran past its time limit."""


class Worker:
    def __init__(self, new_executor: Callable[[], Executor] = _new_process) -> None:
        self.is_stuck = False
        """Whether its last job ran out of time."""
        self._new_executor = new_executor
        self._executor = new_executor()
        self._turn, self._unhurried, self._aside = asyncio.Lock(), asyncio.Lock(), asyncio.Lock()
        self._seconds = JOB_SECONDS

    async def run(self, job: Callable[[*Args], T], *args: *Args) -> T:
        """Run a job that someone is waiting for. Its time limit runs from its turn."""
        async with self._turn:
            try:
                return await self._run(job, *args)
            except BrokenExecutor:  # it was killed, perhaps for want of memory
                self._replace()
                return await self._run(job, *args)

    async def run_unhurried(self, job: Callable[[*Args], T], *args: *Args) -> T:
        """Run a job from a queue of its own, so that at most one is ever ahead of a hint."""
        async with self._unhurried:
            return await self.run(job, *args)

    async def run_aside(self, job: Callable[[*Args], T], *args: *Args) -> T:
        """Run a job of several seconds in another process, one at a time, so no hint waits."""
        async with self.aside() as helper:
            return await helper.run(job, *args)

    @asynccontextmanager
    async def aside(self) -> AsyncIterator["Worker"]:
        """Lend a second process for a series of long jobs. It ends with them, to save memory."""
        async with self._aside:
            helper = Worker(self._new_executor)
            helper._seconds = ASIDE_SECONDS
            try:
                yield helper
            finally:
                helper.stop()

    async def warm_up(self, now: float) -> None:
        """Load the odds before the first hint, and find a stuck process before a player does."""
        with suppress(Overdue):  # it has been logged, and replaced
            await self.run_unhurried(_load_odds)

    def stop(self) -> None:
        """Kill the worker. Jobs store nothing, and a stuck one would hold up the bot's exit."""
        processes = list((getattr(self._executor, "_processes", None) or {}).values())
        self._executor.shutdown(wait=False, cancel_futures=True)
        for process in processes:
            process.kill()

    async def _run(self, job: Callable[[*Args], T], *args: *Args) -> T:
        running = asyncio.get_running_loop().run_in_executor(self._executor, job, *args)
        try:
            result = await asyncio.wait_for(running, self._seconds)
        except TimeoutError:
            log.warning("The worker is stuck on %s, so it is being replaced", job)
            self.is_stuck = True
            self._replace()
            raise Overdue(OVERDUE) from None
        self.is_stuck = False
        return result

    def _replace(self) -> None:
        self.stop()
        self._executor = self._new_executor()
