"""Reads, and writes that share their commits."""

import logging
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from typing import Self

from bot.db.backups.register import Register
from bot.db.driver import Driver, Outcome, Row, Statement, Stream, Transaction, Unavailable
from bot.db.grouping import Grouper

log = logging.getLogger(__name__)


class Database:
    """An open database, on which a transaction is a list of statements with no Python between.

    Whatever must still be true when it runs is a constraint or a `Statement.or_refuse`. So the
    transactions that arrive during one commit can all go in the next: one flush to disk and one
    hop to the database for them all.
    """

    def __init__(self, driver: Driver) -> None:
        self.driver = driver
        self.register: Register | None = None
        """Only the host's own database has one: not a draft, or the demo's."""
        self._writes = Grouper(self._commit)

    async def read(self, sql: str, **params: object) -> Sequence[Row]:
        """Run a quick query."""
        return await self.driver.read(sql, params)

    async def report(self, sql: str, **params: object) -> Sequence[Row]:
        """Run a query that may take a while."""
        return await self.driver.read(sql, params, slow=True)

    async def read_after_writes(self, sql: str, **params: object) -> Sequence[Row]:
        """Run a query once the fate of every earlier write is known."""
        return await self.write(Statement(sql, params))

    async def write(self, *statements: Statement) -> Sequence[Row]:
        """Store all of the statements or none. Returns the last one's rows, once on disk."""
        return await self._writes.submit(statements)

    async def _commit(self, group: Sequence[Transaction]) -> list[Outcome]:
        try:
            return await self.driver.commit(group)
        except Unavailable as error:
            log.warning("%d write(s) failed: %r", len(group), error.__cause__ or error)
            raise

    async def close(self) -> None:
        if self._writes.running:
            await self._writes.running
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
    """Read the database as it stood at one moment, on a connection of its own."""
    async with db.driver.snapshot() as stream:
        yield _Snapshot(db.driver, stream)
