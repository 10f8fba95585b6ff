"""A database file in the making, which gets its name only when it is complete."""

import asyncio
import os
import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from bot.engine import BadSetup
from bot.store import sqlite
from bot.store.locks import try_lock

PREFIX = ".holecard-draft-"
LOOK_SECONDS = 0.02


@contextmanager
def drafting(folder: Path) -> Iterator[Path]:
    """An empty file. If this process is killed, the next draft in the folder clears it away."""
    folder.mkdir(parents=True, exist_ok=True)
    clear_abandoned(folder)
    with ExitStack() as held:
        own = Path(held.enter_context(tempfile.TemporaryDirectory(prefix=PREFIX, dir=folder)))
        if lock := try_lock(own / "lock"):
            held.callback(lock.close)
        draft = own.resolve() / "draft"
        draft.touch(mode=0o600)  # after the lock, so that a draft with a free lock is abandoned
        yield draft


def clear_abandoned(folder: Path) -> None:
    for other in folder.glob(f"{PREFIX}*"):
        with suppress(OSError, BadSetup):  # it is another user's, or has just gone
            if (other / "draft").exists() and (lock := try_lock(other / "lock")):
                lock.close()
                shutil.rmtree(other)


async def fill(draft: Path, source: Path) -> None:
    """Copy an SQLite file as of one moment, and check the copy.

    It has a thread and connections of its own, so play waits for none of it. The copy is flushed
    as it grows, since one large flush at the end would hold up every commit on the same disk.
    """
    with (
        closing(sqlite.reader(source, any_thread=True)) as original,
        closing(sqlite3.connect(draft, check_same_thread=False)) as copy,
    ):
        filling = asyncio.ensure_future(asyncio.to_thread(_fill, original, copy, draft))
        try:
            while not filling.done():
                await asyncio.wait([filling], timeout=LOOK_SECONDS)
                await asyncio.to_thread(flush, draft)
            filling.result()
        finally:
            while not filling.done():  # the bot may be stopping, and a large copy takes minutes
                original.interrupt()
                copy.interrupt()
                await asyncio.wait([filling], timeout=LOOK_SECONDS)
            filling.exception()


def _fill(original: sqlite3.Connection, copy: sqlite3.Connection, draft: Path) -> None:
    original.execute("VACUUM INTO ?", [str(draft)])
    [(verdict,)] = copy.execute("PRAGMA integrity_check(1)").fetchall()
    if verdict != "ok":
        raise sqlite3.DatabaseError(f"the database is damaged ({verdict})")


def flush(path: Path) -> None:
    with path.open("r+b") as file:
        os.fsync(file.fileno())


def put_in_place(draft: Path, target: Path) -> None:
    """Both the file and its new name outlast a power cut."""
    flush(draft)
    draft.replace(target)
    with suppress(OSError):  # Windows cannot open a folder
        folder = os.open(target.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
