"""Reading a table, and the statements that store a draft of it."""

from collections.abc import Collection

from bot.casino import deposits, players
from bot.casino.ledger import WALLET, Reason, Transfer, on_table
from bot.casino.players import Player
from bot.db import Conflict, Database, Statement
from bot.rounds import store as rounds
from bot.tables import codec
from bot.tables import store as stored
from bot.tables.draft import Draft, purse_of
from bot.tables.store import Key, Place
from bot.tables.table import MODES, BaseTable, Table


async def read(db: Database, key: Key, state: str) -> Table:
    table = codec.decode(state)
    if table.mode.is_crowd:
        for version, _, _, change in await stored.changes(db, key):
            codec.apply_change(table, version, change)
    return table


async def read_players(
    db: Database, key: Key, table: BaseTable, ids: Collection[int]
) -> dict[int, Player]:
    return await players.read(db, ids, purse_of(key, table)) if ids else {}


def lone_player(before: Table, draft: Draft) -> int | None:
    """Find the one player at a crowd table whom a draft concerns, if it concerns nothing else."""
    after = draft.table
    if after.mode.is_crowd and len(draft.touched) == 1 and _shared(before) == _shared(after):
        return min(draft.touched)
    return None


def _shared(table: Table) -> tuple[object, ...]:
    return table.stage, table.since, table.rules, table.announced, table.parent, table.state


def statements(before: Table, draft: Draft, place: Place, state: str | None) -> list[Statement]:
    """Store a draft: as `state`, its whole table, or without that as its lone player's change."""
    table, key = draft.table, draft.key
    if state is None:
        [player] = draft.touched
        stakes = on_table(player)
        staked = sum(
            t.amount * ((t.payee == stakes) - (t.payer == stakes)) for t in draft.transfers
        )
        change = codec.encode_change(table, player, len(before.notes))
        saving = [stored.save_change(key, table.version, player, staked, change)]
    else:
        busy = table.mode.time_limit(table, draft.casino) is not None
        saving = [stored.save(key, place, busy, table.stakes, state, draft.purse)]
        if before.mode.is_crowd:
            saving.append(stored.forget_changes(key))
    transfers = [transfer.at(draft.now) for transfer in draft.transfers]
    settling = rounds.settle(draft.settled, draft.casino.timezone) if draft.settled else ()
    return [*saving, *transfers, *settling, *draft.besides]


def to_read_back(draft: Draft, actor: Player | None, lone: int | None) -> set[int]:
    """List the players who must be read as a draft is stored, for the table to show them truly.

    Those are any whose chips it moves, any newcomer, and any whose buttons follow their chips.
    An actor has only just been read, so the draft's own sums will do for them until the payout.
    """
    table = draft.table
    unsure = {abs(transfer.payer or transfer.payee) for transfer in draft.transfers}
    unsure |= draft.touched - draft.players.keys()
    if table.mode.is_shared and not lone and (round := table.in_play):
        unsure.update(round.waiting)
    if actor and actor.listed and not draft.settled:  # a first bet also lists them
        unsure.discard(actor.id)
    return unsure


async def void(db: Database, key: Key, place: Place, table: Table, now: float) -> None:
    """Put a new table in place of whatever is stored, and return the stakes on that."""
    purse, stakes = await stored.stakes(db, key)
    table.refunded = bool(stakes)
    refunds = [
        Transfer(int(now * 10**6), Reason.TAKE_BACK, on_table(player), player, stake, purse).at(now)
        for player, stake in stakes.items()
    ]
    closed = stored.save(key, place, False, {}, codec.encode(table))
    ending = []
    if purse != WALLET:
        ending = [statement for mode in MODES.values() for statement in mode.voiding(purse, now)]
        left = deposits.returning(Reason.REFUND, "purse = :purse")  # if its mode is not loaded
        ending += [Statement(sql, {"purse": purse, "at": int(now)}) for sql in left]
    await db.write(closed, stored.forget_changes(key), *refunds, *ending)


def roams(key: Key) -> bool:
    """Say whether a table may move between processes. A server's stays with its shard."""
    return not key.guild


class Claim:
    """One process's hold on a table in the DMs' casino.

    A user install can be heard on any shard, so several processes may have such a table in memory.
    It belongs to the last one that stored it. Another can take it over by reading it again, but
    cannot write on top of what it has not read.
    """

    __slots__ = ("_key", "_state")

    def __init__(self, key: Key) -> None:
        self._key = key
        self._state: str | None = None
        """What this process last read or stored."""

    def saw(self, state: str | None) -> None:
        if roams(self._key):
            self._state = state

    def guards(self) -> list[Statement]:
        """Give the statements that go first in any transaction that stores the table."""
        return [stored.unchanged(self._key, self._state)] if roams(self._key) else []

    async def has_lapsed(self, db: Database) -> bool:
        if not roams(self._key):
            return False
        found = await stored.load(db, self._key)
        return (found[1] if found else None) != self._state

    def was_lost(self, error: Exception) -> bool:
        """Whether a write failed only because another process had the table."""
        return roams(self._key) and isinstance(error, Conflict)
