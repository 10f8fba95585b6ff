"""Runs the checks in order. One that fails skips only those that depend on it."""

import os
from collections.abc import AsyncIterator, Awaitable, Callable
from functools import partial
from pathlib import Path
from typing import cast

from bot.app import database
from bot.chat import connecting, failures
from bot.client import Holecard
from bot.db import Database, Failure, examining, migrations
from bot.db.examining import Found
from bot.db.opening import is_postgres
from bot.doctor import checks
from bot.doctor.checks import Finding, Level
from bot.engine import BadSetup, Refusal
from bot.runtime.settings import Settings
from bot.runtime.waiting import within

Check = Callable[[Holecard], Awaitable[list[Finding]]]

CHECK_SECONDS = 60
SHORTEST_SECRET = 16
"""Blanking a mistyped token as short as "a" would spoil every line."""


class ReadOnlyBot(Holecard):
    """A bot with the real commands to compare, which syncs, resumes and uploads nothing."""

    def __init__(self) -> None:
        super().__init__(cast(Database, None))  # it never connects, so no command ever runs

    async def setup_hook(self) -> None:
        await self.load_features()


async def examine() -> AsyncIterator[Finding]:
    try:
        settings = Settings.load()
    except Refusal as refusal:
        yield Finding(Level.FAILURE, "Settings", str(refusal))
        yield Finding(Level.SKIPPED, "The rest", "Mend the settings first.")
        return
    token = settings.token
    async for finding in _findings(settings):
        if len(token) >= SHORTEST_SECRET:  # a proxy's error page may quote it
            finding = finding._replace(text=finding.text.replace(token, "(the token)"))
        yield finding


async def _findings(settings: Settings) -> AsyncIterator[Finding]:
    yield _settings()
    for warning in settings.warnings:
        yield Finding(Level.WARNING, "Settings", warning)
    yield await _database(settings)
    async with ReadOnlyBot() as bot:
        try:
            await _log_in(bot, settings)
        except Refusal as refusal:
            yield Finding(Level.FAILURE, "Token", str(refusal))
            yield Finding(Level.SKIPPED, "The rest", "Those checks have to log in to Discord.")
            return
        yield Finding(Level.OK, "Token", f"Discord knows it as {bot.user}.")
        assert bot.application
        for finding in checks.portal(bot.application):
            yield finding
        yield checks.user_installs(bot.application)
        yield checks.privacy_policy(bot.application)
        requests: dict[str, Check] = {
            "Gateway": partial(checks.gateway, shards=settings.shards),
            "Commands": checks.commands,
            "Cards": checks.cards,
            "Servers": checks.permissions,
        }
        for subject, check in requests.items():
            for finding in await _asking_discord(subject, check(bot)):
                yield finding


def _settings() -> Finding:
    file = Path(".env").resolve()
    if os.path.isfile(file):  # noqa: PTH113 (it does not raise in a folder that is shut)
        return Finding(Level.OK, "Settings", f"Read from the environment and {file}.")
    return Finding(Level.OK, "Settings", f"Read from the environment; there is no {file}.")


async def _database(settings: Settings) -> Finding:
    place = settings.database
    try:
        version = await examining.examine(place)
        found = await database.recognise(settings)
        examining.register_of(place).check_writable()
    except (Refusal, Failure) as refusal:
        return Finding(Level.FAILURE, "Database", str(refusal))
    name = "The PostgreSQL database" if is_postgres(place) else place  # a URL may hold a password
    if found is Found.BACKUP:
        text = (
            f"{name} is a backup. The next start will treat it as restored: it will replace the "
            "shoes, call off open rounds, and apply later breaks and erasures."
        )
        return Finding(Level.WARNING, "Database", text)
    if version == 0:
        state = "is new. The first start will set it up."
    elif version < migrations.newest():
        state = f"is in format {version}. The next start will back it up and migrate it."
    else:
        state = "is up to date and can be written."
    return Finding(Level.OK, "Database", f"{name} {state}")


async def _log_in(bot: ReadOnlyBot, settings: Settings) -> None:
    token = connecting.token_of(settings)
    connecting.use_addresses(settings)
    with connecting.failures_explained(settings):
        try:
            await within(CHECK_SECONDS, bot.login(token))
        except (TypeError, KeyError):  # discord.py took some other page for Discord's answer
            if not settings.api_url:
                raise
            raise BadSetup("What answers is not Discord's API. Check HOLECARD_API_URL.") from None


async def _asking_discord(subject: str, check: Awaitable[list[Finding]]) -> list[Finding]:
    try:
        return await within(CHECK_SECONDS, check)
    except failures.FAILURES as error:
        text = f"Discord would not say ({failures.describe(error)}). Try again in a minute."
        return [Finding(Level.WARNING, subject, text)]
