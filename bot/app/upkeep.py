"""What a bot does for a host who is not looking: its backups, and a watch on the disk."""

import asyncio
import logging
import shutil
from pathlib import Path

from bot.chat.feature import Job
from bot.client import Holecard
from bot.db import Failure
from bot.db.backups import identity, nightly
from bot.db.backups.identity import Label
from bot.db.sqlite import Sqlite
from bot.engine import Refusal
from bot.runtime.settings import Settings
from cogs.privacy import safeguards

log = logging.getLogger(__name__)

LOOK_SECONDS = 60
RETRY_SECONDS = 3600
TIDY_SECONDS = 3600
LEAST_FREE = 256 * 2**20
"""Bytes, on top of twice the database: one for a backup, and one for a restore or an upgrade."""


class Upkeep:
    """The jobs that look after an SQLite file. PostgreSQL's server has its own disk and backups."""

    def __init__(self, bot: Holecard, settings: Settings) -> None:
        self._bot, driver = bot, bot.db.driver
        self._file = driver.path if isinstance(driver, Sqlite) else None
        self._nightly = None
        if self._file and settings.backups_kept:
            kept, folder = settings.backups_kept, settings.backup_folder
            self._nightly = nightly.Nightly(bot.db, self._file, kept, folder)
        self._troubles: set[str] = set()
        self._failed_at = 0.0
        self._noted = Label()

    @property
    def checks(self) -> dict[str, bool]:
        """What `/health` shows. None of these stops play yet, and a restart would cure none."""
        return {subject: subject not in self._troubles for subject in ("backup", "disk")}

    def schedule(self) -> None:
        self._bot.scheduler.every(LOOK_SECONDS, self.watch_disk)
        self._bot.scheduler.every(LOOK_SECONDS, self.note_progress)
        self._bot.scheduler.every(TIDY_SECONDS, self.tidy)
        # It waits for Discord, so that a start has the disk to itself.
        self._bot.schedule(Job(LOOK_SECONDS, self.back_up, needs_servers=True))

    async def back_up(self, now: float) -> None:
        if not self._nightly:
            return
        steady = asyncio.get_running_loop().time()
        if "backup" not in self._troubles or steady >= self._failed_at + RETRY_SECONDS:
            try:
                await self._nightly.back_up(now)
            except (Refusal, Failure) as failure:
                log.error("The nightly backup failed, and is tried again in an hour. %s", failure)
                self._troubles.add("backup")
                self._failed_at = steady
            else:
                self._report("backup", None)

    async def note_progress(self, now: float) -> None:
        """Tell the register how far the ledger has got, so that an older copy is known for one."""
        register, label = self._bot.db.register, await identity.of(self._bot.db)
        if register and label.identity and label != self._noted:
            await asyncio.to_thread(register.expect, label.identity, label.last_transfer)
            self._noted = label

    async def tidy(self, now: float) -> None:
        db = self._bot.db
        await safeguards.copy_out(db)
        if db.register:
            await asyncio.to_thread(db.register.forget_ended_breaks, now)
        await asyncio.to_thread(nightly.delete_old_copies, db.driver.backups, now)

    async def watch_disk(self, now: float) -> None:
        if self._file:
            self._report("disk", await asyncio.to_thread(_shortage, self._file))

    def _report(self, subject: str, trouble: str | None) -> None:
        """Log a trouble as it begins and as it ends."""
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
