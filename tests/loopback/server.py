"""The world, served on a free port of 127.0.0.1."""

import asyncio
import math
from contextlib import asynccontextmanager
from unittest.mock import patch

import orjson
from aiohttp import web
from discord.gateway import DiscordWebSocket
from discord.http import Route
from yarl import URL

from tests.loopback.gateway import RECONNECT, Connection
from tests.loopback.world import World

API = "/api/v10"
# discord.py wants no charset here, and takes a 429 without Via for a ban by Cloudflare.
HEADERS = {"Content-Type": "application/json", "Via": "1.1 google"}


class Loopback(World):
    async def __aenter__(self):
        self._connections = set()
        server = web.Server(self._serve, access_log=None, request_factory=_roomy_request)
        self._runner = web.ServerRunner(server, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=4096).start()
        host, port = self._runner.addresses[0]
        self.origin, self.gateway_url = f"http://{host}:{port}", f"ws://{host}:{port}/"
        self.api_url = self.origin + API
        return self

    async def __aexit__(self, *_):
        await self._runner.cleanup()

    @asynccontextmanager
    async def running(self, client):
        """Run a discord.py client in this process, pointed here, from ready to closed."""
        with (
            patch.object(Route, "BASE", self.api_url),
            patch.object(DiscordWebSocket, "DEFAULT_GATEWAY", URL(self.gateway_url)),
            patch.object(client._connection, "guild_ready_timeout", 0.05),  # 2 s by default
            patch.object(client, "before_identify_hook", _at_once),  # 5 s a shard by default
        ):
            async with client:
                task = asyncio.create_task(client.start(self.token))
                try:
                    await self.until(lambda: client.is_ready() or task.done(), within=15)
                    if task.done():
                        task.result()
                    yield client
                finally:
                    await client.close()
                    task.cancel()
                    await asyncio.wait([task])

    def reconnect(self, *, resumable=True):
        """Make every shard reconnect. Unless it can resume, it loses the events in between."""
        for connection in self._connections:
            connection.signal(RECONNECT)
        for session in self.sessions:
            session.send = None
        if not resumable:
            self.sessions = []

    @asynccontextmanager
    async def cut_off(self):
        """The bot hears nothing meanwhile, and then resumes, which replays what it missed."""
        for session in self.sessions:
            session.send = None
        yield
        self.reconnect()
        await self.until(lambda: all(session.send for session in self.sessions), within=15)

    async def _serve(self, request):
        path = request.path
        if path.startswith(API):
            path = request.path_qs if request.method == "GET" else path
            return await self._serve_api(request, path.removeprefix(API))
        if path.startswith("/attachments/"):
            content = self.files.get(path.split("/")[2])
            return web.Response(status=404 if content is None else 200, body=content)
        socket = web.WebSocketResponse(compress=False)
        await socket.prepare(request)
        self._connections.add(connection := Connection(self, socket))
        try:
            await connection.serve()
        finally:
            self._connections.remove(connection)
        return socket

    async def _serve_api(self, request, path):
        authorized = request.headers.get("Authorization") == f"Bot {self.token}"
        try:
            body, files = await _read(request)
            status, data = await self.request(request.method, path, body, files, authorized)
        except ConnectionResetError:  # an injected drop, or a client that was killed
            if request.transport:
                request.transport.abort()
            return web.Response()
        if status == 200 and path.endswith("/callback") and "with_response" not in request.query:
            status, data = 204, None
        if data is None:
            return web.Response(status=status)
        response = web.Response(status=status, body=orjson.dumps(data), headers=HEADERS)
        if status == 429:
            response.headers["Retry-After"] = str(math.ceil(data.get("retry_after", 1)))
        return response


async def _read(request):
    if not request.headers.get("Content-Type", "").startswith("multipart/"):
        raw = await request.read()
        return orjson.loads(raw) if raw else None, ()
    body, files = {}, []
    async for part in await request.multipart():
        if part.name == "payload_json":
            body = orjson.loads(await part.read())
        else:
            files.append((part.filename, bytes(await part.read())))
    return body, files


def _roomy_request(*parts):
    return web.BaseRequest(*parts, asyncio.get_running_loop(), client_max_size=10 * 2**20)


async def _at_once(shard_id, *, initial=False):
    pass
