"""Which process owns a table in the DMs' casino.

A user install can be heard on any shard, so several processes may have such a table in memory. It
belongs to the last one that stored it. Another can take it over by reading it again, but cannot
write on top of what it has not read.
"""

from bot.store import Broken, Conflict, Database, Statement
from bot.store import tables as stored
from bot.store.tables import Key
from bot.tables import codec
from bot.tables.table import Table


def roams(key: Key) -> bool:
    """A server's tables stay with the server's shard."""
    return not key.guild


class Claim:
    __slots__ = ("_key", "_state")

    def __init__(self, key: Key) -> None:
        self._key = key
        self._state: str | None = None
        """What this process last read or stored."""

    def read(self, state: str | None) -> None:
        if roams(self._key):
            self._state = state

    def wrote(self, table: Table) -> None:
        if roams(self._key):
            self._state = codec.encode(table)

    def guards(self) -> list[Statement]:
        """These go first in any transaction that stores the table."""
        return [stored.unchanged(self._key, self._state)] if roams(self._key) else []

    async def has_lapsed(self, db: Database) -> bool:
        if not roams(self._key):
            return False
        found = await stored.load(db, self._key)
        return (found[1] if found else None) != self._state

    def was_lost(self, error: Exception) -> bool:
        """Whether a write failed only because another process had the table."""
        return roams(self._key) and isinstance(error, Conflict) and not isinstance(error, Broken)
