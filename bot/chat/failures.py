"""The ways in which a request to Discord fails."""

from functools import lru_cache

import aiohttp
import discord

from bot.engine import Message

FAILURES = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)
"""OSError covers timeouts and dropped connections, which discord.py does not wrap."""

DROPPED = (aiohttp.ClientError, ConnectionError)

REQUEST_SECONDS = 10
"""discord.py can sleep on a 429 for as long as it is told to, so the wait for it has a limit."""

UNKNOWN_MEMBER = 10007
UNKNOWN_MESSAGE = 10008
UNKNOWN_ROLE = 10011
UNKNOWN_USER = 10013
UNKNOWN_INTERACTION = 10062
TOO_MANY_EDITS = 30046
ANSWERED_ALREADY = 40060
MISSING_ACCESS = 50001
DMS_CLOSED = 50007
MISSING_PERMISSIONS = 50013
BAD_BODY = 50035
THREAD_ARCHIVED = 50083
NO_SHARED_SERVER = 50278
NEEDS_2FA = 60003

NO_SUCH_MEMBER = (UNKNOWN_MEMBER, UNKNOWN_USER)

# Translate these as Discord's own apps do, since an admin has to find them there.
VIEW_CHANNEL = Message("View Channel")
SEND_MESSAGES = Message("Send Messages")
SEND_IN_THREADS = Message("Send Messages in Threads")
CONNECT = Message("Connect")
EMBED_LINKS = Message("Embed Links")


def code(error: BaseException) -> int:
    return error.code if isinstance(error, discord.HTTPException) else 0


def is_passing(error: BaseException) -> bool:
    """Whether the same request may work later."""
    if isinstance(error, discord.HTTPException):
        return error.status == 429 or error.status >= 500
    return True


def describe(error: BaseException) -> str:
    """An error for the log. An aiohttp one is only named, since its URL may hold a token."""
    return str(error) if isinstance(error, discord.HTTPException) else type(error).__name__


def lacking(has: discord.Permissions, channel: object) -> tuple[Message, ...]:
    """The permissions that the bot needs in a channel, and does not have."""
    is_thread = isinstance(channel, discord.Thread)
    is_voice = isinstance(channel, (discord.VoiceChannel, discord.StageChannel))
    return _lacking(has.value, is_thread, is_voice)


@lru_cache(maxsize=1024)  # every interaction asks
def _lacking(permissions: int, is_thread: bool, is_voice: bool) -> tuple[Message, ...]:
    has = discord.Permissions(permissions)
    needs = (
        (VIEW_CHANNEL, has.view_channel),
        (SEND_IN_THREADS, not is_thread or has.send_messages_in_threads),
        (SEND_MESSAGES, is_thread or has.send_messages),
        (CONNECT, not is_voice or has.connect),
        (EMBED_LINKS, has.embed_links),
    )
    return tuple([name for name, is_met in needs if not is_met])
