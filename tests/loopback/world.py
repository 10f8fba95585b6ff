"""All of Discord's state, with no sockets and a clock that can be swapped."""

import asyncio
import time
from collections import OrderedDict, deque
from datetime import UTC, datetime
from typing import Any, NamedTuple
from urllib.parse import quote

import orjson

from tests.loopback import openapi, rest
from tests.loopback.errors import Fault, Faults, Rejected, too_many
from tests.loopback.interactions import DEADLINE
from tests.loopback.places import Guild
from tests.loopback.users import User

EPOCH_MS = 1_420_070_400_000
DAY = 24 * 60 * 60
KEPT = 20_000  # tokens, files, and messages per channel, in a world that does not record


class Request(NamedTuple):
    method: str
    path: str
    body: Any
    status: int | None  # None if the connection was dropped
    code: int | None
    injected: bool
    at: float


class Session:
    """One shard's stream of events. It outlives its connection, so that it can be resumed."""

    def __init__(self, id, send, shard, shard_count, intents):
        self.id, self.shard, self.shard_count, self.intents = id, shard, shard_count, intents
        self.send = send  # takes a gateway frame as JSON bytes; None while disconnected
        self.sequence = 0
        self.backlog = deque(maxlen=1000)
        self.ready = False  # the client has confirmed that it has its guilds

    def serves(self, guild):
        return ((guild.id >> 22) % self.shard_count if guild else 0) == self.shard

    def dispatch(self, event, data):
        self.sequence += 1
        frame = orjson.dumps({"op": 0, "t": event, "s": self.sequence, "d": data})
        self.backlog.append(frame)
        if self.send:
            self.send(frame)


