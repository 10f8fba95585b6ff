"""A real database that takes no time on the fake clock, unless it is told to be slow or fail."""

import asyncio
import threading
from collections import deque
from typing import NamedTuple

from bot.store import Unavailable, open_database
from bot.store.audit import audit


class Store:
    """The real driver runs on a loop in another thread, while the caller's whole loop waits."""

    def __init__(self, place):
        self._place, self._loop = place, asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)

    def __enter__(self):
        self._thread.start()
        self.db = self.run(open_database(self._place))
        return self

    def __exit__(self, *_):
        self.run(self.db.close())
        self.run(self._loop.shutdown_default_executor())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def run(self, work):
        return asyncio.run_coroutine_threadsafe(work, self._loop).result()

    def rows(self, sql, **params):
        return [tuple(row) for row in self.run(self.db.read(sql, **params))]

    def audit(self):
        return self.run(audit(self.db)).faults


class Fate(NamedTuple):
    """What becomes of one call to the store."""

    before: float = 0
    after: float = 0
    fails: bool = False
    lands: bool = False
    """Whether a call that fails has taken effect even so."""


class Fates:
    """Commits meet the fates in `commits`, in order. Other calls ask `otherwise`."""

    def __init__(self):
        self.commits, self.otherwise = deque(), Fate

    def next(self, is_commit):
        return self.commits.popleft() if is_commit and self.commits else self.otherwise()


class FlakyDriver:
    """The part of `Driver` that a running bot uses."""

    def __init__(self, store, life, fates, on_commit):
        self._store, self._life, self._fates, self._on_commit = store, life, fates, on_commit
        self._real, self.dialect = store.db.driver, store.db.driver.dialect

    async def read(self, sql, params, *, slow=False):
        def read():
            return self._store.run(self._real.read(sql, params, slow=slow))

        return await self._call(read, self._fates.next(is_commit=False))

    async def commit(self, group):
        def commit():
            results = self._store.run(self._real.commit(group))
            self._on_commit()
            return results

        return await self._call(commit, self._fates.next(is_commit=True))

    async def _call(self, real, fate):
        await asyncio.sleep(fate.before)
        self._life.check()
        result = real() if fate.lands or not fate.fails else None
        await asyncio.sleep(fate.after)
        if fate.fails:
            raise Unavailable("an injected fault")
        return result
