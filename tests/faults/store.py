"""A real database that takes no time on the fake clock, unless it is told to be slow or fail."""

import asyncio
import threading
from collections import deque
from contextlib import asynccontextmanager
from typing import NamedTuple

from bot.casino.audit import audit
from bot.db import Unavailable, open_database, sqlite
from tests.support import blank


class Store:
    """The real driver runs on a loop in another thread, while the caller's whole loop waits.

    For SQLite, `read` and `commit` skip the threads, which would cost more than the SQL.
    """

    def __init__(self, place):
        self._place, self._loop = place, asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)

    def __enter__(self):
        self._thread.start()
        blank.put_at(self._place)
        self.db = self.run(open_database(self._place))
        driver = self.db.driver
        self._direct = _Direct(driver.path) if driver.dialect == "sqlite" else None
        return self

    def __exit__(self, *_):
        if self._direct:
            self._direct.disconnect()
        self.run(self.db.close())
        self.run(self._loop.shutdown_default_executor())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def run(self, work):
        return asyncio.run_coroutine_threadsafe(work, self._loop).result()

    def read(self, sql, params, *, slow=False):
        if self._direct:
            return self._direct.do(sqlite._fetch, sql, params)
        return self.run(self.db.driver.read(sql, params, slow=slow))

    def commit(self, group):
        if self._direct:
            return self._direct.do(sqlite._commit, group)
        return self.run(self.db.driver.commit(group))

    def rows(self, sql, **params):
        return [tuple(row) for row in self.read(sql, params)]

    def audit(self):
        return self.run(audit(self.db)).faults


class _Direct(sqlite._Connection):
    """The driver's own connection, with its settings and its errors, in the caller's thread."""

    def __init__(self, path):
        super().__init__(path)
        self._connection = self._connector()
        self._connection.execute("PRAGMA synchronous = OFF")  # the machine is never stopped
        self._connection.execute("PRAGMA temp_store = MEMORY")

    def do(self, work, *args):
        try:
            self.run(work, *args).send(None)
        except StopIteration as done:
            return done.value
        raise RuntimeError("The connection waited for something, and has no loop to wait on.")

    def disconnect(self):
        self._connection.close()
        self._connection = None

    async def _execute(self, work, *args):
        return work(*args)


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
        self.dialect = store.db.driver.dialect

    async def read(self, sql, params, *, slow=False):
        def read():
            return self._store.read(sql, params, slow=slow)

        return await self._call(read, self._fates.next(is_commit=False))

    @asynccontextmanager
    async def snapshot(self):
        """Plain reads, which may each fail. The real drivers' own tests cover standing still."""

        async def stream(sql, /, **params):
            yield await self.read(sql, params, slow=True)

        yield stream

    async def commit(self, group):
        def commit():
            # The witness must see how a round ended before an erasure deletes its table.
            erases = any("DELETE FROM tables" in each.sql for steps in group for each in steps)
            results = []
            for part in [[each] for each in group] if erases else [group]:
                results += self._store.commit(part)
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
