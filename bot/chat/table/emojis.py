"""The cards and badges as application emojis."""

import asyncio
import logging
from collections.abc import Callable, Sequence
from datetime import timedelta

import discord

from bot.chat import failures
from bot.chat.table.board import BADGES
from bot.chat.table.hands import Faces
from bot.db import Database
from bot.engine import DECK
from bot.pictures.jobs import BACK, TURNING, picture
from bot.runtime.worker import Worker

log = logging.getLogger(__name__)

NAMES = (BACK, *DECK, TURNING, *BADGES)
"""In the order of uploading. Nearly every round shows the back."""
OLD_NAMES = frozenset((BACK, *DECK))
"""What the first set of pictures is called on Discord."""
FIRST_WAIT_SECONDS = 15
LONGEST_WAIT_SECONDS = 3600
OLD_KEPT_SECONDS = 7 * 24 * 3600
"""For the results and lessons that people may still look at."""


def uploaded_name(name: str) -> str:
    """Name a picture on Discord, which cannot change an emoji's image."""
    return f"{name}_2"


async def uploaded(client: discord.Client) -> Faces:
    """Fetch the emojis. An old one serves until its successor is up."""
    return _faces(await client.fetch_application_emojis())


def _faces(emojis: Sequence[discord.Emoji]) -> Faces:
    held = {emoji.name: str(emoji) for emoji in emojis}
    return {n: face for n in NAMES if (face := held.get(uploaded_name(n)) or held.get(n))}


def missing(faces: Faces) -> list[str]:
    """List the pictures that are yet to be uploaded, or replaced."""
    return [name for name in NAMES if f":{uploaded_name(name)}:" not in faces.get(name, "")]


async def fetch(
    client: discord.Client, worker: Worker, may_upload: bool, faces: dict[str, str]
) -> None:
    """Put each picture in `faces` as it reaches Discord, uploading the missing ones if allowed."""
    wait = FIRST_WAIT_SECONDS
    while True:
        try:
            faces.update(await uploaded(client))
            if may_upload and missing(faces):
                await _upload(client, worker, faces)
        except failures.FAILURES as error:
            log.warning("Some cards stay as text for now: %s", failures.describe(error))
        if not missing(faces):
            return
        await asyncio.sleep(wait)
        wait = min(2 * wait, LONGEST_WAIT_SECONDS)


async def _upload(client: discord.Client, worker: Worker, faces: dict[str, str]) -> None:
    names = missing(faces)
    log.info("Uploading %d card pictures; a hand is small until all its own are up", len(names))
    async with worker.aside() as helper:  # or the worker would keep Pillow
        images = {name: await helper.run(picture, name) for name in names}
    for name, image in images.items():
        emoji = await client.create_application_emoji(name=uploaded_name(name), image=image)
        faces[name] = str(emoji)


async def delete_old(client: discord.Client, db: Database, now: Callable[[], float]) -> None:
    """Delete the first set of pictures, once no open game's message can be showing them."""
    while True:
        await asyncio.sleep(LONGEST_WAIT_SECONDS)
        try:
            emojis = await client.fetch_application_emojis()
            old = [emoji for emoji in emojis if emoji.name in OLD_NAMES]
            if old and await _may_be_shown(emojis, db, now()):
                continue
            for emoji in old:
                await emoji.delete()
            return
        except failures.FAILURES as error:
            log.warning("The old card pictures stay for now: %s", failures.describe(error))


async def _may_be_shown(emojis: Sequence[discord.Emoji], db: Database, now: float) -> bool:
    """Whether a message that was drawn with the old pictures could still be in use."""
    if missing(_faces(emojis)):
        return True
    replaced_at = max(emoji.created_at for emoji in emojis)
    if now < replaced_at.timestamp() + OLD_KEPT_SECONDS:
        return True
    # Other processes learn of the last upload only at their next look.
    last = discord.utils.time_snowflake(replaced_at + timedelta(seconds=LONGEST_WAIT_SECONDS))
    sql = "SELECT 1 FROM tables WHERE (busy = 1 OR stakes <> '[]') AND message < :last LIMIT 1"
    return bool(await db.read(sql, last=last))
