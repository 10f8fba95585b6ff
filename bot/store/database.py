"""Reads, and writes that share their commits."""

import asyncio
import logging
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from typing import Self

from bot.store.driver import Driver, Outcome, Row, Statement, Stream, Transaction, Unavailable

log = logging.getLogger(__name__)

_Waiting = tuple[Transaction, asyncio.Future[Sequence[Row]]]


class Database:
    """A transaction is a list of statements with no Python in between.

    Whatever must still be true when it runs is a constraint or a `Statement.or_refuse`. So the
    transactions that arrive during one commit can all go in the next: one flush to disk and one
    hop to the database for them all.
    """

    def __init__(self, driver: Driver) -> None:
        self.driver = driver
        self._waiting: list[_Waiting] = []
        self._committer: asyncio.Task[None] | None = None

    async def read(self, sql: str, **params: object) -> Sequence[Row]:
        """A quick query."""
        return await self.driver.read(sql, params)

    async def report(self, sql: str, **params: object) -> Sequence[Row]:
        """A query that may take a while."""
        return await self.driver.read(sql, params, slow=True)

    async def read_after_writes(self, sql: str, **params: object) -> Sequence[Row]:
        """A query that waits until the fate of every earlier write is known."""
        return await self.write(Statement(sql, params))

    async def write(self, *statements: Statement) -> Sequence[Row]:
        """Store all of the statements or none. Returns the last one's rows, once on disk."""
        stored = asyncio.get_running_loop().create_future()
        self._waiting.append((statements, stored))
        if self._committer is None:
            self._committer = asyncio.create_task(self._commit_all())
        rows: Sequence[Row] = await stored
        return rows

    async def _commit_all(self) -> None:
        try:
            while self._waiting:
                group, self._waiting = self._waiting, []
                await self._commit(group)
        finally:
            self._committer = None

    async def _commit(self, group: list[_Waiting]) -> None:
        outcomes: Sequence[Outcome]
        try:
            outcomes = await self.driver.commit([transaction for transaction, _ in group])
        except Exception as error:
            if isinstance(error, Unavailable):
                log.warning("%d write(s) failed: %r", len(group), error.__cause__ or error)
            outcomes = [error] * len(group)
        for (_, stored), outcome in zip(group, outcomes, strict=True):
            if stored.cancelled():
                continue
            if isinstance(outcome, Exception):
                stored.set_exception(outcome)
            else:
                stored.set_result(outcome)

    async def close(self) -> None:
        if self._committer:
            await self._committer
        await self.driver.close()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()


class _Snapshot(Database):
    def __init__(self, driver: Driver, stream: Stream) -> None:
        super().__init__(driver)
        self._stream = stream

    async def read(self, sql: str, **params: object) -> Sequence[Row]:
        return [row async for rows in self._stream(sql, **params) for row in rows]

    report = read


@asynccontextmanager
async def snapshot(db: Database) -> AsyncIterator[Database]:
    """The database as it stood at one moment, only for reading, on a connection of its own."""
    async with db.driver.snapshot() as stream:
        yield _Snapshot(db.driver, stream)
