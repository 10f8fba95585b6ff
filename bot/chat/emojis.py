"""The cards as application emojis."""

import asyncio
import logging

import discord

from bot import jobs
from bot.chat import trouble
from bot.engine import DECK
from bot.views.hands import BACK
from bot.worker import Worker

log = logging.getLogger(__name__)

FIRST_WAIT_SECONDS = 15
LONGEST_WAIT_SECONDS = 3600


async def fetch(
    client: discord.Client, worker: Worker, may_upload: bool, faces: dict[str, str]
) -> None:
    """Wait until all 53 pictures are on Discord, uploading those that are missing if allowed to."""
    wait = FIRST_WAIT_SECONDS
    while True:
        try:
            found = {emoji.name: str(emoji) for emoji in await client.fetch_application_emojis()}
            missing = [name for name in (*DECK, BACK) if name not in found]
            if may_upload and missing:
                log.info("Uploading %d card pictures; cards are text until then", len(missing))
                for name in missing:
                    picture = await worker.run(jobs.card_picture, None if name == BACK else name)
                    emoji = await client.create_application_emoji(name=name, image=picture)
                    found[name] = str(emoji)
            if may_upload or not missing:
                faces.update(found)
                return
        except trouble.FAILURES as error:
            log.warning("Cards stay as text for now: %s", trouble.describe(error))
        await asyncio.sleep(wait)
        wait = min(2 * wait, LONGEST_WAIT_SECONDS)
