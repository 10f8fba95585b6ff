"""What a database says about itself: which one it is, and whether it is a backup."""

import hashlib
import sqlite3
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from bot.db import meta, sqlite
from bot.db.database import Database
from bot.db.driver import Row

_LABEL = f"""
    SELECT
        (SELECT value FROM meta WHERE name = '{meta.IDENTITY}'),
        (SELECT key || ' ' || reason || ' ' || amount || ' ' || at
            FROM transfers ORDER BY id LIMIT 1),
        (SELECT value FROM meta WHERE name = '{meta.BACKUP_OF}'),
        (SELECT COALESCE(MAX(id), 0) FROM transfers)
"""


class Label(NamedTuple):
    identity: str | None = None
    """None if it has not been given one, and has never moved a chip."""
    backup_of: str | None = None
    """None unless it is a backup, and empty if it does not say of which file."""
    last_transfer: int = 0


async def of(db: Database) -> Label:
    [row] = await db.read(_LABEL)
    return _label(row)


def of_file(path: Path) -> Label:
    """Read a file's label. Raises if it is not a database of ours that can be read."""
    with closing(sqlite.reader(path)) as file:
        label = _label(file.execute(_LABEL).fetchone())
        if label.backup_of is None and _looks_like_a_backup(file):
            return label._replace(backup_of="")
        return label


def _label(row: Row) -> Label:
    """Make a label. Formats 1 and 2 store no identity, so theirs is from the ledger's first row."""
    stored, first_transfer, backup_of, last_transfer = row
    derived = first_transfer and hashlib.sha256(first_transfer.encode()).hexdigest()[:32]
    return Label(stored or derived, backup_of, last_transfer)


def _looks_like_a_backup(file: sqlite3.Connection) -> bool:
    """Whether an unmarked file is a backup. One that a bot has played on is always in WAL mode.

    One that was loaded from an SQL dump is not, but its schema has changed only once for each part.
    """
    [(mode,)] = file.execute("PRAGMA journal_mode")
    [(changes,)] = file.execute("PRAGMA schema_version")
    [(parts,)] = file.execute("SELECT COUNT(sql) FROM sqlite_master")
    return bool(mode != "wal" and changes > parts)


def mark_as_backup(path: Path, of_file: str = "", identity: str | None = None) -> None:
    facts = {meta.BACKUP_OF: of_file} | ({meta.IDENTITY: identity} if identity else {})
    with closing(sqlite3.connect(path)) as file, file:
        file.executemany("REPLACE INTO meta VALUES (?, ?)", facts.items())
