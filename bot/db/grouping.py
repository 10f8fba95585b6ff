"""Requests that arrive together share one hop to the database, which costs more than they do."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from typing import Generic, TypeVar

from bot.db.driver import Outcome, Params, Row, Unavailable

T = TypeVar("T")
Query = tuple[str, Params]
Fetch = Callable[[Sequence[Query]], Awaitable[Sequence[Outcome]]]


class Grouper(Generic[T]):
    """Runs one group of requests at a time. Those that arrive meanwhile make up the next."""

    def __init__(self, run: Callable[[Sequence[T]], Awaitable[Sequence[Outcome]]]) -> None:
        self._run = run
        self._waiting: list[tuple[T, asyncio.Future[Sequence[Row]]]] = []
        self.running: asyncio.Task[None] | None = None

    def submit(self, request: T) -> Awaitable[Sequence[Row]]:
        answer = asyncio.get_running_loop().create_future()
        self._waiting.append((request, answer))
        if self.running is None:
            self.running = asyncio.create_task(self._run_all())
        return answer

    async def _run_all(self) -> None:
        try:
            while self._waiting:
                await self._run_waiting()
        finally:
            self.running = None

    async def _run_waiting(self) -> None:
        group, self._waiting = self._waiting, []
        try:
            outcomes = await self._run([request for request, _ in group])
        except Exception as error:
            outcomes = [error] * len(group)
        for (_, answer), outcome in zip(group, outcomes, strict=True):
            if answer.cancelled():
                continue
            if isinstance(outcome, Exception):
                answer.set_exception(outcome)
            else:
                answer.set_result(outcome)


def grouped_reads(fetch: Fetch) -> Grouper[Query]:
    """Group queries. If a group fails, each is tried alone, so none fails for another's fault."""

    async def fetch_group(queries: Sequence[Query]) -> Sequence[Outcome]:
        try:
            return await fetch(queries)
        except Exception as error:
            # Each try at a server that does not answer would take a whole timeout.
            if len(queries) == 1 or isinstance(error, Unavailable):
                return [error] * len(queries)
        return [outcome for query in queries for outcome in await fetch_group([query])]

    return Grouper(fetch_group)
