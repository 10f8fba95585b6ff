"""A person's download as an attachment: zipped if it is long, and given up once it cannot fit."""

import asyncio
import io
import math
import zipfile
from typing import IO

from bot.engine import Refusal
from bot.store import Database
from bot.store.download import Run, write
from bot.views.privacy import IN_ENGLISH

NAME = "holecard.json"
ZIPPED_ABOVE = 2**20


async def download(
    db: Database, user: int, limit: float = math.inf, run: Run = asyncio.to_thread
) -> tuple[str, bytes]:
    """The file's name and contents. Only its zipped form is held in memory."""
    zipped = io.BytesIO()
    with zipfile.ZipFile(zipped, "w", zipfile.ZIP_DEFLATED) as archive:
        with archive.open(NAME, "w", force_zip64=True) as entry:
            await write(db, user, _Limited(entry, zipped, limit), IN_ENGLISH, run)
        if archive.getinfo(NAME).file_size <= min(ZIPPED_ABOVE, limit):
            return NAME, archive.read(NAME)
    _check_fits(zipped, limit)
    return "holecard.zip", zipped.getvalue()


class _Limited:
    def __init__(self, entry: IO[bytes], zipped: io.BytesIO, limit: float) -> None:
        self._entry, self._zipped, self._limit = entry, zipped, limit

    def write(self, data: bytes) -> None:
        self._entry.write(data)
        _check_fits(self._zipped, self._limit)


def _check_fits(zipped: io.BytesIO, limit: float) -> None:
    if zipped.tell() > limit:
        raise Refusal("Your data is too large to attach. Ask whoever runs this bot for it.")
