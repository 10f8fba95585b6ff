"""Finds new levels and badges, so that a player's next solo result can tell them, once."""

import asyncio
from contextlib import suppress

from bot.db import Database, Unavailable
from bot.runtime.background import Background
from bot.tables import Key, Session, Watcher
from cogs.progress import store
from cogs.progress.store import News

LOOK_SECONDS = 3
"""Rounds are graded two seconds after they end. One that is graded later is found next time."""
REMEMBERED = 10_000


class NewsWatcher(Watcher):
    """Reads and writes in batches, apart from any press. Untold news waits in the database."""

    def __init__(self, db: Database, background: Background) -> None:
        self._db, self._background = db, background
        self._played: dict[int, Key] = {}
        """The players to look up, and their solo tables."""
        self._waiting: dict[Key, News] = {}
        self._shown: dict[Key, tuple[int, News]] = {}
        """With the version at which the round that tells it was dealt."""
        self._told: list[News] = []
        self._is_due = False

    def on_result(self, key: Key, dealt: int) -> News | None:
        shown = self._shown.get(key)
        return shown[1] if shown and shown[0] == dealt else None

    def settled(self, session: Session) -> None:
        key, table = session.key, session.table
        if not (table.solo and table.round):
            return
        if news := self._waiting.pop(key, None):
            self._shown[key] = table.dealt, news
            self._told.append(news)
        self._played[next(iter(table.round.boxes.values())).player] = key
        if not self._is_due:
            self._is_due = True
            self._background.start(self._look())

    def put_away(self, session: Session) -> None:
        self._shown.pop(session.key, None)

    async def _look(self) -> None:
        await asyncio.sleep(LOOK_SECONDS)
        played, self._played, self._is_due = self._played, {}, False
        with suppress(Unavailable):
            if told := self._told[:]:
                await self._db.write(*store.telling(told))
                self._told = [each for each in self._told if each not in told]
            found = await store.untold(self._db, played)
            for news in found:
                if all(each.player != news.player for each in self._told):  # told meanwhile
                    self._waiting[played[news.player]] = news
        while len(self._waiting) > REMEMBERED:
            del self._waiting[next(iter(self._waiting))]
