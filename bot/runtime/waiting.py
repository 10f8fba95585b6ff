"""Waiting for a request for a limited time, without cancelling it.

If discord.py is cancelled while it sleeps on a global rate limit, it never sends again.
"""

import asyncio
from collections.abc import Awaitable
from typing import Any, TypeVar

T = TypeVar("T")

_running: set[asyncio.Future[Any]] = set()  # the event loop holds tasks only weakly


async def within(seconds: float, request: Awaitable[T]) -> T:
    """Return a request's result, or raise `TimeoutError` and leave it to finish by itself."""
    running = asyncio.ensure_future(request)
    _running.add(running)
    running.add_done_callback(_forget)
    await asyncio.wait([running], timeout=seconds)
    if not running.done():
        raise TimeoutError
    return running.result()


def _forget(request: asyncio.Future[Any]) -> None:
    _running.discard(request)
    if not request.cancelled():
        request.exception()  # or asyncio would log a late failure as never retrieved
