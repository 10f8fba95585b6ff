"""The stored queue of what the bot has yet to do in Discord."""

import hashlib
from typing import NamedTuple

from bot.db import Database, Statement
from bot.runtime.shards import Shards

_THIS = "guild = :guild AND kind = :kind AND key = :key AND detail = :detail"

AFTER_RESTORE = "UPDATE outbox SET doubted_at = 1, digests = '', unanswered = 1"
"""Any post that a backup owes may have been sent since, so none is sent again."""


class Intent(NamedTuple):
    """One thing to do. Its server, kind, key and detail identify it."""

    guild: int
    kind: str
    key: int
    detail: str
    destination: str
    """Any name. A server's intents with the same one are carried out in order."""
    user_id: int | None = None
    turn: int = 0
    tries: int = 0
    due: int = 0
    doubted_at: int = 0
    digests: str = ""
    unanswered: int = 0

    @property
    def nonce(self) -> str:
        name = f"{self.guild} {self.kind} {self.key} {self.detail}"
        return hashlib.blake2b(name.encode(), digest_size=12).hexdigest()


def adding(intent: Intent) -> Statement:
    """Queue an intent. Write this in the same transaction as its cause."""
    select = """
        SELECT CAST(:guild AS BIGINT), CAST(:kind AS TEXT), CAST(:key AS BIGINT),
            CAST(:detail AS TEXT), CAST(:destination AS TEXT), CAST(:user_id AS BIGINT)
    """
    return Statement(adding_each(select), intent._asdict())


def adding_each(select: str) -> str:
    """SQL that queues an intent for each row of a query, whose columns are its first six fields.

    One that is queued already goes to the back, so it is done again even if it is under way.
    """
    columns = "guild, kind, key, detail, destination, user_id"
    return f"""
        INSERT INTO outbox ({columns}, turn)
        WITH added ({columns}) AS ({select})
        SELECT added.*, (
            SELECT COALESCE(MAX(turn), 0) + 1 FROM outbox
            WHERE guild = added.guild AND destination = added.destination
        ) FROM added WHERE TRUE
        ON CONFLICT (guild, kind, key, detail) DO UPDATE SET turn = excluded.turn, due = 0
    """


def done(intent: Intent) -> Statement:
    return Statement(f"DELETE FROM outbox WHERE {_THIS} AND turn = :turn", intent._asdict())


def put_off(intent: Intent, until: float) -> Statement:
    sql = f"UPDATE outbox SET tries = tries + 1, due = :due WHERE {_THIS} AND turn = :turn"
    return Statement(sql, intent._replace(due=int(until))._asdict())


async def store_doubt(db: Database, intent: Intent) -> bool:
    """Store what is in doubt about an intent's post. False if it has been withdrawn."""
    sql = f"""
        UPDATE outbox SET doubted_at = :doubted_at, digests = :digests, unanswered = :unanswered
        WHERE {_THIS} RETURNING 1
    """
    return bool(await db.write(Statement(sql, intent._asdict())))


async def destinations_due(db: Database, shards: Shards, now: float) -> list[tuple[int, str]]:
    """Each server and destination whose queue is not waiting to try again."""
    sql = f"""
        SELECT guild, destination FROM outbox
        WHERE (guild >> 22) % {shards.total} IN ({", ".join(map(str, shards.ids))})
        GROUP BY guild, destination HAVING MAX(due) <= :now ORDER BY guild, destination
    """
    return [(guild, destination) for guild, destination in await db.read(sql, now=int(now))]


async def first(db: Database, guild: int, destination: str) -> Intent | None:
    sql = """
        SELECT * FROM outbox WHERE guild = :guild AND destination = :destination
        ORDER BY turn, kind, key LIMIT 1
    """
    # After any write in doubt, which may be the one that marked this as done.
    rows = await db.read_after_writes(sql, guild=guild, destination=destination)
    return Intent(*rows[0]) if rows else None
