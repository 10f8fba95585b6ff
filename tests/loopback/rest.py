"""Discord's REST routes, as plain functions of the world."""

import base64
import re
from itertools import islice
from urllib.parse import parse_qsl

from discord import Permissions

from tests.loopback.errors import Rejected
from tests.loopback.limits import check_commands, require, sized
from tests.loopback.places import DM

NOT_FOUND = 404, {"code": 0, "message": "404: Not Found"}
ENTRY_POINT = 4  # the command that Discord adds when Activities are turned on
NONCE_SECONDS = 180  # Discord says "a few minutes"
UNAUTHORIZED = 401, {"code": 0, "message": "401: Unauthorized"}


def route(world, method, path, body, files, authorized):
    path, _, query = path.partition("?")
    match method, path.split("/")[1:]:
        case "POST", ["interactions", _, token, "callback"]:
            return 200, _found(world.interactions, token, 10062).respond(body, files)
        case "POST", ["webhooks", _, token]:
            return 200, _webhook(world, token).follow_up(body, files).data
        case _, ["webhooks", _, token, "messages", message_id]:
            return _message(_webhook(world, token).find(message_id), method, body, files)
        case _ if not authorized:
            return UNAUTHORIZED
        case "POST", ["channels", channel_id, "messages"]:
            return 200, _send(_channel(world, channel_id), body, files).data
        case "GET", ["channels", channel_id, "messages"]:
            return 200, _history(_channel(world, channel_id), **dict(parse_qsl(query)))
        case _, ["channels", channel_id, "messages", message_id]:
            return _by_channel(_channel(world, channel_id), message_id, method, body, files)
        case "GET", ["channels", channel_id]:
            return 200, _channel(world, channel_id).json
        case "GET", ["guilds", guild_id]:
            return 200, _guild(world, guild_id).json | {"members": [], "channels": []}
        case "GET", ["guilds", guild_id, "channels"]:
            return 200, _guild(world, guild_id).json["channels"]
        case "GET", ["guilds", guild_id, "members", user_id]:
            return 200, _found(_guild(world, guild_id).members, int(user_id), 10007)
        case "PUT" | "DELETE", ["guilds", guild_id, "members", user_id, "roles", role_id]:
            return 204, _set_role(_guild(world, guild_id), user_id, role_id, method == "PUT")
        case "GET", ["users", "@me", "guilds"]:
            return 200, [_listed(guild) for guild in world.guilds.values() if guild.has_bot]
        case "GET", ["users", "@me"]:
            return 200, world.bot.json
        case "GET", ["users", user_id]:
            return 200, _found(world.users, int(user_id), 10013).json
        case "POST", ["users", "@me", "channels"]:
            return 200, _found(world.users, int(body["recipient_id"]), 10013).dm.json
        case "GET", ["oauth2", "applications", "@me"] | ["applications", "@me"]:
            return 200, world.application
        case "GET", ["gateway", "bot"]:
            gateway = {"url": world.gateway_url, "shards": world.shards}
            return 200, gateway | {"session_start_limit": world.session_start_limit}
        case "GET", ["applications", _, "commands"]:
            return 200, world.commands
        case "PUT", ["applications", _, "commands"]:
            return 200, _sync(world, body)
        case "GET", ["applications", _, "emojis"]:
            return 200, {"items": list(world.emojis.values())}
        case "POST", ["applications", _, "emojis"]:
            return 201, _add_emoji(world, body["name"], body["image"])
        case "DELETE", ["applications", _, "emojis", id]:
            names = {emoji["id"]: name for name, emoji in world.emojis.items()}
            del world.emojis[_found(names, id, 10014)]
            return 204, None
    return NOT_FOUND


def _found(things, key, code):
    if key not in things:
        raise Rejected(code)
    return things[key]


def _guild(world, guild_id):
    guild = world.guilds.get(int(guild_id))
    if not (guild and guild.has_bot):
        raise Rejected(10004)
    return guild


def _listed(guild):
    """A guild as the bot's own list has it, with what the bot's roles add up to."""
    held, granted = guild.members[guild.world.bot.id]["roles"], 0
    for role in guild.roles:
        if role.id == guild.id or str(role.id) in held:
            granted |= role.permissions
    return {"id": str(guild.id), "name": guild.name, "permissions": str(granted)}


