"""Recompute every wallet and stake from the ledger."""

from collections import Counter
from typing import NamedTuple

import orjson

from bot.casino.ledger import HOUSE, WALLET, on_table
from bot.db import Database
from bot.engine import figure


class Audit(NamedTuple):
    wallets: int
    transfers: int
    faults: list[str]


Account = tuple[int, int]
"""A purse, and an account in it."""

_CHANGES = "SELECT purse, player, staked FROM table_changes JOIN tables USING (id, guild)"
_DEPOSITS = f"SELECT {WALLET}, player, amount FROM deposits"
_HOLDINGS = """
    SELECT 0, id, guild, user_id, balance, staked FROM players
    UNION ALL
    SELECT purse, id, guild, user_id, purses.balance, purses.staked
    FROM purses JOIN players ON id = player
"""


async def audit(db: Database) -> Audit:
    ledger: Counter[Account] = Counter()
    on_tables: Counter[Account] = Counter()
    faults = [f"damaged: {line}" for line in await db.driver.damage()]
    if faults:  # its rows cannot be trusted, if they can be read at all
        return Audit(0, 0, faults)
    wallets = transfers = 0
    async with db.driver.snapshot() as stream:
        async for rows in stream("SELECT purse, payer, payee, amount FROM transfers"):
            transfers += len(rows)
            for purse, payer, payee, amount in rows:
                ledger[purse, payer] -= amount
                ledger[purse, payee] += amount
        async for rows in stream("SELECT purse, stakes FROM tables"):
            for purse, stakes in rows:
                for player, amount in orjson.loads(stakes):
                    on_tables[purse, player] += amount
        async for rows in stream(f"{_CHANGES} UNION ALL {_DEPOSITS}"):
            for purse, player, amount in rows:
                on_tables[purse, player] += amount
        async for rows in stream(_HOLDINGS):
            for purse, player, guild, user, balance, staked in rows:
                wallets += purse == WALLET
                due = ledger.pop((purse, player), 0)
                stakes_due = ledger.pop((purse, on_table(player)), 0)
                holder = "the wallet" if purse == WALLET else f"purse {purse}"
                faults += [
                    f"user {user or '(erased)'} in server {guild}: {what} {figure(found)}, "
                    f"but the ledger says {figure(right)}"
                    for what, found, right in (
                        (f"{holder} holds", balance, due),
                        ("the stakes are recorded as", staked, stakes_due),
                        ("tables and deposits hold", on_tables.pop((purse, player), 0), stakes_due),
                    )
                    if found != right
                ]
    faults += [
        f"account {account} holds {figure(amount)} but belongs to no player"
        for (_, account), amount in (*ledger.items(), *on_tables.items())
        if amount and account != HOUSE
    ]
    return Audit(wallets, transfers, faults)
