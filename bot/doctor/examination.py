"""The checks in order. One that fails skips only those that depend on it."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from functools import partial
from pathlib import Path

from bot.chat import connecting, failures
from bot.doctor import application, portal, servers
from bot.doctor.findings import Finding, Level
from bot.doctor.onlooker import Onlooker
from bot.engine import BadSetup, Refusal
from bot.runtime.settings import Settings
from bot.store import examining, migrations
from bot.store.opening import is_postgres

Check = Callable[[Onlooker], Awaitable[list[Finding]]]

CHECK_SECONDS = 60
SHORTEST_SECRET = 16
"""Blanking a mistyped token as short as "a" would spoil every line."""


async def examine() -> AsyncIterator[Finding]:
    try:
        settings = Settings.load()
    except Refusal as refusal:
        yield Finding(Level.FAILURE, "Settings", str(refusal))
        yield Finding(Level.SKIPPED, "The rest", "Mend the settings first.")
        return
    token = settings.token.get_secret_value()
    async for finding in _findings(settings):
        if len(token) >= SHORTEST_SECRET:  # a proxy's error page may quote it
            finding = finding._replace(text=finding.text.replace(token, "(the token)"))
        yield finding


async def _findings(settings: Settings) -> AsyncIterator[Finding]:
    yield _settings()
    for warning in settings.warnings:
        yield Finding(Level.WARNING, "Settings", warning)
    yield await _database(settings.database)
    async with Onlooker() as bot:
        try:
            await _log_in(bot, settings)
        except Refusal as refusal:
            yield Finding(Level.FAILURE, "Token", str(refusal))
            yield Finding(Level.SKIPPED, "The rest", "Those checks have to log in to Discord.")
            return
        yield Finding(Level.OK, "Token", f"Discord knows it as {bot.user}.")
        assert bot.application
        for finding in portal.check(bot.application):
            yield finding
        yield portal.user_installs(bot.application)
        checks: dict[str, Check] = {
            "Gateway": partial(application.gateway, shards=settings.shards),
            "Commands": application.commands,
            "Cards": application.cards,
            "Servers": servers.check,
        }
        for subject, check in checks.items():
            for finding in await _asking_discord(subject, check(bot)):
                yield finding


def _settings() -> Finding:
    file = Path(".env").resolve()
    if file.is_file():
        return Finding(Level.OK, "Settings", f"Read from the environment and {file}.")
    return Finding(Level.OK, "Settings", f"Read from the environment; there is no {file}.")


async def _database(place: str) -> Finding:
    try:
        version = await examining.examine(place)
    except Refusal as refusal:
        return Finding(Level.FAILURE, "Database", str(refusal))
    name = "The PostgreSQL database" if is_postgres(place) else place  # a URL may hold a password
    if version == 0:
        state = "is new. The first start will set it up."
    elif version < migrations.newest():
        state = f"is in format {version}. The next start will back it up and migrate it."
    else:
        state = "is up to date and can be written."
    return Finding(Level.OK, "Database", f"{name} {state}")


async def _log_in(bot: Onlooker, settings: Settings) -> None:
    token = connecting.token_of(settings)
    connecting.use_addresses(settings)
    with connecting.failures_explained(settings):
        try:
            async with asyncio.timeout(CHECK_SECONDS):
                await bot.login(token)
        except (TypeError, KeyError):  # discord.py took some other page for Discord's answer
            if not settings.api_url:
                raise
            raise BadSetup("What answers is not Discord's API. Check HOLECARD_API_URL.") from None


async def _asking_discord(subject: str, check: Awaitable[list[Finding]]) -> list[Finding]:
    try:
        async with asyncio.timeout(CHECK_SECONDS):
            return await check
    except failures.FAILURES as error:
        text = f"Discord would not say ({failures.describe(error)}). Try again in a minute."
        return [Finding(Level.WARNING, subject, text)]
