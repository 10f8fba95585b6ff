"""Telling Discord which slash commands there are."""

import asyncio
import hashlib
import logging
from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from typing import Any

import orjson
from discord import Locale, app_commands

from bot.chat import failures
from bot.db import Database, Unavailable, meta
from bot.engine.message import ENGLISH, Language
from bot.runtime.background import Background
from bot.text import languages

log = logging.getLogger(__name__)

Tree = app_commands.CommandTree[Any]

FIRST_WAIT_SECONDS = 15
LONGEST_WAIT_SECONDS = 900

_ANYWHERE = {"integration_types": [0, 1], "contexts": [0, 1, 2]}
"""Installed by a server or a user; offered in servers, the bot's DMs and other people's."""

_ENTRY_POINT = 4
"""The type of the command that Activities adds. Discord refuses a list that leaves it out."""

_VALUES = (
    *("type", "name", "description", "value"),
    *("min_value", "max_value", "min_length", "max_length"),
)
_FLAGS = ("required", "autocomplete", "nsfw")
_SETS = ("contexts", "integration_types", "channel_types")
_LISTS = ("options", "choices")


async def keep_in_sync(tree: Tree, db: Database, background: Background) -> None:
    """Sync if need be. If that fails or drags, the start goes on, and so does the trying."""
    tried = asyncio.Event()
    background.start(_keep_trying(tree, db, tried))
    with suppress(TimeoutError):
        await asyncio.wait_for(tried.wait(), failures.REQUEST_SECONDS)


async def out_of_step(tree: Tree) -> list[str]:
    """The names of the commands that Discord lacks, has in another form, or should not have."""
    theirs = [_meaning(each) for each in await _registered(tree) if each["type"] != _ENTRY_POINT]
    ours = [_meaning(command) for command in _definitions(tree)]
    odd = [command for command in ours + theirs if command not in ours or command not in theirs]
    return sorted({command["name"] for command in odd})


async def _registered(tree: Tree) -> list[Any]:
    """Discord's list, raw, since discord.py's own objects lose some fields on the way back."""
    return list(await tree.client.http.get_global_commands(tree.client.application_id))


async def _keep_trying(tree: Tree, db: Database, tried: asyncio.Event) -> None:
    wait = FIRST_WAIT_SECONDS
    while True:
        try:
            return await _sync(tree, db)
        except (*failures.FAILURES, Unavailable) as error:
            cause = failures.describe(error)
            log.warning("Could not sync the commands; trying again in %d s: %s", wait, cause)
        finally:
            tried.set()
        await asyncio.sleep(wait)
        wait = min(2 * wait, LONGEST_WAIT_SECONDS)


async def _sync(tree: Tree, db: Database) -> None:
    ours = _definitions(tree)
    digest = hashlib.sha256(orjson.dumps(ours, option=orjson.OPT_SORT_KEYS)).hexdigest()
    name = f"commands of {tree.client.application_id}"
    # The digest shows any change of ours; Discord's copy, one by another program on this token.
    if await meta.get(db, name) == digest and not await out_of_step(tree):
        return
    kept = [each for each in await _registered(tree) if each["type"] == _ENTRY_POINT]
    await tree.client.http.bulk_upsert_global_commands(tree.client.application_id, ours + kept)
    await meta.put(db, name, digest)
    log.info("Synced %d slash commands", len(ours))


def _definitions(tree: Tree) -> list[dict[str, Any]]:
    """The commands as Discord is sent them. It refuses a kind of install that is switched off."""
    application = tree.client.application
    personal = _ANYWHERE if application and application.user_integration_config else {}
    return [
        _translated(command.to_dict(tree) | ({} if command.guild_only else personal))
        for command in tree.get_commands()
    ]


def _translated(part: dict[str, Any]) -> dict[str, Any]:
    """A command or option with its description in each language, or a choice with its name."""
    key = "description" if "description" in part else "name"
    texts = {name: language.translate(part[key]) for name, language in _languages().items()}
    differing = {name: text for name, text in texts.items() if text != part[key]}
    inner = {name: list(map(_translated, part[name])) for name in _LISTS if name in part}
    return part | inner | ({f"{key}_localizations": differing} if differing else {})


@cache
def _languages() -> dict[str, Language]:
    every = {locale.value: languages.language(locale.value) for locale in Locale}
    return {name: language for name, language in every.items() if language is not ENGLISH.language}


def _meaning(part: Mapping[str, Any]) -> dict[str, Any]:
    """A command, option or choice in one form. Discord adds ids, and leaves out defaults."""
    return {
        **{key: part.get(key) for key in _VALUES},
        "permissions": str(part.get("default_member_permissions")),  # sent as a number
        **{key: bool(part.get(key)) for key in _FLAGS},
        **{key: set(part.get(key) or ()) for key in _SETS},
        **{key: [_meaning(each) for each in part.get(key) or ()] for key in _LISTS},
    }
