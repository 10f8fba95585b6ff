"""An SQLite file's nightly backups. The files are the only record of what has been done."""

import asyncio
import glob
import logging
import shutil
from contextlib import closing
from datetime import datetime, timedelta
from pathlib import Path

from bot.engine import BadSetup
from bot.store import copying, drafts
from bot.store.database import Database
from bot.store.locks import try_lock

log = logging.getLogger(__name__)

HOUR = 4
"""When a new backup falls due, by the host's clock."""
LEFT_FOR_PLAY = 64 * 2**20
"""Bytes. A backup must not be what fills the disk."""


class Nightly:
    def __init__(self, db: Database, file: Path, kept: int, folder: Path | None = None) -> None:
        self._db, self._file, self._kept = db, file, kept
        self.folder = folder.expanduser() if folder else file.with_name(f"{file.name}.backups")

    def due(self, now: float) -> Path | None:
        """Last night's backup, unless some process has made it."""
        night = datetime.fromtimestamp(now) - timedelta(hours=HOUR)
        backup = self.folder / f"{self._file.stem}-nightly-{night.date()}.db"
        return None if backup.exists() else backup

    async def back_up(self, now: float) -> None:
        """Make what is due. Older backups go only once the new one has passed its check."""
        try:
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            if not (lock := try_lock(self.folder / f".{self._file.stem}.lock")):
                return
            with closing(lock):
                if backup := self.due(now):
                    await asyncio.to_thread(self._make_room)
                    await copying.back_up(self._db, backup)
                    log.info("Backed up the database to %s", backup)
                    await asyncio.to_thread(self._rotate, backup)
        except OSError as error:
            raise BadSetup(f"Cannot keep backups in {self.folder}: {error.strerror}.") from None

    def _make_room(self) -> None:
        drafts.clear_abandoned(self.folder)
        needed, free = size(self._file) + LEFT_FOR_PLAY, shutil.disk_usage(self.folder).free
        if free < needed:
            raise BadSetup(
                f"A backup needs {needed >> 20:,} MB in {self.folder}, which has {free >> 20:,} MB "
                "free. Free some space, or set HOLECARD_BACKUP_FOLDER."
            )

    def _rotate(self, newest: Path) -> None:
        ours = self.folder.glob(f"{glob.escape(self._file.stem)}-nightly-????-??-??.db")
        # One that a fast clock has dated ahead must not push out the real ones.
        past = sorted(backup for backup in ours if backup <= newest)
        for backup in past[: -self._kept]:
            backup.unlink()


def size(file: Path) -> int:
    """In bytes, with the latest moves, which are in the log beside it."""
    return sum(part.stat().st_size for part in (file, Path(f"{file}-wal")) if part.exists())
