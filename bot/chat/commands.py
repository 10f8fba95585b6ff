"""Telling Discord which slash commands there are."""

import hashlib
import logging
from typing import Any

import orjson
from discord import app_commands

from bot.chat import trouble
from bot.chores import Chores
from bot.store import Database, meta

log = logging.getLogger(__name__)


async def keep_in_sync(tree: app_commands.CommandTree[Any], db: Database, chores: Chores) -> None:
    ours = [command.to_dict(tree) for command in tree.get_commands()]
    digest = hashlib.sha256(orjson.dumps(ours, option=orjson.OPT_SORT_KEYS)).hexdigest()
    name = f"commands of {tree.client.application_id}"
    try:
        if await meta.get(db, name) == digest:
            # Another program on the same token may have replaced them.
            theirs = {command.name for command in await tree.fetch_commands()}
            if theirs == {command["name"] for command in ours}:
                return
        await tree.sync()
    except trouble.FAILURES as error:
        log.warning("Could not sync the commands; restart to retry: %s", trouble.describe(error))
        return
    await meta.put(db, name, digest)
    log.info("Synced %d slash commands", len(ours))
