"""Locks between processes. The system frees them if a process dies."""

import sqlite3
from pathlib import Path

from bot.engine import BadSetup


def try_lock(path: Path) -> sqlite3.Connection | None:
    """Hold an empty file until what is returned is closed. None if another has it."""
    lock = None
    try:
        lock = sqlite3.connect(path, timeout=0, isolation_level=None)
        lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
    except sqlite3.OperationalError as error:
        if lock:
            lock.close()
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            return None
        raise BadSetup(
            "Cannot lock {path}: {error}. Check the owner and mode of it and its folder.",
            path=str(path),
            error=str(error),
        ) from None
    return lock
