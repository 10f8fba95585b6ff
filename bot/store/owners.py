"""What a server's owners do to wallets, and the log of everything they do."""

from collections.abc import Awaitable, Callable, Sequence
from typing import NamedTuple

from bot.engine import figure
from bot.store import ledger, players
from bot.store.database import Database
from bot.store.driver import Statement
from bot.store.ledger import HOUSE, Reason, Transfer
from bot.store.players import Player

HOST = 0
"""The actor behind what is done from the command line."""

IMPORT_ROWS = 1000
"""Rows to a commit: few enough that games get their turn in between."""


class Deed(NamedTuple):
    """Who is acting, where and when."""

    guild: int
    actor: int
    key: int
    at: int

    def logged(self, what: str, subject: int | None = None) -> Statement:
        sql = "INSERT INTO owner_log VALUES (:guild, :key, :at, :actor, :subject, :what)"
        return Statement(sql, self._asdict() | {"what": what, "subject": subject})


class Logged(NamedTuple):
    at: int
    actor: str | None
    """None for the host."""
    deed: str
    subject: str | None


async def log(db: Database, guild: int, limit: int, offset: int) -> list[Logged]:
    rows = await db.report(
        """
        SELECT at, actors.name, deed, subjects.name FROM owner_log
        LEFT JOIN players AS actors ON actors.id = actor
        LEFT JOIN players AS subjects ON subjects.id = subject
        WHERE owner_log.guild = :guild ORDER BY at DESC, key DESC LIMIT :limit OFFSET :offset
        """,
        guild=guild,
        limit=limit,
        offset=offset,
    )
    return [Logged(*row) for row in rows]


async def grant(db: Database, deed: Deed, player: Player, amount: int) -> Player:
    transfer = Transfer(deed.key, Reason.GRANT, HOUSE, player.id, amount)
    logged = deed.logged(f"granted {figure(amount)} to", player.id)
    return await players.write(db, player.id, transfer.at(deed.at), logged)


async def take(db: Database, deed: Deed, player: Player, amount: int) -> Player:
    transfer = Transfer(deed.key, Reason.TAKE, player.id, HOUSE, amount)
    logged = deed.logged(f"took {figure(amount)} from", player.id)
    return await players.write(db, player.id, transfer.at(deed.at), logged)


async def set_balance(db: Database, deed: Deed, player: Player, amount: int) -> Player:
    params = deed._asdict() | {"id": player.id, "amount": amount}
    return await players.write(
        db,
        player.id,
        Statement(f"{ledger.setting_balances(Reason.SET, ':amount')} AND id = :id", params),
        Statement(
            "SELECT 1 FROM players WHERE id = :id AND staked = 0",
            params,
            or_refuse="They have chips on a table, which would come back on top, so nothing was "
            "set. Wait for the round to end, or end it with `/casino close`.",
        ),
        deed.logged(f"set a balance of {figure(amount)} for", player.id),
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
    """Set each user's balance. If it is cut short, running it again finishes the job."""
    passed_over = []
    balances = sorted(balances)  # neighbours share a page of the index
    for start in range(0, len(balances), IMPORT_ROWS):
        rows = balances[start : start + IMPORT_ROWS]
        busy = await db.write(*_importing(deed, rows))
        passed_over += [user for (user,) in busy]
        await advance(len(rows))
    sql = "SELECT COUNT(*) FROM transfers WHERE key = :key AND reason = 'import'"
    [(changed,)] = await db.report(sql, key=deed.key)
    if changed:
        await db.write(deed.logged(f"imported {len(balances):,} balances, changing {changed:,}"))
    return Imported(changed, passed_over)


def _importing(deed: Deed, rows: Sequence[tuple[int, int, str]]) -> list[Statement]:
    """A batch's transaction. Its last statement finds who was at a table."""
    shared = deed._asdict()
    users = [f"{user:d}" for user, _, _ in rows]
    people = ", ".join(f"(:guild, {user}, :n{place})" for place, user in enumerate(users))
    return [
        Statement(
            f"INSERT INTO players (guild, user_id, name) VALUES {people} ON CONFLICT DO NOTHING",
            shared | {f"n{place}": name for place, (_, _, name) in enumerate(rows)},
        ),
        Statement(
            f"{ledger.setting_balances(Reason.IMPORT, ':amount')}"
            " AND guild = :guild AND user_id = :user",
            [shared | {"user": user, "amount": amount} for user, amount, _ in rows],
        ),
        Statement(
            f"SELECT user_id FROM players WHERE user_id IN ({', '.join(users)})"
            " AND guild + 0 = :guild AND staked > 0",  # + 0: not by the server's whole index
            shared,
        ),
    ]
