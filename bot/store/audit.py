"""Recompute every wallet and stake from the ledger."""

from collections import Counter
from typing import NamedTuple

import orjson

from bot.engine import figure
from bot.store.database import Database
from bot.store.ledger import HOUSE, on_table


class Audit(NamedTuple):
    wallets: int
    transfers: int
    faults: list[str]


async def audit(db: Database) -> Audit:
    ledger: Counter[int] = Counter()
    on_tables: Counter[int] = Counter()
    faults = [f"damaged: {line}" for line in await db.driver.damage()]
    if faults:  # its rows cannot be trusted, if they can be read at all
        return Audit(0, 0, faults)
    wallets = transfers = 0
    async with db.driver.snapshot() as stream:
        async for rows in stream("SELECT payer, payee, amount FROM transfers"):
            transfers += len(rows)
            for payer, payee, amount in rows:
                ledger[payer] -= amount
                ledger[payee] += amount
        async for rows in stream("SELECT stakes FROM tables"):
            for (stakes,) in rows:
                on_tables.update(dict(orjson.loads(stakes)))
        async for rows in stream("SELECT id, guild, user_id, balance, staked FROM players"):
            wallets += len(rows)
            for player, guild, user, balance, staked in rows:
                due, stakes_due = ledger.pop(player, 0), ledger.pop(on_table(player), 0)
                faults += [
                    f"user {user or '(erased)'} in server {guild}: {what} {figure(found)}, "
                    f"but the ledger says {figure(right)}"
                    for what, found, right in (
                        ("the wallet holds", balance, due),
                        ("the stakes are recorded as", staked, stakes_due),
                        ("the tables hold", on_tables.pop(player, 0), stakes_due),
                    )
                    if found != right
                ]
    del ledger[HOUSE]
    faults += [
        f"account {account} holds {figure(amount)} but belongs to no player"
        for account, amount in (*ledger.items(), *on_tables.items())
        if amount
    ]
    return Audit(wallets, transfers, faults)
