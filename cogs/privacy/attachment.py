"""A person's download as an attachment: zipped if it is long, and given up once it cannot fit."""

import asyncio
import io
import math
import zipfile
from types import SimpleNamespace

from bot.db import Database
from bot.engine import Refusal
from cogs.privacy.download import Run, write
from cogs.privacy.views import IN_ENGLISH

NAME = "holecard.json"
ZIPPED_ABOVE = 2**20


async def download(
    db: Database, user: int, limit: float = math.inf, run: Run = asyncio.to_thread
) -> tuple[str, bytes]:
    """Make the file, and return its name and contents. Only its zipped form is in memory."""
    zipped = io.BytesIO()

    def check_fits() -> None:
        if zipped.tell() > limit:
            raise Refusal("Your data is too large to attach. Ask the bot's host.")

    def add(data: bytes) -> None:
        entry.write(data)
        check_fits()

    with zipfile.ZipFile(zipped, "w", zipfile.ZIP_DEFLATED) as archive:
        with archive.open(NAME, "w", force_zip64=True) as entry:
            await write(db, user, SimpleNamespace(write=add), IN_ENGLISH, run)
        if archive.getinfo(NAME).file_size <= min(ZIPPED_ABOVE, limit):
            return NAME, archive.read(NAME)
    check_fits()
    return "holecard.zip", zipped.getvalue()
