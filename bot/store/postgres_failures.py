"""Why a first connection to PostgreSQL failed, in words that never quote the password."""

import re
import ssl

import asyncpg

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


def why_not(url: str, error: BaseException) -> str:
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
