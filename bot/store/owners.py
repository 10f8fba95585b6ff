"""What a server's owners do to wallets, and the log of everything they do."""

from collections.abc import Awaitable, Callable, Iterable, Sequence
from typing import NamedTuple

import orjson

from bot.casino.acts import Act, Did
from bot.engine import Message
from bot.store import ledger, players
from bot.store.database import Database
from bot.store.driver import Params, Statement
from bot.store.ledger import HOUSE, Reason, Transfer
from bot.store.players import Player

HOST = 0
"""The actor behind what is done from the command line."""
BOT = -1
"""The actor behind what the bot does unasked."""

IMPORT_ROWS = 1000
"""Rows to a commit: few enough that games get their turn in between."""


class Deed(NamedTuple):
    """Who is acting, where and when."""

    guild: int
    actor: int
    key: int
    at: int
    user: int | None = None
    name: str = ""
    """With `user`, whom the log is to name, since an owner need not have a wallet."""

    def signed(self, what: Act | str, subject: int | None = None) -> list[Statement]:
        """A line for the log. The owner's name goes in `players`, where erasure will find it."""
        if self.user is None:
            return [self.logged(what, subject)]
        return [self.signature(), self.logged(what, subject)]

    def signature(self) -> Statement:
        sql = """
            INSERT INTO players (guild, user_id, name, has_wallet, listed)
            VALUES (:guild, :user, :name, 0, 0)
            ON CONFLICT (user_id, guild) DO UPDATE SET name = :name RETURNING id
        """
        return Statement(sql, self._asdict())

    def logged(self, what: Act | str, subject: int | None = None) -> Statement:
        """The line alone, for an actor who is stored already."""
        sql = """
            INSERT INTO owner_log VALUES (
                :guild, :key, :at,
                COALESCE((SELECT id FROM players WHERE user_id = :user AND guild = :guild), :actor),
                :subject, :what, 1
            )
        """
        return Statement(sql, self._asdict() | {"what": _stored(what), "subject": subject})


def _stored(what: Act | str) -> str:
    return what if isinstance(what, str) else orjson.dumps(what._asdict()).decode()


def act_of(stored: str) -> Act | str:
    """A line of the log. Format 1 kept English, which is shown as it is."""
    if not stored.startswith("{"):
        return stored
    act = orjson.loads(stored)
    return Act(Did(act["code"]), act["values"])


class Logged(NamedTuple):
    at: int
    actor: str | None
    """None for the host."""
    deed: Act | str
    subject: str | None


_LINES = f"""
    at, CASE actor WHEN {BOT} THEN 'Holecard' ELSE actors.name END, deed, subjects.name
    FROM owner_log
    LEFT JOIN players AS actors ON actors.id = actor
    LEFT JOIN players AS subjects ON subjects.id = subject
    WHERE owner_log.guild = :guild
"""


async def log(db: Database, guild: int, limit: int, offset: int) -> list[Logged]:
    sql = f"SELECT {_LINES} ORDER BY at DESC, key DESC LIMIT :limit OFFSET :offset"
    rows = await db.report(sql, guild=guild, limit=limit, offset=offset)
    return [Logged(at, actor, act_of(deed), subject) for at, actor, deed, subject in rows]


async def to_copy(db: Database, guild: int, limit: int) -> dict[int, Logged]:
    """The oldest lines that the log channel has not been offered, by their keys."""
    sql = f"SELECT key, {_LINES} AND to_copy = 1 ORDER BY at, key LIMIT :limit"
    rows = await db.read(sql, guild=guild, limit=limit)
    return {key: Logged(at, actor, act_of(deed), subject) for key, at, actor, deed, subject in rows}


async def mark_copied(db: Database, guild: int, keys: Iterable[int]) -> None:
    sql = "UPDATE owner_log SET to_copy = 0 WHERE guild = :guild AND key = :key"
    await db.write(Statement(sql, [{"guild": guild, "key": key} for key in keys]))


async def with_lines_to_copy(db: Database) -> list[int]:
    rows = await db.report("SELECT DISTINCT guild FROM owner_log WHERE to_copy = 1")
    return [guild for (guild,) in rows]


async def actor_of(db: Database, deed: Deed) -> int:
    """The id of whoever is acting, even if they have no wallet."""
    [(player,)] = await db.write(deed.signature())
    return int(player)


