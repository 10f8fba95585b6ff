"""A table's state. A solo hand is a table with one player."""

import secrets
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple, Self

from bot.engine import BOXES, Phase, Round, Rules
from bot.rounds.record import Deal, Made


def new_secret() -> bytes:
    return secrets.token_bytes(32)


class Stage(Enum):
    CLOSED = auto()
    IDLE = auto()
    """Open for bets, with none down."""
    BETTING = auto()
    OFFERS = auto()
    PLAY = auto()


class Stack(NamedTuple):
    """A bet before the deal, as the chips were put down."""

    player: int
    chips: tuple[int, ...]

    @property
    def amount(self) -> int:
        return sum(self.chips)


class Seat(NamedTuple):
    """What a table remembers about a player."""

    acted: int = 0
    """The version that their last press made. Buttons drawn before it are old to them."""
    box: int | None = None
    """Where their next chips go. It is set from their first pick or chip until the deal."""
    last_bets: tuple[tuple[int, int], ...] = ()
    ready: bool = False
    away: bool = False
    hinted: bool = False
    laid: tuple[int, ...] = ()
    """The box of each chip that they have down, in the order laid."""
    tapped: int = 0
    """The interaction of their last press that a double tap must not repeat."""


NEW_SEAT = Seat()


@dataclass(slots=True)
class Table:
    solo: bool
    rules: Rules
    version: int
    """Goes up with every change."""
    next_secret: bytes
    announced: bool = False
    """Whether the next secret's hash has been shown."""
    since: int = 0
    """The version at which the table began to ask what it is asking now."""
    is_open: bool = False
    lasting: bool = False
    """Whether the shoe is kept from round to round (rule 21)."""
    seats: dict[int, Seat] = field(default_factory=dict)
    stacks: dict[int, Stack] = field(default_factory=dict)
    last_bet: int = 0
    """The interaction that placed the latest bet: it names the round and salts a new shoe."""
    bet_was_informed: bool = False
    """Whether the hash had been shown before that bet."""
    deal: Deal | None = None
    round: Round | None = None
    """The round in play, or else the last one."""
    moves: tuple[Made, ...] = ()
    shoe_is_live: bool = False
    """Whether more cards may come from the shoe, so that its secret must be kept."""
    parent: int = 0
    """The channel whose book applies, if the table is in one of its threads."""
    dealt: int = 0
    """The version at which the last round was dealt."""
    refunded: bool = False
    """Whether the table closed with bets down."""

    def copy(self) -> Self:
        twin = type(self)(*[getattr(self, name) for name in self.__slots__])
        twin.seats, twin.stacks = dict(self.seats), dict(self.stacks)
        twin.round = self.round and self.round.copy()
        return twin

    @property
    def in_play(self) -> Round | None:
        return self.round if self.round and self.round.phase is not Phase.SETTLED else None

    @property
    def stage(self) -> Stage:
        if round := self.in_play:
            return Stage.OFFERS if round.phase is Phase.OFFERS else Stage.PLAY
        if self.stacks:
            return Stage.BETTING
        return Stage.IDLE if self.is_open else Stage.CLOSED

    @property
    def stakes(self) -> dict[int, int]:
        """Each player's chips on the table."""
        if round := self.in_play:
            placed = [(box.player, box.stake) for box in round.boxes.values()]
        else:
            placed = [(stack.player, stack.amount) for stack in self.stacks.values()]
        stakes: dict[int, int] = {}
        for player, amount in placed:
            stakes[player] = stakes.get(player, 0) + amount
        return stakes

    @property
    def everyone_is_ready(self) -> bool:
        """Someone who is changing their bet has no chips down, but is still waited for."""
        sitting = {player for player, seat in self.seats.items() if seat.box}
        return all(self.seat(player).ready for player in sitting | self.stakes.keys())

    @property
    def free_boxes(self) -> list[int]:
        taken = self.in_play.boxes if self.in_play else self.stacks
        return [number for number in BOXES if number not in taken]

    @property
    def cards_left(self) -> int | None:
        """How many cards remain in a lasting shoe that is in use."""
        if self.lasting and self.shoe_is_live and self.deal and self.round:
            return -self.round.position % self.deal.shoe.size
        return None

    @property
    def live_secret(self) -> bytes | None:
        """The secret of a shoe that may deal more cards."""
        return self.deal.shoe.secret if self.deal and self.shoe_is_live else None

    def seat(self, player: int) -> Seat:
        return self.seats.get(player, NEW_SEAT)

    def boxes_of(self, player: int) -> list[int]:
        return [number for number, stack in self.stacks.items() if stack.player == player]
