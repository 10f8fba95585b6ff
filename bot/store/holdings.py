"""Who is to hold which role, and whether the bot gave it. Discord lists no role's holders."""

from collections.abc import Collection
from enum import StrEnum
from typing import NamedTuple

from bot.store.database import Database
from bot.store.driver import Params, Statement

_ONE = "guild = :guild AND role = :role AND player = :player AND source = :source"


class State(StrEnum):
    OWED = "owed"
    WITHHELD = "withheld"
    """Still owed, and the log has said why it cannot be given."""
    GIVING = "giving"
    """Stored before Discord is asked, so that a crash cannot make the role look like their own."""
    GIVEN = "given"
    THEIRS = "theirs"
    """They had it already, so it is not the bot's to take back."""


class Holding(NamedTuple):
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
        sql = f"UPDATE holdings SET state = :state WHERE {_ONE}"
        return Statement(sql, self._asdict() | {"state": state.value})

    def dropped(self) -> Statement:
        return Statement(f"DELETE FROM holdings WHERE {_ONE}", self._asdict())


def moving(
    guild: int, role: int, users: Collection[int], source: str, sponsor: int, until: int | None
) -> list[Statement]:
    """End a source's holdings, except that these users are to have this role."""
    shared = {"guild": guild, "role": role, "source": source, "sponsor": sponsor, "until": until}
    end = "UPDATE holdings SET until = 0 WHERE guild = :guild AND source = :source"
    begin = """
        INSERT INTO holdings
        SELECT guild, :role, id, :source, :sponsor, :until, 'owed' FROM players
        WHERE guild = :guild AND user_id = :user
        ON CONFLICT (guild, role, player, source) DO UPDATE SET sponsor = :sponsor, until = :until
    """
    each: list[Params] = [shared | {"user": user} for user in users]
    return [Statement(end, shared), *([Statement(begin, each)] if each else [])]


async def in_server(db: Database, guild: int) -> list[Holding]:
    return await _where(db, "holdings.guild = :id", guild)


async def of_user(db: Database, user: int) -> list[Holding]:
    return await _where(db, "user_id = :id", user)


async def _where(db: Database, test: str, id: int) -> list[Holding]:
    sql = (
        f"SELECT holdings.*, user_id FROM holdings JOIN players ON players.id = player WHERE {test}"
    )
    return [Holding(*row) for row in await db.read(sql, id=id)]


async def unsettled(db: Database, now: float) -> list[int]:
    """The servers with a role to give or to take back."""
    sql = """
        SELECT DISTINCT guild FROM holdings WHERE state NOT IN ('given', 'theirs') OR until <= :now
    """
    return [guild for (guild,) in await db.report(sql, now=int(now))]


async def with_leaders(db: Database, source: str) -> list[int]:
    """The servers that have a role for a leader, or a holder from a source that begins so."""
    rows = await db.report(
        "SELECT guild FROM casinos WHERE settings LIKE :some"
        " UNION SELECT guild FROM holdings WHERE source LIKE :source",
        some='%"leader_roles":{"%',
        source=f"{source}%",
    )
    return [guild for (guild,) in rows]