class World:
    """With `record` off, nothing is logged or checked against the API description, and the
    oldest tokens, files and messages are forgotten, so that memory is bounded under load."""

    token = "loopback.bot.token"
    deadline = DEADLINE
    """Seconds for an interaction's first answer."""
    origin, gateway_url = "http://127.0.0.1", "ws://127.0.0.1/"

    def __init__(self, *, clock=time.time, shards=1, record=True):
        self.clock, self.shards, self.record = clock, shards, record
        self._skipped = self._last_id = self._limited_until = 0
        self.users, self.guilds, self.channels, self.emojis = {}, {}, {}, {}
        self.interactions, self.files = OrderedDict(), OrderedDict()
        self.sessions, self.commands, self.syncs = [], [], 0
        self.requests, self.violations = [], []
        self.faults = Faults()
        self.bot = User(self, "Holecard", self.snowflake(), bot=True)
        self.application = {
            "id": str(self.bot.id),
            "name": self.bot.name,
            "description": "",
            "icon": None,
            "bot_public": True,
            "bot_require_code_grant": False,
            "owner": self.user("Developer").json,
            "verify_key": "",
            "flags": 0,
        }
        self.session_start_limit = {
            "total": 1000,
            "remaining": 1000,
            "reset_after": 0,
            "max_concurrency": 1,
        }

    @property
    def integration_types(self):
        return {int(kind) for kind in self.application.get("integration_types_config", "0")}

    def allow_user_installs(self):
        self.application["integration_types_config"] = {"0": {}, "1": {}}

    def now(self):
        return self.clock() + self._skipped

    def skip(self, seconds):
        """Move Discord's clock on, but not the bot's."""
        self._skipped += seconds

    def timestamp(self):
        return datetime.fromtimestamp(self.now(), UTC).isoformat()

    def snowflake(self):
        self._last_id = max(self._last_id + 1, int(self.now() * 1000 - EPOCH_MS) << 22)
        return self._last_id

    def _older_snowflake(self, milliseconds):
        return max(0, int(self.now() * 1000 - EPOCH_MS - milliseconds)) << 22

    def user(self, name="Ann", *, id=None, days_old=365):
        id = id or self._older_snowflake(days_old * DAY * 1000) + len(self.users) + 1
        self.users[id] = User(self, name, id)
        return self.users[id]

    def guild(self, name="Casino", *, id=None, shard=None, has_bot=True):
        """Unless told which, guilds take the shards in turn."""
        if id is None:
            shard = len(self.guilds) % self.shards if shard is None else shard
            created = self._older_snowflake(DAY * 1000) >> 22
            id = (created - created % self.shards + shard << 22) + len(self.guilds) + 1
        self.guilds[id] = Guild(self, name, id)
        if has_bot:
            self.guilds[id].add_bot()
        return self.guilds[id]

    def attach(self, filename, content):
        id = str(self.snowflake())
        self.keep(self.files, id, content)
        url = f"{self.origin}/attachments/{id}/{quote(filename, safe='')}"
        return {"id": id, "filename": filename, "size": len(content), "url": url, "proxy_url": url}

    def keep(self, things, key, thing):
        things[key] = thing
        if not self.record and len(things) > KEPT:
            things.popitem(last=False)

    def limit_globally(self, seconds):
        """Answer every request with a global 429 for a while. Interactions' routes are exempt."""
        self._limited_until = self.now() + seconds

    def _global_limit(self, method, path):
        left = self._limited_until - self.now()
        if left > 0 and not path.startswith(("/interactions/", "/webhooks/")):
            return Fault(method, path, 1, reply=too_many(left + 0.001, is_global=True))
        return None

    def expire_tokens(self):
        for interaction in self.interactions.values():
            interaction.expire()

    def identify(self, send, shard=0, shard_count=1, intents=0):
        """Open a session, and pass READY and the shard's guilds to `send`."""
        session = Session(str(self.snowflake()), send, shard, shard_count, intents)
        self.sessions = [s for s in self.sessions if s.send or s.shard != shard] + [session]
        guilds = [g for g in self.guilds.values() if g.has_bot and session.serves(g)]
        ready = {
            "v": 10,
            "user": self.bot.json,
            "application": {"id": self.application["id"], "flags": 0},
            "session_id": session.id,
            "resume_gateway_url": self.gateway_url,
            "shard": [shard, shard_count],
            "guilds": [{"id": str(guild.id), "unavailable": True} for guild in guilds],
        }
        session.dispatch("READY", ready)
        for guild in guilds:
            session.dispatch("GUILD_CREATE", guild.json | {"unavailable": False})
        return session

    def sessions_for(self, guild):
        return [session for session in self.sessions if session.serves(guild)]

    def emit(self, guild, event, data):
        for session in self.sessions_for(guild):
            session.dispatch(event, data)

    def handle(self, method, path, body=None, files=(), authorized=True):
        """Answer a request with (status, JSON), or raise ConnectionResetError if it is dropped.

        `path` has no /api/v10, and a query only if it is a GET; `files` holds (name, bytes) pairs.
        """
        fault = self._global_limit(method, path) or self.faults.next_failure(method, path)
        if not fault or fault.after:
            try:
                reply = rest.route(self, method, path, body, files, authorized)
            except Rejected as rejection:
                reply = rejection.reply
        if fault:
            reply = fault.reply
        if self.record:
            status, data = reply or (None, None)
            code = data["code"] if status and status >= 400 else None
            self.requests.append(Request(method, path, body, status, code, bool(fault), self.now()))
            self.violations += openapi.violations(method, path, body)
        if reply is None:
            raise ConnectionResetError(f"{method} {path} was dropped")
        return reply

    async def request(self, method, path, body=None, files=(), authorized=True):
        """`handle`, with injected delays too."""
        slow = self.faults.next_delay(method, path)
        if slow and not slow.after:
            await asyncio.sleep(slow.delay)
        try:
            return self.handle(method, path, body, files, authorized)
        finally:
            if slow and slow.after:
                await asyncio.sleep(slow.delay)

    @property
    def rejected(self):
        """The requests that broke one of Discord's rules, as opposed to meeting a fault."""
        return [r for r in self.requests if r.code is not None and not r.injected]

    async def until(self, predicate, within=5, every=0.005):
        """Wait for `predicate()` to be true, and return its value."""
        loop = asyncio.get_running_loop()
        deadline = loop.time() + within
        while not (value := predicate()):
            if loop.time() > deadline:
                raise TimeoutError(f"still false after {within} s; last: {self.requests[-3:]}")
            await asyncio.sleep(every)
        return value
