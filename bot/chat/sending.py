"""The outbox: stored intents, carried out in order for each destination, until done."""

import asyncio
import hashlib
import logging
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from http import HTTPStatus

import aiohttp
import discord

from bot.casino import outbox
from bot.casino.casinos import Casinos
from bot.casino.outbox import Intent
from bot.chat import failures
from bot.chat.channels import Channels
from bot.chat.line import give_up_turn
from bot.chat.screen import Screen
from bot.chat.wording import aloud
from bot.db import Database, Statement, Unavailable
from bot.runtime.background import Background
from bot.runtime.shards import Shards

log = logging.getLogger(__name__)

POLL_SECONDS = 60
FIRST_WAIT_SECONDS = 5
LONGEST_WAIT_SECONDS = 600
MAX_TRIES = 1000  # about a week
AT_ONCE = 8
NONCE_SECONDS = 90  # Discord remembers one for "a few minutes"
CLOCK_ERROR_SECONDS = 60
SLOWEST_POST_SECONDS = 3600  # discord.py may have slept on a rate limit first
MAX_MESSAGES_READ = 1000

Handler = Callable[[Intent], Awaitable[Sequence[Statement] | None]]
"""Carries out an intent, or raises. Whatever it returns is stored as the intent is marked done.

It may be called again after a crash, so it sends messages only through `Poster.post`.
"""


class NotYet(Exception):
    """An intent cannot be carried out for now, as when the bot lacks a permission."""


class Outbox:
    """Works through the intents of this process's servers, with a task for each destination."""

    def __init__(
        self,
        client: discord.Client,
        db: Database,
        casinos: Casinos,
        served: Shards,
        now: Callable[[], float],
    ) -> None:
        self._client, self._db, self._casinos = client, db, casinos
        self._served, self._now = served, now
        self.handlers: dict[str, Handler] = {}
        self.never_given_up: set[str] = set()
        """The kinds that are tried for as long as it takes."""
        self._background = Background()
        self._working: dict[tuple[int, str], asyncio.Task[bool]] = {}
        self._stale: set[tuple[int, str]] = set()  # queues that may have grown since they were read
        self._slots = asyncio.Semaphore(AT_ONCE)
        self._looking, self._is_look_wanted = asyncio.Lock(), False

    def wake(self) -> None:
        """Look for intents that are due. However many ask, only one more look is made."""
        if not self._is_look_wanted:
            self._is_look_wanted = True
            self._background.start(self._look())

    def wake_afterwards(self) -> None:
        """Look for new intents once the current task has ended."""
        task = asyncio.current_task()
        assert task
        task.add_done_callback(lambda _: self.wake())

    async def poll(self, now: float) -> None:
        """Find the intents that another process queued, or that have waited long enough."""
        self.wake()

    async def flush(self, guild: int, destination: str) -> bool:
        """Try a destination now, and wait a while for it. True if nothing is left for it."""
        queue = guild, destination
        self._stale.add(queue)
        task = self._working.get(queue) or self._background.start(self._work_through(queue))
        if task is None:  # the bot is stopping
            return False
        self._working[queue] = task
        give_up_turn()
        await asyncio.wait([task], timeout=failures.REQUEST_SECONDS)
        return task.done() and not task.cancelled() and task.result()

    async def stop(self, seconds: float) -> None:
        """Give what is under way a while to finish, so that no post is left in doubt."""
        if self._working:
            await asyncio.wait(self._working.values(), timeout=seconds)
        await self._background.stop()

    async def _look(self) -> None:
        async with self._looking:
            self._is_look_wanted = False
            if not self._client.is_ready():  # until then, every server seems to have gone
                return
            with suppress(Unavailable):  # the next poll finds them
                for queue in await outbox.destinations_due(self._db, self._served, self._now()):
                    await self._slots.acquire()
                    self._background.start(self._use_slot(*queue))

    async def _wake_in(self, seconds: float) -> None:
        await asyncio.sleep(seconds)
        self.wake()

    async def _use_slot(self, guild: int, destination: str) -> None:
        try:
            await self.flush(guild, destination)
        finally:
            self._slots.release()

    async def _work_through(self, queue: tuple[int, str]) -> bool:
        try:
            while True:
                self._stale.discard(queue)
                if intent := await outbox.first(self._db, *queue):
                    if not await self._try(intent):
                        return False
                elif queue not in self._stale:
                    return True
        except Unavailable:
            return False
        finally:
            self._stale.discard(queue)
            self._working.pop(queue, None)

    async def _try(self, intent: Intent) -> bool:
        """Carry out an intent, give it up or put it off. False if it was put off."""
        handler, is_hopeless = self.handlers.get(intent.kind), intent.tries >= MAX_TRIES
        about = f"(kind={intent.kind} server={intent.guild})"
        try:
            if handler is None:
                raise NotYet("no feature sends this kind")
            with aloud(await self._casinos.get(intent.guild)):
                besides = await handler(intent)
        except Unavailable:
            raise
        except NotYet as reason:
            log.log(
                logging.DEBUG if intent.tries else logging.INFO, "Put off: %s %s", reason, about
            )
        except failures.FAILURES as error:
            log.warning("A request failed: %s %s", failures.describe(error), about)
            is_hopeless |= not (failures.is_passing(error) or isinstance(error, discord.Forbidden))
        except Exception:
            log.exception("An intent failed %s", about)
        else:
            await self._db.write(outbox.done(intent), *besides or ())
            if besides:  # which may have queued more
                self.wake()
            return True
        if is_hopeless and intent.kind not in self.never_given_up:
            log.warning("Gave up %s", about)
            await self._db.write(outbox.done(intent))
            return True
        wait = min(FIRST_WAIT_SECONDS * 2**intent.tries, LONGEST_WAIT_SECONDS)
        await self._db.write(outbox.put_off(intent, self._now() + wait))
        if wait < POLL_SECONDS:
            self._background.start(self._wake_in(wait))
        return False


