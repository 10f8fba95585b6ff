"""The process that does the slow work."""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Executor, ProcessPoolExecutor
from typing import TypeVar, TypeVarTuple

Args = TypeVarTuple("Args")
T = TypeVar("T")


def _new_process() -> Executor:
    return ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _settle_in)


def _settle_in() -> None:
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the bot's to handle
    threading.Thread(target=_leave_with_the_bot, daemon=True).start()


def _leave_with_the_bot() -> None:
    """A bot that was killed cannot send its worker home."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)


class Worker:
    def __init__(self, new_executor: Callable[[], Executor] = _new_process) -> None:
        self._new_executor = new_executor
        self._executor = new_executor()
        self._aside = asyncio.Lock()

    async def run(self, job: Callable[[*Args], T], *args: *Args) -> T:
        loop, executor = asyncio.get_running_loop(), self._executor
        try:
            return await loop.run_in_executor(executor, job, *args)
        except BrokenExecutor:  # it was killed, perhaps for want of memory
            if executor is self._executor:
                self._executor = self._new_executor()
            return await loop.run_in_executor(self._executor, job, *args)

    async def run_aside(self, job: Callable[[*Args], T], *args: *Args) -> T:
        """For a job of several seconds, which hints should not wait behind. One runs at a time."""
        async with self._aside:
            helper = Worker(self._new_executor)
            try:
                return await helper.run(job, *args)
            finally:
                helper.stop()

    def stop(self) -> None:
        self._executor.shutdown(wait=False, cancel_futures=True)
