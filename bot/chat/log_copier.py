"""Copying new lines of a server's log to its log channel, apart from the acts that they tell of."""

import asyncio
import logging
from contextlib import suppress
from weakref import WeakValueDictionary

from bot.chat import failures
from bot.chat.channels import Channels
from bot.chat.wording import aloud
from bot.runtime.shards import Shards
from bot.store import Database, Unavailable, owners
from bot.store.casinos import Casinos
from bot.store.owners import Logged
from bot.views import owners as view

log = logging.getLogger(__name__)


class LogCopier:
    def __init__(self, db: Database, casinos: Casinos, channels: Channels, served: Shards) -> None:
        self._db, self._casinos, self._channels, self._served = db, casinos, channels, served
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    def follow(self, guild: int) -> None:
        """Copy whatever the current task logs, once it has ended. The rest waits for a sweep."""
        task = asyncio.current_task()
        assert task
        task.add_done_callback(lambda _: self._channels.background.start(self._copy(guild)))

    async def sweep(self) -> None:
        for guild in filter(self._served.serve, await owners.with_lines_to_copy(self._db)):
            await self._copy(guild)

    async def _copy(self, guild: int) -> None:
        with suppress(Unavailable):  # the lines wait
            async with self._locks.setdefault(guild, asyncio.Lock()):
                while lines := await owners.to_copy(self._db, guild, view.DEEDS_A_PAGE):
                    casino = await self._casinos.get(guild)
                    channel = casino.log_channel
                    with aloud(casino):
                        if channel and not await self._post(channel, list(lines.values())):
                            return
                    await owners.mark_copied(self._db, guild, lines)

    async def _post(self, channel: int, lines: list[Logged]) -> bool:
        """False if it is worth another try."""
        if self._channels.missing_in(channel):
            return True
        try:
            async with asyncio.timeout(failures.REQUEST_SECONDS):
                await self._channels.get(channel).send(**view.copied(lines).to_send())
        except failures.FAILURES as error:
            log.warning(
                "Could not copy the log: %s (channel=%d)", failures.describe(error), channel
            )
            return not failures.is_passing(error)
        return True
