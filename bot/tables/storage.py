"""Reading a table, and the statements that store a draft of it."""

from bot.rounds.record import WALLET
from bot.store import Database, Statement, contests, rounds
from bot.store import tables as stored
from bot.store.ledger import Reason, Transfer, on_table
from bot.store.tables import Key, Place
from bot.tables import codec
from bot.tables.clock import time_limit
from bot.tables.draft import Draft
from bot.tables.table import Table


async def read(db: Database, key: Key, state: str) -> Table:
    table = codec.decode(state)
    if table.mode.is_crowd:
        for version, _, _, change in await stored.changes(db, key):
            codec.apply_change(table, version, change)
    return table


def lone_player(before: Table, draft: Draft) -> int | None:
    """The one player at a crowd table whom a draft concerns, if it concerns nothing else."""
    after = draft.table
    if after.mode.is_crowd and len(draft.touched) == 1 and _shared(before) == _shared(after):
        return min(draft.touched)
    return None


def _shared(table: Table) -> tuple[object, ...]:
    return table.stage, table.since, table.rules, table.announced, table.parent, table.contest


def statements(before: Table, draft: Draft, place: Place) -> list[Statement]:
    table, key = draft.table, draft.key
    if player := lone_player(before, draft):
        stakes = on_table(player)
        staked = sum(
            t.amount * ((t.payee == stakes) - (t.payer == stakes)) for t in draft.transfers
        )
        change = codec.encode_change(table, player, table.moves[len(before.moves) :])
        saving = [stored.save_change(key, table.version, player, staked, change)]
    else:
        busy = time_limit(table, draft.casino) is not None
        saving = [stored.save(key, place, busy, table.stakes, codec.encode(table), draft.purse)]
        if before.mode.is_crowd:
            saving.append(stored.forget_changes(key))
    transfers = [transfer.at(draft.now) for transfer in draft.transfers]
    settling = rounds.settle(draft.settled, draft.casino.timezone) if draft.settled else ()
    return [*saving, *transfers, *settling, *draft.besides]


async def void(db: Database, key: Key, place: Place, table: Table, now: float) -> None:
    """Put a new table in place of whatever is stored, and return the stakes on that."""
    purse, stakes = await stored.stakes(db, key)
    table.refunded = bool(stakes)
    refunds = [
        Transfer(int(now * 10**6), Reason.TAKE_BACK, on_table(player), player, stake, purse).at(now)
        for player, stake in stakes.items()
    ]
    closed = stored.save(key, place, False, {}, codec.encode(table))
    buy_ins = contests.calling_off(purse, now) if purse != WALLET else []
    await db.write(closed, stored.forget_changes(key), *refunds, *buy_ins)
