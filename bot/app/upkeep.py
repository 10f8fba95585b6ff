"""What a bot does for a host who is not looking: its backups, and a watch on the disk."""

import asyncio
import logging
import shutil
from pathlib import Path

from bot.client import Holecard
from bot.engine import Refusal
from bot.runtime.settings import Settings
from bot.store import nightly
from bot.store.sqlite import Sqlite

log = logging.getLogger(__name__)

LOOK_SECONDS = 60
RETRY_SECONDS = 3600
LEAST_FREE = 256 * 2**20
"""Bytes, on top of twice the database: one for a backup, and one for a restore or an upgrade."""


class Upkeep:
    """PostgreSQL's disk and backups are its own server's business."""

    def __init__(self, bot: Holecard, settings: Settings) -> None:
        self._bot, driver = bot, bot.db.driver
        self._file = driver.path if isinstance(driver, Sqlite) else None
        self._nightly = None
        if self._file and settings.backups_kept:
            kept, folder = settings.backups_kept, settings.backup_folder
            self._nightly = nightly.Nightly(bot.db, self._file, kept, folder)
        self._troubles: set[str] = set()
        self._failed_at = 0.0

    @property
    def checks(self) -> dict[str, bool]:
        """For `/health`. None of these stops play yet, and a restart would cure none."""
        return {subject: subject not in self._troubles for subject in ("backup", "disk")}

    def schedule(self) -> None:
        self._bot.scheduler.every(LOOK_SECONDS, self.watch_disk)
        # It waits for Discord, so that a start has the disk to itself.
        self._bot.every(LOOK_SECONDS, self.back_up)

    async def back_up(self) -> None:
        if not self._nightly:
            return
        now, steady = self._bot.now(), asyncio.get_running_loop().time()
        if "backup" not in self._troubles or steady >= self._failed_at + RETRY_SECONDS:
            try:
                await self._nightly.back_up(now)
            except Refusal as failure:
                log.error("The nightly backup failed, and is tried again in an hour. %s", failure)
                self._troubles.add("backup")
                self._failed_at = steady
            else:
                self._report("backup", None)

    async def watch_disk(self, now: float) -> None:
        if self._file:
            self._report("disk", await asyncio.to_thread(_shortage, self._file))

    def _report(self, subject: str, trouble: str | None) -> None:
        """A trouble is logged as it begins and as it ends."""
        if trouble and subject not in self._troubles:
            self._troubles.add(subject)
            log.warning("%s", trouble)
        elif not trouble and subject in self._troubles:
            self._troubles.remove(subject)
            log.info("All is well with the %s again", subject)


def _shortage(file: Path) -> str | None:
    free = shutil.disk_usage(file.parent).free
    if free >= LEAST_FREE + 2 * nightly.size(file):
        return None
    return (
        f"The disk is filling: {file.parent} has {free >> 20:,} MB free. Free some space, since "
        "moves are refused once it is full."
    )
