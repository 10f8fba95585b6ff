"""The application's settings in Discord's Developer Portal."""

import discord

from bot.doctor import permissions
from bot.doctor.findings import Finding, Level
from bot.views import words


def check(app: discord.AppInfo) -> list[Finding]:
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
    """Either way is fine, so this only says how to change it."""
    if app.user_integration_config:
        text = "On. People who add the app to their accounts can play solo anywhere."
    else:
        text = (
            "Off. To let people play solo in any server or DM, tick User Install "
            "under Installation, and restart the bot."
        )
    return Finding(Level.OK, "User installs", text)


def _add_app_button(app: discord.AppInfo) -> str | None:
    """What is wrong with the install that the button on the bot's profile makes."""
    config = app.guild_integration_config
    install = (config and config.oauth2_install_params) or app.install_params
    if app.custom_install_url or not install:  # the button is the host's own link, or is off
        return None
    where = "Under Installation, Default Install Settings, Guild Install"
    lacking = words.listed(permissions.lacking(install.permissions))
    if "bot" not in install.scopes:
        needed = words.listed(permissions.lacking(discord.Permissions.none()))
        return (
            "Add App adds the commands without the bot, so tables cannot ping or keep time. "
            f"{where}, add the scope bot, with {needed}."
        )
    return f"Add App leaves out permissions. {where}, add {lacking}." if lacking else None