class Poster:
    """Posts the message of an intent, never twice.

    A post is stored as in doubt before it is sent. Before it is tried again, the channel's history
    is searched for it. If the bot may not read that, it relies on the nonce, which Discord soon
    forgets. After that, a post that Discord never answered is given up.
    """

    def __init__(self, client: discord.Client, db: Database, channels: Channels) -> None:
        self._client, self._db, self._channels, self._now = client, db, channels, channels.now

    async def post(
        self, intent: Intent, channel: int, screen: Screen, pinged: Sequence[int] = ()
    ) -> None:
        """Send the one message of an intent, unless an earlier try may have."""
        unneeded = () if screen.embed is not None else (failures.EMBED_LINKS,)
        if any(name not in unneeded for name in self._channels.missing_in(channel)):
            # Not even tried, since Discord bans a bot that is refused too often.
            raise NotYet(f"the bot may not post in channel {channel}")
        if intent.doubted_at and not await self._is_safe_to_repeat(intent, channel):
            return
        if not self._is_nonce_remembered(intent):
            intent = intent._replace(doubted_at=0, digests="", unanswered=0)
        parts = screen.to_send()
        digests = {*intent.digests.split(), _digest(parts["content"], parts["embeds"])}
        doubted = intent._replace(
            doubted_at=intent.doubted_at or int(self._now()), digests=" ".join(sorted(digests))
        )
        if not await outbox.store_doubt(self._db, doubted._replace(unanswered=1)):
            return
        mentions = discord.AllowedMentions(users=[discord.Object(user) for user in pinged])
        try:
            await self._channels.get(channel).send(
                **parts, nonce=intent.nonce, allowed_mentions=mentions
            )
        except failures.FAILURES as error:
            status = error.status if isinstance(error, discord.HTTPException) else None
            if (status and status < 500) or isinstance(error, aiohttp.ClientConnectorError):
                await outbox.store_doubt(self._db, intent)  # this try did nothing
            elif status == HTTPStatus.SERVICE_UNAVAILABLE:
                await outbox.store_doubt(self._db, doubted)  # nor did this, most likely
            raise

    def _is_nonce_remembered(self, intent: Intent) -> bool:
        return self._now() <= intent.doubted_at + NONCE_SECONDS

    async def _is_safe_to_repeat(self, intent: Intent, channel: int) -> bool:
        has_arrived = await self._search(intent, channel) if intent.digests else None
        if has_arrived is not None:
            return not has_arrived
        if self._is_nonce_remembered(intent) or not intent.unanswered:
            return True
        log.warning("A post in doubt is not repeated (kind=%s channel=%d)", intent.kind, channel)
        return False

    async def _search(self, intent: Intent, channel: int) -> bool | None:
        """Whether the channel's history has the post, or None if it cannot tell."""
        if not await self._may_read(channel):  # Discord would answer with an empty list
            return None
        since = datetime.fromtimestamp(intent.doubted_at - CLOCK_ERROR_SECONDS, UTC)
        digests, read = intent.digests.split(), 0
        history = self._channels.get(channel).history(limit=MAX_MESSAGES_READ, after=since)
        async for message in history:
            is_ours = message.author == self._client.user and not message.webhook_id
            if is_ours and _digest(message.content, message.embeds) in digests:
                return True
            if message.created_at.timestamp() > intent.doubted_at + SLOWEST_POST_SECONDS:
                return False
            read += 1
        return False if read < MAX_MESSAGES_READ else None

    async def _may_read(self, id: int) -> bool:
        channel = self._client.get_channel(id) or await self._client.fetch_channel(id)
        if isinstance(channel, discord.abc.GuildChannel | discord.Thread):
            return channel.permissions_for(channel.guild.me).read_message_history
        return True


def _digest(text: str | None, embeds: Sequence[discord.Embed]) -> str:
    """Identify a message by its letters and digits. Discord trims it, and keeps no nonce."""
    words = (text or "") + "".join(f"{each.title or ''}{each.description or ''}" for each in embeds)
    return hashlib.blake2b("".join(filter(str.isalnum, words)).encode(), digest_size=8).hexdigest()
