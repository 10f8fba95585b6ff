"""Queries that arrive together share one hop to SQLite's thread, which costs more than they do."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence

from bot.store.driver import Params, Row

Query = tuple[str, Params]
Fetch = Callable[[Sequence[Query]], Awaitable[list[Sequence[Row]]]]


class QuickReads:
    def __init__(self, fetch: Fetch) -> None:
        self._fetch = fetch
        self._queries: list[Query] = []
        self._batch: asyncio.Task[list[Sequence[Row]]] | None = None

    async def read(self, sql: str, params: Params) -> Sequence[Row]:
        if self._batch is None:
            self._batch = asyncio.create_task(self._run())
        place, queries = len(self._queries), self._queries
        queries.append((sql, params))
        try:
            return (await asyncio.shield(self._batch))[place]
        except Exception:
            if len(queries) == 1:
                raise
        [rows] = await self._fetch([(sql, params)])  # the fault may have been another query's
        return rows

    async def _run(self) -> list[Sequence[Row]]:
        queries, self._queries, self._batch = self._queries, [], None
        return await self._fetch(queries)
