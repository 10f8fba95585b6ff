"""Requests that an interaction's token authorises, sent by aiohttp with nothing in between.

Only `holecard run` switches this on. A simulated Discord stands in at discord.py's own adapter.
"""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from contextvars import ContextVar
from typing import Any

import aiohttp
import discord
import orjson
from discord.http import Route
from yarl import URL

log = logging.getLogger(__name__)

PAUSES = (1, 3, 5, 7)
"""Seconds between tries while Discord has a fault of its own, as in discord.py."""
_ERRORS = {403: discord.Forbidden, 404: discord.NotFound}


class Courier:
    """It tries again and fails as discord.py does, but parses no answer to a request that worked.

    It takes no locks: a `Reply` and a `TableMessage` each make one request at a time.
    """

    def __init__(self, session: aiohttp.ClientSession) -> None:
        self._session, self._base = session, str(URL(Route.BASE))

    async def send(self, method: str, path: str, payload: dict[str, Any]) -> None:
        url, body = URL(self._base + path, encoded=True), orjson.dumps(payload)
        for pause in (*PAUSES, None):
            async with self._session.request(method, url, data=body) as response:
                content = await response.read()  # or the connection could not be used again
            if response.status < 300:
                if response.headers.get("X-RateLimit-Remaining") == "0":
                    await asyncio.sleep(float(response.headers.get("X-RateLimit-Reset-After", 0)))
                return
            answer = _parsed(content)
            # A 429 with no Via is a ban by Cloudflare, which more requests would only prolong.
            is_limited = response.status == 429 and "Via" in response.headers
            if pause and is_limited and isinstance(answer, dict):
                log.warning("Rate limited by Discord for %.2f s", answer["retry_after"])
                await asyncio.sleep(answer["retry_after"])
            elif pause and response.status >= 500:
                await asyncio.sleep(pause)
            else:
                raise _error(response.status)(response, answer)


COURIER: ContextVar[Courier | None] = ContextVar("courier", default=None)


@asynccontextmanager
async def switched_on() -> AsyncIterator[Courier]:
    """For the tasks that are started meanwhile, and to the address that discord.py has now."""
    async with aiohttp.ClientSession(
        connector=aiohttp.TCPConnector(limit=0),
        cookie_jar=aiohttp.DummyCookieJar(),
        headers={"Content-Type": "application/json"},
    ) as session:
        before = COURIER.set(courier := Courier(session))
        try:
            yield courier
        finally:
            COURIER.reset(before)


def _parsed(content: bytes) -> dict[str, Any] | str:
    with suppress(orjson.JSONDecodeError):
        if isinstance(answer := orjson.loads(content), dict):
            return answer
    return content.decode(errors="replace")


def _error(status: int) -> type[discord.HTTPException]:
    if status >= 500:
        return discord.DiscordServerError
    return _ERRORS.get(status, discord.HTTPException)
