"""How long a table waits."""

import asyncio
import math

from bot.casino import Casino
from bot.engine import Round
from bot.tables.table import Stage, Table

ALONE_SECONDS = 5
REGULARS_SECONDS = 8
"""From the first bet, if all who have bet are ready but one of the last round's has yet to."""
IDLE_SECONDS = 300
FIRST_CHIP_SECONDS = 5
GRACE_SECONDS = 10
"""What a player is given to finish changing their bet. The deal is put off by twice it at most."""
REVEAL_SECONDS = 1.2
"""For each frame of the dealer's play. This stays under a channel's five edits in five seconds."""
RESULT_SECONDS = 4
"""How long a result shows before a timer deals the next round."""


def reveal_frames(round: Round) -> list[int]:
    """How many of the dealer's cards each frame shows, before the result."""
    return sorted({1, 2, len(round.dealer) - 1} - {len(round.dealer)})


def revealed_at(table: Table) -> float:
    return table.settled_at + REVEAL_SECONDS * len(reveal_frames(table.round)) if table.round else 0


def time_limit(table: Table, casino: Casino) -> int | None:
    """For what the table is asking now. None if it can wait for ever."""
    if not table.mode.is_shared:
        return casino.solo_seconds if table.in_play else None
    match table.stage:
        case Stage.CLOSED:
            return None
        case Stage.IDLE:
            return IDLE_SECONDS
        case Stage.LOBBY:
            return 0  # past the time that was set for it
        case Stage.BETTING:
            return _time_to_bet(table, casino)
    return casino.turn_seconds // 2 if table.mode.is_crowd else casino.turn_seconds


def _time_to_bet(table: Table, casino: Casino) -> int:
    if table.is_decided:
        return 0
    if table.mode.is_crowd and (table.lacks_regulars or not table.stacks):
        return casino.betting_seconds
    if not table.everyone_is_ready:
        return casino.betting_seconds
    if table.lacks_regulars:
        return min(REGULARS_SECONDS, casino.betting_seconds)
    return ALONE_SECONDS if len(table.bettors) == 1 else 0


class Clock:
    """It is not stored, so nobody loses their turn to a restart or an outage.

    It goes by the event loop's steady time, which runs on evenly when the host's clock is set.
    """

    __slots__ = ("_began", "_not_before", "_question")

    def __init__(self) -> None:
        self._question: tuple[Stage, int] | None = None
        self._began = self._not_before = -math.inf

    def wait_at_least(self, seconds: float) -> None:
        self._not_before = max(self._not_before, _steady() + seconds)

    def seconds_left(self, table: Table, casino: Casino, now: float) -> float | None:
        """`now` is the time of day, which only a stored moment is compared with."""
        question, steady = (table.stage, table.since), _steady()
        if question != self._question:
            self._question, self._began = question, steady
        if (limit := time_limit(table, casino)) is None:
            return None
        if table.contest and table.stage is Stage.LOBBY:
            return table.contest.terms.starts_at - now
        left = limit - (steady - self._began)
        if table.stage is not Stage.BETTING:
            return left
        grace = self._not_before - steady
        if grace > left and not table.everyone_is_ready:
            left = min(grace, left + 2 * GRACE_SECONDS)
        return max(left, revealed_at(table) + RESULT_SECONDS - max(now, table.settled_at))


def _steady() -> float:
    return asyncio.get_running_loop().time()
