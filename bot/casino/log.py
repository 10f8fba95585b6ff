"""The owners' log: who did what, stored as a code and its values for the views to word."""

from enum import StrEnum
from typing import Any, NamedTuple, Self

import orjson

from bot.casino import outbox, players
from bot.db import Database, Statement

HOST = 0
"""The player behind what is done from the command line."""
BOT = -1
"""The player behind what the bot does unasked."""

COPY = "log-line"
"""The kind of intent that copies a line to the log channel."""

_LINES = f"""
    at, CASE actor WHEN {BOT} THEN 'Holecard' ELSE actors.name END, deed, subjects.name
    FROM owner_log
    LEFT JOIN players AS actors ON actors.id = actor
    LEFT JOIN players AS subjects ON subjects.id = subject
    WHERE owner_log.guild = :guild
"""


class ActionCode(StrEnum):
    """The core's kinds of line. A feature may have its own. All are stored, so never change."""

    GRANT = "grant"
    STAFF_GRANT = "staff-grant"
    SET_LEADER_ROLE = "set-leader-role"
    CLEAR_LEADER_ROLE = "clear-leader-role"
    WITHHOLD_ROLE = "withhold-role"
    TAKE = "take"
    BAR = "bar"
    UNBAR = "unbar"
    SET_BALANCE = "set-balance"
    BEGIN_IMPORT = "begin_import"
    IMPORT = "import"
    END_SEASON = "end-season"
    EDIT_SETTINGS = "edit-settings"
    CHANGE_SETTINGS = "change-settings"
    SET_CHANNEL_BOOK = "set-channel-book"
    SET_CHANNEL_TABLE = "set-channel-table"
    ALLOW_CHANNELS = "allow-channels"
    ALLOW_ROLES = "allow-roles"
    CLOSE_TABLE = "close-table"
    CLOSE_SOLO_HAND = "close-solo-hand"
    FORGET_DELETED = "forget-deleted"


class Action(NamedTuple):
    """What was done."""

    code: str
    values: dict[str, Any]

    @classmethod
    def of(cls, code: str, /, **values: object) -> Self:
        return cls(code, values)


class Actor(NamedTuple):
    """Who is acting, where and when."""

    guild: int
    player: int
    key: int
    at: int
    user: int | None = None
    name: str = ""
    """With `user`, whom the log is to name, since an owner need not have a wallet."""

    def signed(self, what: Action | str, subject: int | None = None) -> list[Statement]:
        """Add a line to the log. The owner's name goes in `players`, where erasure will find it."""
        if self.user is None:
            return self.logged(what, subject)
        return [self.signature(), *self.logged(what, subject)]

    def signature(self) -> Statement:
        assert self.user is not None
        return players.naming(self.guild, self.user, self.name)

    def logged(self, what: Action | str, subject: int | None = None) -> list[Statement]:
        """Add the line alone, for an actor who is stored already."""
        sql = """
            INSERT INTO owner_log (guild, key, at, actor, subject, deed) VALUES (
                :guild, :key, :at, COALESCE(
                    (SELECT id FROM players WHERE user_id = :user AND guild = :guild), :player
                ), :subject, :what
            )
        """
        copy = outbox.Intent(self.guild, COPY, self.key, code_of(what), destination="log")
        params = self._asdict() | {"what": encode(what), "subject": subject}
        return [Statement(sql, params), outbox.adding(copy)]


class Line(NamedTuple):
    at: int
    actor: str | None
    """None for the host."""
    action: Action | str
    subject: str | None


def code_of(what: Action | str) -> str:
    return "" if isinstance(what, str) else str(what.code)


def encode(what: Action | str) -> str:
    return what if isinstance(what, str) else orjson.dumps(what._asdict()).decode()


def decode(stored: str) -> Action | str:
    """Read a stored action. Format 1 kept English, which is shown as it is."""
    return Action(**orjson.loads(stored)) if stored.startswith("{") else stored


async def page(db: Database, guild: int, limit: int, offset: int) -> list[Line]:
    """Read some lines, newest first."""
    sql = f"SELECT {_LINES} ORDER BY at DESC, key DESC LIMIT :limit OFFSET :offset"
    return [_line(*row) for row in await db.report(sql, guild=guild, limit=limit, offset=offset)]


async def find(db: Database, guild: int, key: int) -> Line | None:
    rows = await db.read(f"SELECT {_LINES} AND key = :key", guild=guild, key=key)
    return _line(*rows[0]) if rows else None


async def player_of(db: Database, actor: Actor) -> int:
    """Find the id of whoever is acting, even if they have no wallet."""
    [(player,)] = await db.write(actor.signature())
    return int(player)


def _line(at: int, actor: str | None, stored: str, subject: str | None) -> Line:
    return Line(at, actor, decode(stored), subject)
