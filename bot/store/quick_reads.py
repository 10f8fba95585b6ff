"""Queries that arrive together share one hop to the database, which costs more than they do."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence

from bot.store.driver import Params, Row, Unavailable

Query = tuple[str, Params]
Fetch = Callable[[Sequence[Query]], Awaitable[list[Sequence[Row]]]]
_Waiting = tuple[Query, asyncio.Future[Sequence[Row]]]


class QuickReads:
    def __init__(self, fetch: Fetch) -> None:
        self._fetch = fetch
        self._waiting: list[_Waiting] = []
        self._fetcher: asyncio.Task[None] | None = None

    def read(self, sql: str, params: Params) -> Awaitable[Sequence[Row]]:
        answer = asyncio.get_running_loop().create_future()
        self._waiting.append(((sql, params), answer))
        if self._fetcher is None:
            self._fetcher = asyncio.create_task(self._answer_all())
        return answer

    async def _answer_all(self) -> None:
        try:
            while self._waiting:
                batch, self._waiting = self._waiting, []
                await self._answer(batch)
        finally:
            self._fetcher = None

    async def _answer(self, batch: list[_Waiting]) -> None:
        try:
            results = await self._fetch([query for query, _ in batch])
        except Exception as error:
            await self._find_fault(batch, error)
            return
        for (_, answer), rows in zip(batch, results, strict=True):
            if not answer.cancelled():
                answer.set_result(rows)

    async def _find_fault(self, batch: list[_Waiting], error: Exception) -> None:
        """Try each query alone, so that none fails for another's fault."""
        # Each try at a server that does not answer would take a whole timeout.
        if len(batch) > 1 and not isinstance(error, Unavailable):
            for waiting in batch:
                await self._answer([waiting])
            return
        for _, answer in batch:
            if not answer.cancelled():
                answer.set_exception(error)
