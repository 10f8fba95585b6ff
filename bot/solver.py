"""The duel's solver, with its stored table. `python -m bot.solver` builds that table again."""

from functools import cache
from pathlib import Path

import numpy as np

import data
from bot.duel import BetPosition, MovePosition
from bot.engine import Move
from bot.odds.duel import chances
from bot.odds.duel.table import Table, build

_FILE = Path(data.__file__).with_name("duel.npz")
_SCALE = 10_000
"""Chances are stored as whole numbers out of this."""


def bet_chances(position: BetPosition) -> dict[int, float]:
    """My chance of winning the duel with each legal bet. A draw counts half."""
    return chances.bet_chances(stored_table(), position)


def move_chances(position: MovePosition) -> dict[Move, float]:
    """My chance of winning the duel with each legal move."""
    return chances.move_chances(stored_table(), position)


def chance_before(mine: int, theirs: int, rounds_left: int, first: bool) -> float:
    """My chance before a round's bets. Once the duel is over it is 1, a half or 0."""
    return chances.chance_before(stored_table(), mine, theirs, rounds_left, first)


@cache
def stored_table() -> Table:
    with np.load(_FILE) as arrays:
        return Table(arrays["last_bets"] / _SCALE, arrays["stacks"] / _SCALE)


def _store(table: Table) -> None:
    scaled = (np.rint(array * _SCALE) for array in (table.last_bets, table.stacks))
    last_bets, stacks = (array.astype(np.uint16) for array in scaled)
    np.savez_compressed(_FILE, last_bets=last_bets, stacks=stacks)


if __name__ == "__main__":
    _store(build())