def _set_role(guild, user_id, role_id, is_held):
    member = _found(guild.members, int(user_id), 10007)
    _found({str(role.id): role for role in guild.roles}, role_id, 10011)
    if not Permissions(int(_listed(guild)["permissions"])).manage_roles:
        raise Rejected(50013)
    member["roles"] = [held for held in member["roles"] if held != role_id] + [role_id] * is_held


def _webhook(world, token):
    interaction = _found(world.interactions, token, 50027)
    if world.now() > interaction.expires_at:
        raise Rejected(50027)
    if interaction.callback is None:
        raise Rejected(10015)
    return interaction


def _channel(world, channel_id):
    channel = _found(world.channels, channel_id, 10003)
    if channel.type != DM and not Permissions(channel.app_permissions).view_channel:
        raise Rejected(50001)
    return channel


def _send(channel, body, files):
    may = Permissions(channel.app_permissions)
    if channel.guild and not (
        may.send_messages_in_threads if channel.parent else may.send_messages
    ):
        raise Rejected(50013)
    if (body.get("embeds") and not may.embed_links) or (files and not may.attach_files):
        raise Rejected(50013)
    if body.get("enforce_nonce"):
        for message in islice(reversed(channel.by_id.values()), 100):
            is_recent = channel.world.now() < message.at + NONCE_SECONDS
            if is_recent and message.data["nonce"] == body["nonce"]:
                return message
    return channel.post(channel.world.bot, body, files)


def _history(channel, limit=50, after=None, before=2**64):
    """A page of messages, newest first. Discord leaves their nonces out."""
    if channel.guild and not Permissions(channel.app_permissions).read_message_history:
        return []
    found = [
        m for m in channel.messages if int(after or 0) < m.id < int(before) and not m.ephemeral
    ]
    page = found[: int(limit)] if after else found[-int(limit) :]
    return [{k: v for k, v in message.data.items() if k != "nonce"} for message in reversed(page)]


def _by_channel(channel, message_id, method, body, files):
    message, may = _found(channel.by_id, message_id, 10008), Permissions(channel.app_permissions)
    if message.ephemeral:
        raise Rejected(10008)
    if method != "GET" and message.data["author"] != channel.world.bot.json:
        raise Rejected(50005 if method == "PATCH" else 50013)
    if files and not may.attach_files:
        raise Rejected(50013)
    if method == "PATCH" and body.get("embeds") and not may.embed_links:
        body = body | {"embeds": []}  # Discord is reported to drop them without a 403
    return _message(message, method, body, files)


def _message(message, method, body, files):
    if method == "DELETE":
        message.delete()
        return 204, None
    if method == "PATCH":
        message.edit(body, files)
    return 200, message.data


def _sync(world, commands):
    check_commands(commands)
    had, has = (any(c.get("type") == ENTRY_POINT for c in cs) for cs in (world.commands, commands))
    if had and not has:
        raise Rejected(50240)
    for command in commands:
        kinds = set(command.get("integration_types") or ())
        require(kinds <= world.integration_types, "integration_types: one is not switched on")
    ids = {command["name"]: command["id"] for command in world.commands}
    world.syncs += 1
    world.commands = []
    for command in commands:
        permissions = command.get("default_member_permissions")
        world.commands.append(
            {"type": 1, "description": "", "nsfw": False, "dm_permission": True}
            | _without_defaults(command)
            | {
                "id": ids.get(command["name"]) or str(world.snowflake()),
                "application_id": world.bot.json["id"],
                "version": str(world.snowflake()),
                "default_member_permissions": None if permissions is None else str(permissions),
                "contexts": command.get("contexts"),
                "integration_types": command.get("integration_types") or [0],
            }
        )
    return world.commands


def _without_defaults(node):
    """Discord does not echo what it was sent: `required: false` and empty lists are left out."""
    node = node | {"options": [_without_defaults(option) for option in node.get("options", ())]}
    optional = ("required", "options", "choices", "channel_types")
    return {key: value for key, value in node.items() if value or key not in optional}


def _add_emoji(world, name, image):
    require(re.fullmatch(r"\w{2,32}", name, re.ASCII), f"name: {name!r}")
    require(name not in world.emojis, f"name: {name!r} is taken")
    sized("image", base64.b64decode(image.partition(",")[2]), 256 * 1024, 1)
    if len(world.emojis) == 2000:
        raise Rejected(30008)
    world.emojis[name] = {"id": str(world.snowflake()), "name": name, "animated": False}
    return world.emojis[name]
