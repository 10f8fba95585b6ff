"""Makes the nightly backups, and finds and deletes those that the bot has made by itself."""

import asyncio
import glob
import hashlib
import logging
import re
import shutil
import sqlite3
from collections.abc import Iterable
from contextlib import closing, suppress
from datetime import datetime, timedelta
from pathlib import Path

from bot.db.backups import copying, identity
from bot.db.backups.identity import Label
from bot.db.database import Database
from bot.db.sqlite import try_lock
from bot.engine import BadSetup

log = logging.getLogger(__name__)

HOUR = 4
"""When a new backup falls due, by the host's clock."""
LEFT_FOR_PLAY = 64 * 2**20
"""Bytes. A backup must not be what fills the disk."""
COPY_DAYS = 30
"""How long the copy from before an upgrade or a restore is kept. It may name erased people."""

_COPY = r"\.(?:format-\d+-(\d+)\.backup|replaced-(\d+))(?:-wal|-shm|-journal)?"
_NIGHTLY = r"-nightly-\d{4}-\d\d-\d\d(-[0-9a-f]{8})?\.db"


class Nightly:
    """Makes an SQLite file's nightly backups. The files are the only record of what is done."""

    def __init__(self, db: Database, file: Path, kept: int, folder: Path | None = None) -> None:
        self._db, self._file, self._kept = db, file, kept
        self.folder = folder.expanduser() if folder else default_folder(file)

    async def back_up(self, now: float) -> None:
        """Make what is due. Older backups go only once the new one has passed its check."""
        name = (await identity.of(self._db)).identity
        night = (datetime.fromtimestamp(now) - timedelta(hours=HOUR)).date()
        try:
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            if not (lock := try_lock(self.folder / f".{self._file.stem}.lock")):
                return
            with closing(lock):
                found = await asyncio.to_thread(find_nightly, self._file, self.folder)
                ours = [path for path, label in found.items() if self._is_ours(label, name)]
                start = f"{self._file.stem}-nightly-{night}"
                if any(path.name.startswith(start) for path in ours):
                    return
                backup = self.folder / f"{start}.db"
                untagged = {path for path in found if path.match("*-????-??-??.db")}
                if backup.exists() or untagged - set(ours):
                    # The folder has another database's backups, so a tag sets ours apart.
                    tag = hashlib.sha256(f"{name} {self._file}".encode()).hexdigest()[:8]
                    backup = backup.with_stem(f"{start}-{tag}")
                await asyncio.to_thread(self._make_room)
                await copying.back_up(self._db, backup)
                log.info("Backed up the database to %s", backup)
                await asyncio.to_thread(self._rotate, ours, backup)
        except OSError as error:
            raise BadSetup(f"Cannot keep backups in {self.folder}: {error.strerror}.") from None

    def _is_ours(self, label: Label, name: str | None) -> bool:
        """Whether a backup is ours. A bot set up from one has our identity, but its own file."""
        source = Path(label.backup_of or self._file)
        return label.identity in (name, None) and (source == self._file or not _exists(source))

    def _make_room(self) -> None:
        copying.clear_abandoned(self.folder)
        needed, free = size(self._file) + LEFT_FOR_PLAY, shutil.disk_usage(self.folder).free
        if free < needed:
            raise BadSetup(
                f"A backup needs {needed >> 20:,} MB in {self.folder}, which has {free >> 20:,} MB "
                "free. Free some space, or set HOLECARD_BACKUP_FOLDER."
            )

    def _rotate(self, older: list[Path], newest: Path) -> None:
        # One that a fast clock has dated ahead must not push out the real ones.
        past = sorted(backup for backup in (*older, newest) if backup <= newest)
        for backup in past[: -self._kept]:
            backup.unlink()


def _exists(file: Path) -> bool:
    """Whether a file exists. One that this user may not look at counts."""
    try:
        return file.exists()
    except PermissionError:
        return True


def size(file: Path) -> int:
    """A database's size in bytes, with the latest moves, which are in the log beside it."""
    return sum(part.stat().st_size for part in (file, Path(f"{file}-wal")) if part.exists())


def default_folder(database: Path) -> Path:
    return database.with_name(f"{database.name}.backups")


def find_nightly(database: Path, folder: Path) -> dict[Path, Label]:
    """The nightly backups of every database with this name."""
    return _labelled(_named(folder, database.stem, _NIGHTLY))


def find_copies(database: Path) -> dict[Path, Label]:
    """Find the copies from before an upgrade or a restore."""
    return _labelled(_named(database.parent, database.name, _COPY))


def delete_old_copies(database: Path, now: float) -> None:
    for copy, name in _named(database.parent, database.name, _COPY).items():
        with suppress(FileNotFoundError):  # another process was first
            made = min(int(name[1] or name[2]) / 10**9, copy.stat().st_mtime)
            if now - made > COPY_DAYS * 24 * 3600:
                copy.unlink()
                log.info("Deleted %s, which was over %d days old", copy, COPY_DAYS)


def _named(folder: Path, start: str, ending: str) -> dict[Path, re.Match[str]]:
    files = sorted(folder.glob(f"{glob.escape(start)}*"))
    return {f: name for f in files if (name := re.fullmatch(ending, f.name.removeprefix(start)))}


def _labelled(files: Iterable[Path]) -> dict[Path, Label]:
    """Label each file, leaving out those that cannot be read."""
    labels = {}
    for file in files:
        with suppress(OSError, sqlite3.DatabaseError):
            labels[file] = identity.of_file(file.resolve())
    return labels
