"""Every change to anyone's chips is an immutable transfer between two accounts."""

from collections.abc import Iterable, Sequence
from enum import StrEnum
from typing import NamedTuple

from bot.db import Database, Statement
from bot.engine import WALLET_LIMIT, Wager

WALLET = 0
"""The purse that is a player's own. Any other holds the chips of one game."""
HOUSE = 0
"""The house's account. A player's wallet is their id, and `on_table` gives their stakes'."""

INSERT = "INSERT INTO transfers (key, reason, payer, payee, amount, at)"
_TRANSFER = """
    INSERT INTO transfers (key, reason, payer, payee, amount, at, purse, reserve)
    VALUES (:key, :reason, :payer, :payee, :amount, :at, :purse, :reserve)
"""


def on_table(player: int) -> int:
    return -player


class Reason(StrEnum):
    START = "start"
    DAILY = "daily"
    TOP_UP = "top-up"
    CHALLENGE = "challenge"
    GIFT = "gift"
    BET = "bet"
    DOUBLE = "double"
    SPLIT = "split"
    INSURE = "insure"
    TAKE_BACK = "take-back"
    RETURN = "return"
    WIN = "win"
    LOSS = "loss"
    GRANT = "grant"
    TAKE = "take"
    SET = "set"
    IMPORT = "import"
    SEASON = "season"
    ERASE = "erase"
    PURCHASE = "purchase"
    SHOP_REFUND = "shop-refund"
    BUY_IN = "buy-in"
    REFUND = "refund"
    PRIZE = "prize"


class Transfer(NamedTuple):
    key: int
    """What caused it, usually an interaction. The database refuses the same transfer twice."""
    reason: Reason
    payer: int
    payee: int
    amount: int
    purse: int = WALLET
    """Both accounts are in this one purse, so that chips can never cross from one to another."""
    reserve: int = 0
    """Room that the wallet must keep for a win from now on, or, if negative, need keep no more."""

    def at(self, now: float) -> Statement:
        values = {
            "key": self.key,
            "reason": str(self.reason),
            "payer": self.payer,
            "payee": self.payee,
            "amount": self.amount,
            "at": int(now),
            "purse": self.purse,
            "reserve": self.reserve,
        }
        players = {abs(self.payer), abs(self.payee)} - {HOUSE}
        return Statement(_TRANSFER, values, about=players)


def reserve_for(wagers: Iterable[Wager]) -> int:
    """Work out the room that wagers need in a wallet, beyond three times their stakes."""
    return sum([max(0, wager.most - 3 * wager.stake) for wager in wagers])


class Entry(NamedTuple):
    """A transfer as one wallet saw it."""

    at: int
    reason: Reason
    change: int
    other: str
    """The name of the player at the other end of a gift."""


async def entries(db: Database, player: int, limit: int, offset: int = 0) -> Sequence[Entry]:
    """Read a wallet's transfers, newest first."""
    sql = """
        SELECT at, reason, change, COALESCE(name, '') FROM (
            SELECT id, at, reason, -amount AS change, payee AS other FROM transfers
            WHERE payer = :player AND payer > 0 AND purse = 0
            UNION ALL
            SELECT id, at, reason, amount, payer FROM transfers
            WHERE payee = :player AND payee > 0 AND purse = 0
            ORDER BY at DESC, id DESC LIMIT :limit OFFSET :offset
        ) AS page LEFT JOIN players ON players.id = other ORDER BY at DESC, page.id DESC
    """
    rows = await db.report(sql, player=player, limit=limit, offset=offset)
    return [Entry(at, Reason(reason), change, other) for at, reason, change, other in rows]


def paying(reason: Reason, amount: str, whom: str) -> str:
    """SQL by which the house pays some players an amount, as far as their wallets have room.

    `whom` is what follows `FROM players`, and has a `WHERE`.
    """
    room = f"{WALLET_LIMIT} - balance - 3 * staked - reserved"
    return f"""
        {INSERT}
        SELECT :key, '{reason}', 0, players.id,
            CASE WHEN {amount} < {room} THEN {amount} ELSE {room} END, :at
        FROM players {whom} AND {amount} > 0 AND {room} > 0 AND user_id IS NOT NULL
    """


def setting_balances(reason: Reason, amount: str) -> str:
    """SQL that brings wallets to an amount through the house. Add `AND …` to say whose.

    It passes over anyone with chips staked, which would otherwise come back on top.
    """
    return f"""
        {INSERT}
        SELECT :key, '{reason}', CASE WHEN balance > {amount} THEN id ELSE 0 END,
            CASE WHEN balance > {amount} THEN 0 ELSE id END, ABS(balance - {amount}), :at
        FROM players WHERE balance <> {amount} AND staked = 0 AND user_id IS NOT NULL
    """
