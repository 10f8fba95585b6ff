"""What a database's driver must do, and the errors that it raises."""

from collections.abc import AsyncIterator, Collection, Hashable, Mapping, Sequence
from contextlib import AbstractAsyncContextManager
from pathlib import Path
from typing import Any, NamedTuple, Protocol

from bot.engine import BadSetup, Message, Refusal, Text
from bot.engine.message import ENGLISH
from bot.runtime.shards import Shards

Row = Sequence[Any]
Params = Mapping[str, object]

STREAM_ROWS = 5000


class Stream(Protocol):
    def __call__(self, sql: str, /, **params: object) -> AsyncIterator[Sequence[Row]]:
        """Run a query, and yield its rows a few thousand at a time."""


class Statement(NamedTuple):
    sql: str
    params: Params | list[Params]
    """A list runs the statement once for each item."""
    or_refuse: Text | None = None
    """If set, the statement must return a row, or its transaction is refused in these words."""
    about: Collection[Hashable] | None = None
    """Every player (by id), table and round that it reads or writes, if it names them all.

    Transactions about different things cannot tell which went first, so they can share steps.
    """


Transaction = Sequence[Statement]
Outcome = Sequence[Row] | Exception
"""The rows of a transaction's last statement, or why none of it was stored."""

_CONFLICTS = {
    "wallet_not_negative": Message(
        "There are not enough {currency} in the wallet for that. See `/balance`."
    ),
    "wallet_limit": Message("That could take the wallet past its limit of a trillion {currency}."),
    "wallets_are_being_reset": Message(
        "A new season is starting, and wallets are being reset. Try again soon."
    ),
    "unique constraint": Message("That has been done already, so nothing was changed."),
}
"""What to say of a failed constraint, by the words that its error has."""


class Conflict(Refusal):
    """The database turned a transaction down, as another got there first. Nothing was stored."""

    @classmethod
    def mid_reset(cls) -> "Conflict":
        return cls(_CONFLICTS["wallets_are_being_reset"])


class Failure(Exception):
    """The database could not do as it was asked. It is no `Refusal`, as no player can mend it."""

    def __init__(self, message: Message) -> None:
        self.message = message
        super().__init__(message.to(ENGLISH))


class Broken(Failure):
    """A constraint failed that no player should be able to reach. Trying again will not help."""

    def __init__(self, cause: object) -> None:
        super().__init__(
            Message("That would break the books, so nothing was changed: {cause}", cause=str(cause))
        )


class Unavailable(Failure):
    """The database failed, and may come back. A transaction was stored whole or not at all."""

    def __init__(self, cause: object) -> None:
        super().__init__(
            Message(
                "The casino's books cannot be reached just now ({cause}), so that could not be "
                "confirmed. No {currency} are lost. Try again in a moment.",
                cause=str(cause),
            )
        )


def explain_violation(violation: Exception) -> Conflict | Broken:
    """Put a failed constraint into words."""
    text = str(violation)
    known = [words for sign, words in _CONFLICTS.items() if sign in text.lower()]
    error = Conflict(known[0]) if known else Broken(text.splitlines()[0])
    error.__cause__ = violation
    return error


class Evicted(BadSetup):
    """Another process took over these shards while this one was cut off."""


class Driver(Protocol):
    dialect: str
    backups: Path
    """What a backup made before a migration is named after."""

    async def read(self, sql: str, params: Params, *, slow: bool = False) -> Sequence[Row]:
        """Run a query. Slow ones have their own connection, so they never hold up play."""

    async def commit(self, group: Sequence[Transaction]) -> list[Outcome]:
        """Store transactions durably, as if one by one. One that fails is undone alone."""

    async def script(self, sql: str) -> None:
        """Run several statements in one transaction, one process at a time."""

    def snapshot(self) -> AbstractAsyncContextManager[Stream]:
        """Read the database as it stood at one moment."""

    async def table_names(self) -> list[str]: ...

    async def claim(self, shards: Shards) -> None:
        """Become the only process that serves these shards, or refuse."""

    async def release(self) -> None:
        """Give up the shards that were claimed."""

    async def damage(self) -> list[str]:
        """What a full check of the database's own structure finds."""

    async def renumber(self) -> None:
        """Have new ids follow on from ones that were copied in."""

    async def close(self) -> None: ...


TAKEN = (
    "Another Holecard is already running on this database with these shards, or with another "
    "shard count. Stop it first."
)
