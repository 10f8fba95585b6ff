"""The bot's permissions in each server."""

from typing import Any

import discord

from bot.chat import failures
from bot.client import Holecard
from bot.doctor import permissions
from bot.doctor.findings import Finding, Level
from bot.views import words

PAGE = 200
LOOKED_INTO = 20
"""Up to this many servers, channels are read too. That takes three requests a server."""
CHANNELS_NAMED = 3


async def check(bot: Holecard) -> list[Finding]:
    servers = await _servers(bot)
    if not servers:
        text = f"The bot is in no server. Invite it with {bot.invite}"
        return [Finding(Level.WARNING, "Servers", text)]
    if len(servers) <= LOOKED_INTO:
        return [await _by_channel(bot, server) for server in servers]
    found = [fault for server in servers if (fault := _by_role(server))]
    text = (
        f"The bot's roles have every permission in {len(servers) - len(found):,} of "
        f"{len(servers):,}. For a channel's own permissions, use /casino check there."
    )
    return [*found, Finding(Level.OK, "Servers", text)]


async def _servers(bot: Holecard) -> list[Any]:
    """Raw, since `fetch_guilds` drops the bot's permissions."""
    servers: list[Any] = []
    while True:
        page = await bot.http.get_guilds(PAGE, after=servers[-1]["id"] if servers else None)
        servers += page
        if len(page) < PAGE:
            return servers


def _by_role(server: Any) -> Finding | None:
    lacking = permissions.lacking(discord.Permissions(int(server["permissions"])))
    if not lacking:
        return None
    text = f"The bot lacks {words.listed(lacking)}. Add that under Server Settings, Roles."
    return Finding(Level.WARNING, _subject(server), text)


async def _by_channel(bot: Holecard, server: Any) -> Finding:
    subject = _subject(server)
    try:
        seen = await _visible_channels(bot, int(server["id"]))
    except discord.HTTPException as error:
        text = f"Discord would not say ({failures.describe(error)}). Use /casino check there."
        return Finding(Level.WARNING, subject, text)
    short = [f"{words.listed(lacking)} in #{name}" for name, lacking in seen if lacking]
    if len(short) < len(seen):  # a server has channels, such as its rules, that are not for play
        text = f"The bot can play in {len(seen) - len(short)} of the {len(seen)} text channel(s) "
        text += f"that it sees. It lacks {_some(short)}." if short else "that it sees."
        return Finding(Level.OK, subject, text)
    lacks = _some(short) or "View Channels in every text channel"
    text = f"The bot lacks {lacks}. Allow that under Edit Channel, Permissions."
    return _by_role(server) or Finding(Level.WARNING, subject, text)


async def _visible_channels(bot: Holecard, id: int) -> list[tuple[str, list[str]]]:
    """The name of each text channel that the bot can see, and what it lacks there."""
    assert bot.user
    guild = await bot.fetch_guild(id, with_counts=False)
    member = await guild.fetch_member(bot.user.id)
    channels = [c for c in await guild.fetch_channels() if isinstance(c, discord.TextChannel)]
    held = [(channel.name, channel.permissions_for(member)) for channel in channels]
    return [(name, permissions.lacking(has)) for name, has in held if has.view_channel]


def _some(shortfalls: list[str]) -> str:
    named, rest = shortfalls[:CHANNELS_NAMED], shortfalls[CHANNELS_NAMED:]
    if rest:
        named.append(f"some in {len(rest)} more")
    return "; ".join(named)


def _subject(server: Any) -> str:
    return f"Server {server['name']} ({server['id']})"
