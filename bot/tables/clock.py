"""How long a table waits."""

from bot.casino import Casino
from bot.tables.table import Stage, Table

ALONE_SECONDS = 5
IDLE_SECONDS = 300
GRACE_SECONDS = 10
"""What a player is given to finish changing their bet. The deal is put off by twice it at most."""


def time_limit(table: Table, casino: Casino) -> int | None:
    """For what the table is asking now. None if it can wait for ever."""
    if not table.mode.is_shared:
        return casino.solo_seconds if table.in_play else None
    match table.stage:
        case Stage.CLOSED:
            return None
        case Stage.IDLE:
            return IDLE_SECONDS
        case Stage.BETTING:
            return ALONE_SECONDS if table.everyone_is_ready else casino.betting_seconds
    return casino.turn_seconds


class Clock:
    """It is not stored, so nobody loses their turn to a restart or an outage."""

    __slots__ = ("_began", "_not_before", "_question")

    def __init__(self) -> None:
        self._question: tuple[Stage, int] | None = None
        self._began = self._not_before = 0.0

    def buy_time(self, now: float) -> None:
        self._not_before = now + GRACE_SECONDS

    def deadline(self, table: Table, casino: Casino, now: float) -> float | None:
        question = table.stage, table.since
        if question != self._question:
            self._question, self._began = question, now
        if (limit := time_limit(table, casino)) is None:
            return None
        deadline = self._began + limit
        if table.stage is Stage.BETTING and not table.everyone_is_ready:
            return max(deadline, min(self._not_before, deadline + 2 * GRACE_SECONDS))
        return deadline
