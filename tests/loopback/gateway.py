"""One websocket's side of the gateway protocol. Frames are plain text, which discord.py accepts."""

import asyncio
from contextlib import suppress

import orjson
from aiohttp import WSMsgType

HEARTBEAT, IDENTIFY, RESUME, RECONNECT, REQUEST_MEMBERS = 1, 2, 6, 7, 8
INVALID_SESSION, HELLO, HEARTBEAT_ACK = 9, 10, 11
AUTHENTICATION_FAILED = 4004


class Connection:
    def __init__(self, world, socket):
        self.world, self.socket, self.session = world, socket, None
        self._outbox = asyncio.Queue()
        self._send = self._outbox.put_nowait
        self._last_guild = 0  # the sequence number that a client with all its guilds has reached

    async def serve(self):
        writer = asyncio.create_task(self._write())
        self.signal(HELLO, {"heartbeat_interval": 41250})
        try:
            async for frame in self.socket:
                if frame.type is not WSMsgType.TEXT:
                    break
                message = orjson.loads(frame.data)
                op, data = message["op"], message["d"]
                if op in (IDENTIFY, RESUME) and data["token"] != self.world.token:
                    await self.socket.close(code=AUTHENTICATION_FAILED)
                else:
                    self._receive(op, data)
        finally:
            writer.cancel()
            if self.session and self.session.send is self._send:
                self.session.send = None

    def signal(self, op, data=None):
        self._send(orjson.dumps({"op": op, "d": data}))

    async def _write(self):
        with suppress(ConnectionError):
            while True:
                await self.socket.send_frame(await self._outbox.get(), WSMsgType.TEXT)

    def _receive(self, op, data):
        if op == HEARTBEAT:
            self.signal(HEARTBEAT_ACK)
            if self.session and (data or 0) >= self._last_guild:
                self.session.ready = True
        elif op == IDENTIFY:
            shard, count = data.get("shard", (0, 1))
            self.session = self.world.identify(self._send, shard, count, data["intents"])
            self._last_guild = self.session.sequence
            self.signal(HEARTBEAT)  # the answer says how far the client has read
        elif op == RESUME:
            self._resume(data["session_id"], data["seq"] or 0)
        elif op == REQUEST_MEMBERS:
            self._send_members(data)

    def _resume(self, session_id, seen):
        session = next((s for s in self.world.sessions if s.id == session_id), None)
        if not session or session.sequence - seen > len(session.backlog):
            self.signal(INVALID_SESSION, False)
            return
        self.session, session.send = session, self._send
        for frame in list(session.backlog)[len(session.backlog) - (session.sequence - seen) :]:
            self._send(frame)
        session.dispatch("RESUMED", {})

    def _send_members(self, query):
        guild = self.world.guilds[int(query["guild_id"])]
        if not guild.has_bot:
            return
        wanted = [int(user_id) for user_id in query.get("user_ids", ())]
        found = [guild.members[user_id] for user_id in wanted if user_id in guild.members]
        chunk = {
            "guild_id": str(guild.id),
            "members": found[: query.get("limit") or 100],
            "not_found": [str(user_id) for user_id in wanted if user_id not in guild.members],
            "chunk_index": 0,
            "chunk_count": 1,
            "nonce": query.get("nonce"),
        }
        self.session.dispatch("GUILD_MEMBERS_CHUNK", chunk)
