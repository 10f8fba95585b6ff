"""Sets many balances from a file, in batches, so that an import that is cut short resumes."""

import hashlib
from collections.abc import Awaitable, Callable, Sequence
from typing import NamedTuple

import orjson

from bot.casino import ledger, log, players
from bot.casino.ledger import Reason
from bot.casino.log import Action, ActionCode, Actor
from bot.db import Database, Params, Statement

IMPORT_ROWS = 1000
"""Rows to a commit: few enough that games get their turn in between."""

Balance = tuple[int, int, str]
"""A user, an amount and a name."""


class Imported(NamedTuple):
    changed: int
    passed_over: list[int]
    """Users who had chips in play when their turn came. The import is unfinished without them."""


class Pending(NamedTuple):
    """What importing some balances would do now."""

    users: set[int]
    """Whose balances it would set."""
    erased: int
    done: int
    """How many an unfinished import of the same balances has set already."""


async def pending(db: Database, guild: int, balances: Sequence[Balance]) -> Pending:
    listed = {user for user, _, _ in balances}
    users = listed - await _erased_among(db, guild, listed)
    _, done = await _unfinished(db, guild, await _beginning(db, guild, balances))
    return Pending(users - done, len(listed) - len(users), len(users & done))


async def import_balances(
    db: Database,
    actor: Actor,
    balances: Sequence[Balance],
    advance: Callable[[int], Awaitable[None]],
) -> Imported:
    """Set each user's balance, unless they have been erased. If unfinished, it resumes."""
    beginning = await _beginning(db, actor.guild, balances)
    key, set_already = await _unfinished(db, actor.guild, beginning)
    if key is None:
        await db.write(*actor.signed(beginning))
    first = actor._replace(key=key or actor.key)
    changed_before = await _changed_by(db, first)
    passed_over = []
    rows = sorted(row for row in balances if row[0] not in set_already)  # in the index's order
    for start in range(0, len(rows), IMPORT_ROWS):
        batch = rows[start : start + IMPORT_ROWS]
        passed_over += [user for (user,) in await db.write(*_importing(first, batch))]
        await advance(len(batch))
    changed = await _changed_by(db, first)
    if not passed_over:
        sql = "DELETE FROM owner_log WHERE guild = :guild AND key = :key"
        done = Action.of(ActionCode.IMPORT, count=len(balances), changed=changed)
        await db.write(Statement(sql, first._asdict()), *(actor.signed(done) if changed else []))
    return Imported(changed - changed_before, passed_over)


async def _beginning(db: Database, guild: int, balances: Sequence[Balance]) -> Action:
    """Make the line that an import has in the log until it ends: the same for the same file."""
    season = await db.read("SELECT season FROM casinos WHERE guild = :guild", guild=guild)
    amounts = sorted((user, amount) for user, amount, _ in balances)
    digest = hashlib.sha256(orjson.dumps([season[0][0] if season else 1, amounts])).hexdigest()
    return Action.of(ActionCode.BEGIN_IMPORT, count=len(balances), digest=digest)


async def _unfinished(db: Database, guild: int, beginning: Action) -> tuple[int | None, set[int]]:
    """Find the key of an import that began so and has not ended, and the users imported since."""
    sql = "SELECT MAX(key) FROM owner_log WHERE guild = :guild AND deed = :begun"
    [(key,)] = await db.report(sql, guild=guild, begun=log.encode(beginning))
    if key is None:
        return None, set()
    sql = "SELECT user_id FROM players WHERE guild = :guild AND last_import >= :key"
    return key, {user for (user,) in await db.report(sql, guild=guild, key=key)}


async def _erased_among(db: Database, guild: int, users: set[int]) -> set[int]:
    """Find those who erased their data and have not played since."""
    rows = await db.report("SELECT mark FROM erasures WHERE guild = :guild", guild=guild)
    if not (marks := {mark for (mark,) in rows}):
        return set()
    marked = [user for user in users if players.erasure_mark(guild, user) in marks]
    found = {user: await players.find(db, guild, user) for user in marked}
    return {user for user, player in found.items() if not (player and player.listed)}


async def _changed_by(db: Database, actor: Actor) -> int:
    sql = "SELECT COUNT(*) FROM transfers WHERE key = :key AND reason = 'import'"
    [(changed,)] = await db.report(sql, key=actor.key)
    return int(changed)


def _importing(actor: Actor, rows: Sequence[Balance]) -> list[Statement]:
    """Make a batch's transaction. Its last statement finds who was at a table."""
    shared = actor._asdict()
    users = ", ".join(f"{user:d}" for user, _, _ in rows)
    # With + 0, they are not looked for in the server's whole index.
    not_done = f"user_id IN ({users}) AND guild + 0 = :guild AND last_import <> :key"
    people: list[Params] = [
        shared
        | {"user": user, "amount": amount, "name": name}
        | {"mark": players.erasure_mark(actor.guild, user)}
        for user, amount, name in rows
    ]
    never_erased = f"NOT EXISTS (SELECT 1 {players.ERASURE})"
    make_wallet = f"""
        INSERT INTO players (guild, user_id, name, listed)
        SELECT :guild, :user, :name, 0 WHERE {never_erased}
        ON CONFLICT (user_id, guild) DO UPDATE SET has_wallet = 1 WHERE players.has_wallet = 0
    """
    set_balance = f"""
        {ledger.setting_balances(Reason.IMPORT, ":amount")} AND guild = :guild AND user_id = :user
            AND last_import <> :key AND (listed = 1 OR {never_erased})
    """
    return [
        Statement(make_wallet, people),
        Statement(set_balance, people),
        Statement(f"UPDATE players SET last_import = :key WHERE {not_done} AND staked = 0", shared),
        Statement(f"SELECT user_id FROM players WHERE {not_done}", shared),
    ]


async def at_tables(db: Database, guild: int) -> set[int]:
    """Find the users who have chips on a table."""
    sql = "SELECT user_id FROM players WHERE guild = :guild AND staked > 0"
    return {user for (user,) in await db.report(sql, guild=guild)}
