"""Who is to hold which role, and whether the bot gave it. Discord lists no role's holders."""

from collections.abc import Collection
from enum import StrEnum
from typing import NamedTuple

from bot.casino import outbox
from bot.db import Database, Params, Statement

SETTLE, TAKE = "role", "take-role"
"""Kinds of intent, whose key is the user and whose detail is the role."""

_ONE = "guild = :guild AND role = :role AND player = :player AND source = :source"


class State(StrEnum):
    """How far the giving of a role has got."""

    OWED = "owed"
    WITHHELD = "withheld"
    """Still owed, and the log has said why it cannot be given."""
    GIVING = "giving"
    """Stored before Discord is asked, so that a crash cannot make the role look like their own."""
    GIVEN = "given"
    THEIRS = "theirs"
    """They had it already, so it is not the bot's to take back."""


class Award(NamedTuple):
    """A role that one player is to have from one source, as a row of `holdings`."""

    guild: int
    role: int
    player: int
    source: str
    sponsor: int
    until: int | None
    state: str
    user: int

    @property
    def is_from_the_bot(self) -> bool:
        return self.state in (State.GIVING, State.GIVEN)

    @property
    def is_due(self) -> bool:
        return self.state not in (State.GIVEN, State.THEIRS)

    def has_ended(self, now: float) -> bool:
        return self.until is not None and self.until <= now

    def marked(self, state: State) -> Statement:
        sql = f"UPDATE holdings SET state = :state WHERE {_ONE} RETURNING 1"
        return Statement(sql, self._asdict() | {"state": state.value})

    def dropped(self) -> Statement:
        return Statement(f"DELETE FROM holdings WHERE {_ONE}", self._asdict())

    def expired(self) -> Statement:
        """Drop it, unless it has been renewed since it was read."""
        return Statement(f"DELETE FROM holdings WHERE {_ONE} AND until = :until", self._asdict())

    def without_member(self) -> Statement:
        """Drop it, as they have left. A role that was theirs by now is kept for their return."""
        return self.marked(State.GIVEN) if self.state == State.GIVING else self.dropped()


def moving(
    guild: int, role: int, users: Collection[int], source: str, sponsor: int, until: int | None
) -> list[Statement]:
    """End a source's awards, except that these users are to have this role."""
    shared = {"guild": guild, "role": role, "source": source, "sponsor": sponsor, "until": until}
    end = "UPDATE holdings SET until = 0 WHERE guild = :guild AND source = :source"
    begin = """
        INSERT INTO holdings
        SELECT guild, :role, id, :source, :sponsor, :until, 'owed' FROM players
        WHERE guild = :guild AND user_id = :user
        ON CONFLICT (guild, role, player, source) DO UPDATE SET sponsor = :sponsor, until = :until
    """
    each: list[Params] = [shared | {"user": user} for user in users]
    queue = Statement(_queuing(SETTLE, "holdings.guild = :guild AND source = :source"), shared)
    return [Statement(end, shared), *([Statement(begin, each)] if each else []), queue]


def settling(player: int, role: int) -> Statement:
    """Queue the giving or taking that a change to a player's awards of a role calls for."""
    sql = _queuing(SETTLE, "player = :player AND role = :role")
    return Statement(sql, {"player": player, "role": role})


def giving_back(award: Award) -> list[Statement]:
    """Owe a role again. It was approved when it was first given, so it needs no sponsor."""
    sql = f"UPDATE holdings SET state = 'giving', sponsor = 0 WHERE {_ONE} AND state = 'given'"
    return [Statement(sql, award._asdict()), settling(award.player, award.role)]


def erasing(user: int) -> list[Statement]:
    """Forget a person's awards and intents, and queue the removal of each role that the bot gave.

    This must run while `players` still has their id.
    """
    theirs = "player IN (SELECT id FROM players WHERE user_id = :user)"
    steps = (
        f"DELETE FROM outbox WHERE user_id = :user AND kind <> '{TAKE}'",
        _queuing(TAKE, f"{theirs} AND state IN ('giving', 'given')"),
        f"DELETE FROM holdings WHERE {theirs}",
    )
    return [Statement(sql, {"user": user}) for sql in steps]


def destination(role: int, user: int) -> str:
    return f"{role} {user}"


def _queuing(kind: str, test: str) -> str:
    return outbox.adding_each(f"""
        SELECT DISTINCT holdings.guild, '{kind}', user_id, CAST(role AS TEXT),
            CAST(role AS TEXT) || ' ' || CAST(user_id AS TEXT), user_id
        FROM holdings JOIN players ON players.id = player WHERE user_id IS NOT NULL AND {test}
    """)


async def in_server(db: Database, guild: int) -> list[Award]:
    return await _where(db, "holdings.guild = :guild", guild=guild)


async def of_user(db: Database, user: int) -> list[Award]:
    return await _where(db, "user_id = :user", user=user)


async def of_role(db: Database, guild: int, role: int, user: int) -> list[Award]:
    test = "user_id = :user AND players.guild = :guild AND role = :role"
    return await _where(db, test, guild=guild, role=role, user=user)


async def of_sources(db: Database, guild: int, source: str) -> list[Award]:
    """A server's awards from the sources that begin so."""
    test = "holdings.guild = :guild AND source LIKE :source"
    return await _where(db, test, guild=guild, source=f"{source}%")


async def _where(db: Database, test: str, **params: object) -> list[Award]:
    sql = "SELECT holdings.*, user_id FROM holdings JOIN players ON players.id = player"
    return [Award(*row) for row in await db.read(f"{sql} WHERE {test}", **params)]


async def queue_ended(db: Database, now: float) -> bool:
    """Queue the awards whose time has run out. False if there are none."""
    params = {"now": int(now)}
    if not await db.read("SELECT 1 FROM holdings WHERE until <= :now LIMIT 1", **params):
        return False
    await db.write(Statement(_queuing(SETTLE, "until <= :now"), params))
    return True
