"""A settled round, written out in full so that no later change to the engine rewrites it."""

from enum import IntFlag, auto
from typing import NamedTuple

from bot.casino.ledger import WALLET
from bot.engine import Bet, Box, Card, CrowdRound, Play, Round, Rules, Shoe


class Note(IntFlag):
    """The circumstances of a move, which the coach takes into account."""

    HINTED = auto()
    TIMED_OUT = auto()
    CLOSED = auto()
    """The table was closed under the player."""


class Made(NamedTuple):
    """A move, with what the engine does not know about it."""

    play: Play
    funds: int
    """What the player could still stake, up to the box's bet: enough to tell what was legal."""
    note: Note


class Deal(NamedTuple):
    """Where a round's cards came from."""

    shoe: Shoe
    start: int
    announced: bool
    """Whether the secret's hash had been shown before the bet that salted it."""
    lasting: bool = False
    """Whether the shoe was to last beyond its first round (rule 21)."""


class Record(NamedTuple):
    id: int
    guild: int
    season: int
    at: int
    channel: int | None
    """None for a solo round."""
    rules: Rules
    deal: Deal
    boxes: dict[int, Box]
    dealer: tuple[Card, ...]
    moves: tuple[Made, ...]
    purse: int = WALLET
    is_crowd: bool = False

    @property
    def bets(self) -> dict[int, Bet]:
        return {number: Bet(box.player, box.bet) for number, box in self.boxes.items()}

    def boxes_of(self, player: int) -> dict[int, Box]:
        return {number: box for number, box in self.boxes.items() if box.player == player}

    def net_of(self, player: int) -> int:
        return sum(box.net for box in self.boxes.values() if box.player == player)

    def by_player(self) -> dict[int, "Record"]:
        """Give each player this record with only their boxes, and no moves."""
        boxes: dict[int, dict[int, Box]] = {}
        for number, box in self.boxes.items():
            boxes.setdefault(box.player, {})[number] = box
        return {player: self._replace(boxes=own, moves=()) for player, own in boxes.items()}

    def dealt_again(self) -> Round:
        """Rebuild the round as it stood before its first move."""
        side_bets = {number: box.side_stakes for number, box in self.boxes.items()}
        kind = CrowdRound if self.is_crowd else Round
        return kind(self.rules, self.bets, self.deal.shoe, self.deal.start, side_bets)
