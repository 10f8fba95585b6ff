"""What a table's buttons ask of each player, who last changed that, and when it was shown."""

import asyncio
import math
from dataclasses import dataclass

from bot.engine import CrowdRound
from bot.tables import TableView

_EVERYONE = 0


@dataclass(slots=True)
class _Question:
    about: object
    brought_by: int | None
    shown_at: float = math.inf


class Questions:
    __slots__ = ("_asked", "_drawn")

    def __init__(self) -> None:
        self._asked: dict[int, _Question] = {}
        self._drawn: tuple[_Question, ...] = ()

    def follow(self, table: TableView, is_revealing: bool, player: int | None = None) -> None:
        """Catch up with the table. Whatever is new is put down to this player's tap."""
        known, self._asked = self._asked, {}
        for whom, about in _asked_by(table, is_revealing).items():
            is_new = whom not in known or known[whom].about != about
            self._asked[whom] = _Question(about, player) if is_new else known[whom]

    def drawn(self, table: TableView, is_revealing: bool) -> None:
        self.follow(table, is_revealing)
        self._drawn = tuple(self._asked.values())

    def shown(self) -> None:
        """Note that the last drawing has reached Discord."""
        now = asyncio.get_running_loop().time()
        for question in self._drawn:
            question.shown_at = min(question.shown_at, now)

    def changed_at(self, player: int) -> float:
        """Say when someone else, or a timer, last changed what the buttons ask of this player."""
        theirs = [self._asked[whom] for whom in (_EVERYONE, player) if whom in self._asked]
        return max((q.shown_at for q in theirs if q.brought_by != player), default=-math.inf)


def _asked_by(table: TableView, is_revealing: bool) -> dict[int, object]:
    """Say what each player is asked. At six boxes, a move changes nothing for those waiting."""
    round = table.in_play
    if not round:
        to_bet: dict[int, object] = dict.fromkeys(table.mode.awaited(table), table.since)
        return to_bet | {_EVERYONE: (table.dealt, is_revealing)}
    if isinstance(round, CrowdRound) or table.solo:
        return {_EVERYONE: table.since}
    asked: dict[int, object] = {_EVERYONE: (table.dealt, round.phase)}
    waiting, movers = round.waiting, [round.boxes[play.box].player for play in round.plays]
    for box in round.boxes.values():
        asked[box.player] = table.dealt, waiting.get(box.player), movers.count(box.player)
    return asked
