"""Checks what Discord holds for the bot: its settings, commands, emojis and permissions."""

from enum import StrEnum
from typing import Any, NamedTuple

import discord

from bot.chat import failures
from bot.chat.channels import PERMISSIONS
from bot.chat.commands import out_of_step
from bot.chat.table import emojis
from bot.client import Holecard
from bot.runtime.shards import Shards
from bot.text import words

NEAR_VERIFICATION = 75
"""Servers. An app that Discord has not verified stops at 100."""

SERVERS_PER_SHARD = 2500

PAGE = 200
LOOKED_INTO = 20
"""Up to this many servers, channels are read too. That takes three requests a server."""
CHANNELS_NAMED = 3

_NAMES = {"read_messages": "View Channels", "send_messages_in_threads": "Send Messages in Threads"}


class Level(StrEnum):
    OK = "ok"
    WARNING = "warn"
    """The bot would run, but less well than it could."""
    FAILURE = "FAIL"
    """The bot could not work."""
    SKIPPED = "skip"


class Finding(NamedTuple):
    level: Level
    subject: str
    text: str
    """What was found and, unless all is well, the cure."""

    @property
    def line(self) -> str:
        """The finding as printed, without the control characters that a server's name may hold."""
        said = f"{self.subject}: {self.text}"
        return f"{self.level:<4}  " + "".join(c if c.isprintable() else " " for c in said)


def portal(app: discord.AppInfo) -> list[Finding]:
    faults = []
    if app.interactions_endpoint_url:
        text = (
            "Discord sends every command to a web address, and none to the bot. "
            "Under General Information, clear Interactions Endpoint URL."
        )
        faults.append((Level.FAILURE, text))
    if app.bot_require_code_grant:
        level = Level.WARNING if app.approximate_guild_count else Level.FAILURE
        text = "No invite link can add the bot. Under Bot, turn off Requires OAuth2 Code Grant."
        faults.append((level, text))
    if app.user_integration_config and not app.guild_integration_config:
        text = "The app cannot be added to servers. Under Installation, tick Guild Install."
        faults.append((Level.FAILURE, text))
    if shortfall := _add_app_button(app):
        faults.append((Level.WARNING, shortfall))
    found = [Finding(level, "Portal", text) for level, text in faults]
    return found or [Finding(Level.OK, "Portal", "The installation settings are right.")]


def user_installs(app: discord.AppInfo) -> Finding:
    """Say whether user installs are on. Either way is fine."""
    if app.user_integration_config:
        text = "On. People who add the app to their accounts can play solo anywhere."
    else:
        text = (
            "Off. To let people play solo in any server or DM, tick User Install "
            "under Installation, and restart the bot."
        )
    return Finding(Level.OK, "User installs", text)


def privacy_policy(app: discord.AppInfo) -> Finding:
    if app.privacy_policy_url:
        return Finding(Level.OK, "Privacy policy", f"/privacy links to {app.privacy_policy_url}.")
    text = (
        "None is linked. Discord asks every app for one, and needs it to verify a bot for more "
        "than 100 servers. Publish yours, put its address under General Information, Privacy "
        "Policy URL, and restart the bot."
    )
    is_pressing = app.approximate_guild_count >= NEAR_VERIFICATION
    return Finding(Level.WARNING if is_pressing else Level.OK, "Privacy policy", text)


def _add_app_button(app: discord.AppInfo) -> str | None:
    """What is wrong with the install that the button on the bot's profile makes."""
    config = app.guild_integration_config
    install = (config and config.oauth2_install_params) or app.install_params
    if app.custom_install_url or not install:  # the button is the host's own link, or is off
        return None
    where = "Under Installation, Default Install Settings, Guild Install"
    lacking = words.listed(_lacking(install.permissions))
    if "bot" not in install.scopes:
        needed = words.listed(_lacking(discord.Permissions.none()))
        return (
            "Add App adds the commands without the bot, so tables cannot ping or keep time. "
            f"{where}, add the scope bot, with {needed}."
        )
    return f"Add App leaves out permissions. {where}, add {lacking}." if lacking else None


async def gateway(bot: Holecard, shards: Shards | None) -> list[Finding]:
    assert bot.application
    advised, _, logins = await bot.http.get_bot_gateway()
    servers, left = bot.application.approximate_guild_count, logins["remaining"]
    if shards and servers > shards.total * SERVERS_PER_SHARD:
        text = f"{servers:,} servers need more shards. Set HOLECARD_SHARD_COUNT to {advised}."
        return [Finding(Level.FAILURE, "Gateway", text)]
    if left < (len(shards.ids) if shards else advised):
        minutes = words.count(logins["reset_after"] // 60_000 + 1, "minute")
        text = (
            "Today's connections are used up, and a start now could get the token reset. "
            f"Stop whatever keeps restarting the bot, and wait {minutes}."
        )
        return [Finding(Level.FAILURE, "Gateway", text)]
    return [Finding(Level.OK, "Gateway", f"{left:,} of today's connections are left.")]


async def commands(bot: Holecard) -> list[Finding]:
    ours = {command.name for command in bot.tree.get_commands()}
    odd = await out_of_step(bot.tree)
    if not odd:
        return [Finding(Level.OK, "Commands", f"Discord has all {len(ours)}, up to date.")]
    if ours <= set(odd):
        fault = "Discord does not have this version's commands yet."
    else:
        fault = f"Discord's list differs in {words.listed([f'/{name}' for name in odd])}."
    text = f"{fault} Start or restart the bot to sync them; if this stays, its log says why."
    return [Finding(Level.WARNING, "Commands", text)]


async def cards(bot: Holecard) -> list[Finding]:
    total, missing = len(emojis.NAMES), emojis.missing(await emojis.uploaded(bot))
    if not missing:
        return [Finding(Level.OK, "Cards", f"All {total} emojis are uploaded.")]
    text = (
        f"{total - len(missing)} of {total} emojis are uploaded, so some cards are small or text. "
        "Leave the bot running: it uploads the rest, which can take over an hour."
    )
    return [Finding(Level.WARNING, "Cards", text)]


async def permissions(bot: Holecard) -> list[Finding]:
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
    """Fetch the bot's servers raw, since `fetch_guilds` drops its permissions."""
    servers: list[Any] = []
    while True:
        page = await bot.http.get_guilds(PAGE, after=servers[-1]["id"] if servers else None)
        servers += page
        if len(page) < PAGE:
            return servers


def _by_role(server: Any) -> Finding | None:
    lacking = _lacking(discord.Permissions(int(server["permissions"])))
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
    return [(name, _lacking(has)) for name, has in held if has.view_channel]


def _some(shortfalls: list[str]) -> str:
    named, rest = shortfalls[:CHANNELS_NAMED], shortfalls[CHANNELS_NAMED:]
    if rest:
        named.append(f"some in {len(rest)} more")
    return "; ".join(named)


def _subject(server: Any) -> str:
    return f"Server {server['name']} ({server['id']})"


def _lacking(has: discord.Permissions) -> list[str]:
    if has.administrator:
        return []
    missing = [flag for flag, is_missing in PERMISSIONS & ~has if is_missing]
    return [_NAMES.get(flag) or flag.replace("_", " ").title() for flag in missing]
