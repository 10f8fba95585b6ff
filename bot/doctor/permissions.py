"""The permissions that the invite link asks for, as Discord's apps name them."""

import discord

from bot.chat.channels import PERMISSIONS

_NAMES = {"read_messages": "View Channels", "send_messages_in_threads": "Send Messages in Threads"}


def lacking(has: discord.Permissions) -> list[str]:
    if has.administrator:
        return []
    missing = [flag for flag, is_missing in PERMISSIONS & ~has if is_missing]
    return [_NAMES.get(flag) or flag.replace("_", " ").title() for flag in missing]