async def grant(db: Database, deed: Deed, player: Player, amount: int) -> Player:
    transfer = Transfer(deed.key, Reason.GRANT, HOUSE, player.id, amount)
    logged = deed.signed(Act.of(Did.GRANT, amount=amount), player.id)
    return await players.write(db, player.id, transfer.at(deed.at), *logged)


async def take(db: Database, deed: Deed, player: Player, amount: int) -> Player:
    transfer = Transfer(deed.key, Reason.TAKE, player.id, HOUSE, amount)
    logged = deed.signed(Act.of(Did.TAKE, amount=amount), player.id)
    return await players.write(db, player.id, transfer.at(deed.at), *logged)


async def set_balance(db: Database, deed: Deed, player: Player, amount: int) -> Player:
    params = deed._asdict() | {"id": player.id, "amount": amount}
    return await players.write(
        db,
        player.id,
        Statement(f"{ledger.setting_balances(Reason.SET, ':amount')} AND id = :id", params),
        Statement(
            "SELECT 1 FROM players WHERE id = :id AND staked = 0",
            params,
            or_refuse=Message(
                "They have {currency} on a table, which would come back on top, so nothing was "
                "set. Wait for the round to end, or end it with `/casino close`."
            ),
        ),
        *deed.signed(Act.of(Did.SET_BALANCE, amount=amount), player.id),
    )


async def at_tables(db: Database, guild: int) -> set[int]:
    """The users who have chips on a table."""
    sql = "SELECT user_id FROM players WHERE guild = :guild AND staked > 0"
    return {user for (user,) in await db.report(sql, guild=guild)}


class Imported(NamedTuple):
    changed: int
    passed_over: list[int]
    """Users who had chips on a table when their turn came."""


async def import_balances(
    db: Database,
    deed: Deed,
    balances: Sequence[tuple[int, int, str]],
    advance: Callable[[int], Awaitable[None]],
) -> Imported:
    """Set each user's balance, unless they have been erased. It can be run again if cut short."""
    # The log comes first, so that an import that is cut short has its line.
    await db.write(*deed.signed(Act.of(Did.BEGIN_IMPORT, count=len(balances))))
    passed_over = []
    balances = sorted(balances)  # neighbours share a page of the index
    for start in range(0, len(balances), IMPORT_ROWS):
        rows = balances[start : start + IMPORT_ROWS]
        busy = await db.write(*_importing(deed, rows))
        passed_over += [user for (user,) in busy]
        await advance(len(rows))
    sql = "SELECT COUNT(*) FROM transfers WHERE key = :key AND reason = 'import'"
    [(changed,)] = await db.report(sql, key=deed.key)
    line = {"guild": deed.guild, "key": deed.key}
    begun = Statement("DELETE FROM owner_log WHERE guild = :guild AND key = :key", line)
    done = deed.logged(Act.of(Did.IMPORT, count=len(balances), changed=changed))
    await db.write(begun, *([done] if changed else []))
    return Imported(changed, passed_over)


def _importing(deed: Deed, rows: Sequence[tuple[int, int, str]]) -> list[Statement]:
    """A batch's transaction. Its last statement finds who was at a table."""
    shared = deed._asdict()
    users = [f"{user:d}" for user, _, _ in rows]
    people: list[Params] = [
        shared
        | {"user": user, "amount": amount, "name": name}
        | {"mark": players.erasure_mark(deed.guild, user)}
        for user, amount, name in rows
    ]
    never_erased = f"NOT EXISTS (SELECT 1 {players.ERASURE})"
    return [
        Statement(
            f"""
            INSERT INTO players (guild, user_id, name, listed)
            SELECT :guild, :user, :name, 0 WHERE {never_erased}
            ON CONFLICT (user_id, guild) DO UPDATE SET has_wallet = 1 WHERE players.has_wallet = 0
            """,
            people,
        ),
        Statement(
            f"{ledger.setting_balances(Reason.IMPORT, ':amount')}"
            f" AND guild = :guild AND user_id = :user AND (listed = 1 OR {never_erased})",
            people,
        ),
        Statement(
            f"SELECT user_id FROM players WHERE user_id IN ({', '.join(users)})"
            " AND guild + 0 = :guild AND staked > 0",  # + 0: not by the server's whole index
            shared,
        ),
    ]
