"""What `holecard run` and `holecard doctor` share in reaching Discord."""

from collections.abc import Iterator
from contextlib import contextmanager

import aiohttp
import discord
import yarl
from discord.gateway import DiscordWebSocket

from bot.chat import failures
from bot.engine import BadSetup
from bot.runtime.settings import Settings

NEW_TOKEN = "Get one at https://discord.com/developers/applications, under Bot, Reset Token."
ROOT_CERTIFICATES = (
    "Python may have no root certificates. On macOS, run Install Certificates.command from "
    "Python's folder in Applications; on Linux, install ca-certificates. Behind a proxy that "
    "inspects traffic, set SSL_CERT_FILE to its root certificate."
)


def token_of(settings: Settings) -> str:
    token = settings.token
    if not token:
        advice = token_advice(settings)
        raise BadSetup(f"DISCORD_TOKEN is not set, in the environment or in .env. {advice}")
    if not (token.isascii() and token.isprintable()) or " " in token:
        raise BadSetup(
            "DISCORD_TOKEN holds a space or another character that no token has. Paste the token "
            "again, with nothing else after the equals sign."
        )
    return token


def token_advice(settings: Settings) -> str:
    """What to do about a bad token. A reset stops its other users, so settings come first."""
    return "See the warning about the settings, above." if settings.warnings else NEW_TOKEN


def use_addresses(settings: Settings) -> None:
    """Point discord.py at a proxy or a stand-in, if one is set."""
    if settings.api_url:
        discord.http.Route.BASE = settings.api_url.rstrip("/")
    if settings.gateway_url:
        DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(settings.gateway_url)


@contextmanager
def failures_explained(settings: Settings) -> Iterator[None]:
    """Turn a failure to log in or connect into a `BadSetup` that names its cause."""
    try:
        yield
    except discord.LoginFailure:
        advice = token_advice(settings)
        raise BadSetup(f"Discord does not accept this DISCORD_TOKEN. {advice}") from None
    except discord.ConnectionClosed as closed:
        cause = {4004: f"the token is wrong. {NEW_TOKEN}", 4011: "raise HOLECARD_SHARD_COUNT."}
        advice = cause.get(closed.code, "check the token and the shard settings.")
        raise BadSetup(f"Discord closed the connection (code {closed.code}): {advice}") from None
    except aiohttp.ClientConnectorCertificateError as error:
        reason = getattr(error.certificate_error, "verify_message", "no reason given")
        is_about_time = reason.endswith(("has expired", "not yet valid"))
        advice = "Check this machine's clock." if is_about_time else ROOT_CERTIFICATES
        raise BadSetup(f"Cannot verify Discord's certificate ({reason}). {advice}") from None
    except (*failures.FAILURES, discord.GatewayNotFound) as error:
        suspects = "the network and HOLECARD_API_URL" if settings.api_url else "the network"
        raise BadSetup(
            f"Cannot reach Discord ({failures.describe(error)}). Check {suspects}."
        ) from None
