"""Chips that are staked away from any table, such as an entry fee.

A deposit stays in its player's stakes, so whatever counts or guards those covers it too. `whose`
is an SQL condition on `player` and `purse`, and the SQL that is built from it takes `:at`.
"""

from bot.casino import ledger
from bot.casino.ledger import HOUSE, Reason, Transfer, on_table
from bot.db import Database, Statement


def paying_in(
    reason: Reason, player: int, purse: int, amount: int, key: int, now: float
) -> list[Statement]:
    params = {"player": player, "purse": purse, "key": key, "amount": amount}
    return [
        Transfer(key, reason, player, on_table(player), amount).at(now),
        Statement("INSERT INTO deposits VALUES (:player, :purse, :key, :amount)", params),
    ]


def returning(reason: Reason, whose: str) -> list[str]:
    """SQL that puts deposits back in their wallets."""
    return _paying_out(reason, "player", whose)


def forfeiting(reason: Reason, whose: str) -> list[str]:
    """SQL that gives deposits to the house."""
    return _paying_out(reason, str(HOUSE), whose)


def _paying_out(reason: Reason, payee: str, whose: str) -> list[str]:
    theirs = f"FROM deposits WHERE {whose}"
    return [
        # The players are locked first, as another process may be paying out the same deposits.
        f"UPDATE players SET listed = listed WHERE id IN (SELECT player {theirs})",
        f"{ledger.INSERT} SELECT key, '{reason}', -player, {payee}, amount, :at {theirs}",
        f"DELETE {theirs}",
    ]


async def total(db: Database, player: int) -> int:
    sql = "SELECT COALESCE(SUM(amount), 0) FROM deposits WHERE player = :player"
    [(amount,)] = await db.read(sql, player=player)
    return int(amount)


async def returnable(db: Database, guild: int) -> list[tuple[int, int, int]]:
    """The purse, player and user of each deposit for a table, if that is all they have staked.

    Any other pays for something that may be on its way, which only its own feature can tell.
    """
    sql = """
        SELECT purse, player, user_id FROM deposits JOIN players ON id = player
        WHERE guild + 0 = :guild -- + 0: not by the server's whole index
            AND staked = (
                SELECT SUM(amount) FROM deposits AS own WHERE own.player = players.id
                    AND EXISTS (SELECT 1 FROM tables WHERE tables.id = own.purse)
            )
    """
    return [(purse, player, user) for purse, player, user in await db.read(sql, guild=guild)]
