"""Reads a PostgreSQL URL as providers give it, and explains a connection that fails."""

import logging
import os
import re
import ssl
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import asyncpg

from bot.engine import BadSetup

log = logging.getLogger(__name__)

CONNECT_SECONDS = 3

_FOR_LIBPQ = (
    *("channel_binding", "connect_timeout", "fallback_application_name", "gssencmode"),
    *("keepalives", "keepalives_count", "keepalives_idle", "keepalives_interval"),
    *("sslcompression", "sslsni"),
)
"""asyncpg would send these to the server as settings, and the server would refuse them."""

_ROOT = "Add sslrootcert=/path/to/root.crt to the URL, with the file from the database's provider."
_NAMES_A_FILE = re.compile(r"[?&]ssl(rootcert|cert|key|crl)=")
_BAD_OPTIONS = (
    *("`ssl", "direct TLS", "No such TLS", "Unsupported TLS"),
    *("target_session_attrs", "gsslib"),
)
"""How asyncpg's complaints about an option begin. Its others can quote the URL."""

OUTAGES = (
    OSError,
    asyncpg.InterfaceError,
    asyncpg.InternalClientError,
    asyncpg.PostgresConnectionError,
    asyncpg.OperatorInterventionError,
    asyncpg.InsufficientResourcesError,
    asyncpg.TransactionRollbackError,
    asyncpg.ObjectNotInPrerequisiteStateError,  # a lock's timeout, or a database closed for work
    asyncpg.InvalidCatalogNameError,
    asyncpg.InvalidAuthorizationSpecificationError,
    asyncpg.ReadOnlySQLTransactionError,
    asyncpg.PostgresSystemError,
)


class Address(NamedTuple):
    url: str
    timeout: int
    """Seconds to wait for a connection."""


def read_address(url: str) -> Address:
    start, _, query = url.partition("?")
    options = [option.partition("=") for option in query.split("&") if option]
    taken = {name: value for name, _, value in options if name in _FOR_LIBPQ}
    rest = "&".join("".join(option) for option in options if option[0] not in taken)
    if taken.get("channel_binding") == "require":
        log.warning(
            "The PostgreSQL driver has no channel binding. To be sure of the server, put "
            "sslmode=verify-full and sslrootcert in the URL"
        )
    try:
        timeout = int(taken.get("connect_timeout", 0))
    except ValueError:
        raise BadSetup("Cannot use PostgreSQL: connect_timeout is a number of seconds.") from None
    without_them = f"{start}?{rest}" if rest else start
    return Address(without_them, timeout if timeout > 0 else CONNECT_SECONDS)


def avoid_closed_home(instead: Path) -> None:
    """Point HOME elsewhere if systemd has shut it off, as asyncpg looks for certificates there."""
    with suppress(RuntimeError, FileNotFoundError, NotADirectoryError):
        try:
            (Path.home() / ".postgresql").stat()
        except PermissionError:
            os.environ["HOME"] = str(instead)


def why_not(url: str, error: BaseException) -> str:
    """Say why a first connection failed, in words that never quote the password."""
    said = " ".join(str(error).split())
    if isinstance(error, ssl.SSLCertVerificationError):
        return (
            f"its certificate cannot be verified ({error.verify_message.rstrip('.')}). "
            "Check the URL's host, and that sslrootcert is the file from the database's provider."
        )
    if said.startswith("root certificate file"):
        return f"this sslmode needs a root certificate, and none was found. {_ROOT}"
    if _NAMES_A_FILE.search(url) and isinstance(
        error, FileNotFoundError | PermissionError | IsADirectoryError | ssl.SSLError
    ):
        return f"a certificate or key cannot be used ({said}). Check the files that the URL names."
    if isinstance(error, ValueError | OverflowError) and not said.startswith(_BAD_OPTIONS):
        return (
            "the URL is malformed. Its form is postgresql://user:password@host:port/name, "
            "with the password percent-encoded."
        )
    return f"{said or 'no answer'}. Check the URL."
