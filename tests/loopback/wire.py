"""Joins a discord.py client to a `World` with no sockets. Its own retry logic still runs."""

import asyncio
from contextlib import asynccontextmanager
from types import SimpleNamespace
from unittest.mock import patch
from urllib.parse import urlencode

import aiohttp
import orjson
from discord.http import Route
from multidict import CIMultiDict

from tests.loopback.server import HEADERS


class Wire:
    """Stands in for the client's aiohttp session, and for its gateway connection."""

    def __init__(self, world, life, overhear=None):
        self.world, self.life, self.overhear = world, life, overhear
        self.session = None

    async def connect(self, client, shard=0, shard_count=1):
        """Log in, and take events. Run this within the life."""
        with (
            patch.object(aiohttp, "ClientSession", lambda **_: self),
            patch.object(client.http, "connector", None),
        ):
            await client.login(self.world.token)
        state, loop = client._connection, asyncio.get_running_loop()
        state.shard_count, state.shard_ids, state.guild_ready_timeout = shard_count, [shard], 0.01

        def receive(frame):
            if not self.life.is_over:
                event = orjson.loads(frame)
                state.parsers[event["t"]](event["d"])

        def send(frame):
            loop.call_soon(receive, frame, context=self.life.context)

        self.session = self.world.identify(send, shard, shard_count, client.intents.value)
        await client.wait_until_ready()

    async def cut_off(self, seconds):
        """The bot hears nothing for a while, and then all that it missed at once."""
        session, missed = self.session, []
        send, session.send = session.send, missed.append
        await asyncio.sleep(seconds)
        if session.send:
            session.send = send
            for frame in missed:
                send(frame)

    async def close(self):
        if self.session:
            self.session.send = None

    @asynccontextmanager
    async def request(self, method, url, *, data=None, headers=(), params=None, **_):
        self.life.check()
        path, (body, files) = url.removeprefix(Route.BASE), _read(data)
        if method == "GET" and params:
            path += f"?{urlencode(params)}"
        if self.overhear:
            self.overhear(method, path, body, files)
        authorized = dict(headers).get("Authorization") == f"Bot {self.world.token}"
        # Once a request is on its way, Discord acts on it whether or not the client still waits.
        sent = asyncio.create_task(self.world.request(method, path, body, files, authorized))
        sent.add_done_callback(lambda _: sent.cancelled() or sent.exception())
        status, reply = await asyncio.shield(sent)
        yield _response(status, b"" if reply is None else orjson.dumps(reply))

    @asynccontextmanager
    async def get(self, url, **_):
        yield _response(200, self.world.files[url.split("/")[-2]])


def _read(data):
    if not isinstance(data, aiohttp.FormData):
        return orjson.loads(data) if data else None, ()
    (_, _, body), *files = data._fields
    return orjson.loads(body), [(about["filename"], file.read()) for about, _, file in files]


def _response(status, content):
    async def read():
        return content

    async def text(encoding):
        return content.decode(encoding)

    headers = CIMultiDict(HEADERS if content else {})
    return SimpleNamespace(status=status, reason="", headers=headers, read=read, text=text)
