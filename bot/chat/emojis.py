"""The cards as application emojis."""

import asyncio
import logging

import discord

from bot.chat import failures
from bot.coach import jobs
from bot.engine import DECK
from bot.runtime.worker import Worker
from bot.views.hands import BACK, Faces

log = logging.getLogger(__name__)

NAMES = (BACK, *DECK)
"""In the order of uploading. Nearly every round shows the back."""
FIRST_WAIT_SECONDS = 15
LONGEST_WAIT_SECONDS = 3600


async def uploaded(client: discord.Client) -> Faces:
    return {emoji.name: str(emoji) for emoji in await client.fetch_application_emojis()}


def missing(faces: Faces) -> list[str]:
    return [name for name in NAMES if name not in faces]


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
    log.info("Uploading %d card pictures; a hand is text until all its cards are up", len(names))
    for name in names:
        picture = await worker.run_unhurried(jobs.card_picture, None if name == BACK else name)
        faces[name] = str(await client.create_application_emoji(name=name, image=picture))
