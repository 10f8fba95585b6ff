"""An event loop on a fake clock, which jumps to the next timer whenever there is nothing to do."""

import asyncio
import selectors
from contextvars import ContextVar, copy_context
from weakref import WeakSet

_life = ContextVar("life", default=None)


class FakeClockLoop(asyncio.SelectorEventLoop):
    """It watches no sockets and waits for no threads, so a run is the same every time."""

    def __init__(self):
        self.elapsed = 0.0
        super().__init__(_Jumping(self))

    def time(self):
        return self.elapsed

    def create_task(self, coro, **options):
        task = super().create_task(coro, **options)
        if life := (options.get("context") or copy_context()).get(_life):
            life.tasks.add(task)
        return task

    def run_in_executor(self, executor, job, *args):
        async def in_this_thread():
            return job(*args)

        return self.create_task(in_this_thread())


class _Jumping(selectors.SelectSelector):
    def __init__(self, loop):
        super().__init__()
        self._loop = loop

    def select(self, timeout=None):
        if timeout is None:
            raise RuntimeError("Deadlock: every task waits, and no timer is set.")
        self._loop.elapsed += timeout
        return []


class Life:
    """All that one process would hold: whatever runs in `context`, and what that starts."""

    def __init__(self):
        self.tasks, self.is_over = WeakSet(), False
        self.context = copy_context()
        self.context.run(_life.set, self)

    def start(self, work):
        return asyncio.get_running_loop().create_task(work, context=self.context.copy())

    @property
    def running(self):
        return [task for task in self.tasks if not task.done()]

    @property
    def timers(self):
        scheduled = asyncio.get_running_loop()._scheduled
        return [t for t in scheduled if not t.cancelled() and t._context.get(_life) is self]

    def check(self):
        """For the doors to the outside: a dead process's `finally` blocks get nothing done."""
        if self.is_over:
            raise asyncio.CancelledError

    async def end(self):
        self.is_over = True
        await asyncio.sleep(0)  # a task that is cancelled before its first step is never awaited
        while running := self.running + self.timers:
            for task_or_timer in running:
                task_or_timer.cancel()
            await asyncio.sleep(0)
