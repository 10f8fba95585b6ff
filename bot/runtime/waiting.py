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
    running = await given_time(seconds, request)
    if not running.done():
        raise TimeoutError
    return running.result()


async def given_time(seconds: float, request: Awaitable[T]) -> asyncio.Future[T]:
    """Start a request, and wait until it has ended or is overdue."""
    running = asyncio.ensure_future(request)
    _running.add(running)
    running.add_done_callback(_forget)
    await asyncio.wait([running], timeout=seconds)
    return running


def _forget(request: asyncio.Future[Any]) -> None:
    _running.discard(request)
    if not request.cancelled():
        request.exception()  # or asyncio would log a late failure as never retrieved
