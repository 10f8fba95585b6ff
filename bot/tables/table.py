"""A table's state. A solo hand is a table with one player."""

import secrets
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple, Self

from bot.casino.contests import Contest, State
from bot.engine import BOXES, Move, Phase, Round, Rules, Wager
from bot.engine.wagers import SideStakes, on_hand, on_the_side
from bot.rounds.record import Deal, Made
from bot.tables.modes import MODES, SEATS, SOLO, Mode

SITTING_PAUSE_SECONDS = 30 * 60


def new_secret() -> bytes:
    return secrets.token_bytes(32)


class Stage(Enum):
    CLOSED = auto()
    IDLE = auto()
    """Open for bets, with none down."""
    BETTING = auto()
    OFFERS = auto()
    PLAY = auto()
    LOBBY = auto()
    """A contest that has yet to begin."""


class Stack(NamedTuple):
    """A bet before the deal, as the chips were put down."""

    player: int
    chips: tuple[int, ...]
    side_bets: SideStakes = {}

    @property
    def amount(self) -> int:
        """The opening bet."""
        return sum(self.chips)

    @property
    def wagers(self) -> list[Wager]:
        side_bets = [on_the_side(name, stake) for name, stake in self.side_bets.items()]
        return [on_hand(self.amount), *side_bets]

    def holding(self, chips: tuple[int, ...]) -> "Stack":
        """With these chips instead, and its side bets lowered to match (rule 23)."""
        side_bets = {name: min(stake, sum(chips)) for name, stake in self.side_bets.items()}
        return Stack(self.player, chips, side_bets)


class Sitting(NamedTuple):
    """A player's run of rounds at a table, with no long pause."""

    rounds: int = 0
    net: int = 0
    at: int = 0
    """When the last of them ended."""

    def after(self, net: int, now: int) -> "Sitting":
        if now - self.at > SITTING_PAUSE_SECONDS:
            return Sitting(1, net, now)
        return Sitting(self.rounds + 1, self.net + net, now)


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
    last_side_bets: Mapping[int, SideStakes] = {}
    is_regular: bool = False
    """Whether they were dealt into the last round, and have not left since."""
    held_by: int = 0
    """The interaction behind their bet for the next round, if they have made one during this.

    If it is still set after the round, that bet could not be placed.
    """
    chosen: Mapping[int, Move] = {}
    """The first move that they have picked for each box whose turn is to come."""
    sitting: Sitting = Sitting()
    is_entrant: bool = False
    out_after: int | None = None
    """How many of a contest's rounds they lasted, once they are out of it."""

    @property
    def is_contending(self) -> bool:
        return self.is_entrant and self.out_after is None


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
    """The bets for the next deal. During a round they are only held, and no chips have moved."""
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
    kind: str = SEATS.name
    """Its mode's name, unless it is solo."""
    private: bool = False
    """Whether a solo game is shown only to its player."""
    settled_at: float = 0
    contest: Contest | None = None
    language: str = ""
    """That of a solo game's player."""

    def copy(self) -> Self:
        twin = type(self)(*[getattr(self, name) for name in self.__slots__])
        twin.seats, twin.stacks = dict(self.seats), dict(self.stacks)
        twin.round = self.round and self.round.copy()
        return twin

    @property
    def mode(self) -> Mode:
        return SOLO if self.solo else MODES[self.kind]

    @property
    def in_play(self) -> Round | None:
        return self.round if self.round and self.round.phase is not Phase.SETTLED else None

    @property
    def stage(self) -> Stage:
        if round := self.in_play:
            return Stage.OFFERS if round.phase is Phase.OFFERS else Stage.PLAY
        if self.contest and self.is_open:
            return Stage.LOBBY if self.contest.state is State.LOBBY else Stage.BETTING
        if self.stacks:
            return Stage.BETTING
        return Stage.IDLE if self.is_open else Stage.CLOSED

    @property
    def stakes(self) -> dict[int, int]:
        """Each player's chips on the table."""
        stakes: dict[int, int] = {}
        for box in (self.in_play.boxes if self.in_play else self.stacks).values():
            for wager in box.wagers:
                stakes[box.player] = stakes.get(box.player, 0) + wager.stake
        return stakes

    @property
    def everyone_is_ready(self) -> bool:
        """Someone who is changing their bet has no chips down, but is still waited for."""
        return all(seat.ready for seat in self.seats.values() if seat.box)

    @property
    def lacks_regulars(self) -> bool:
        """Whether any of the last round's players has yet to bet or leave."""
        return any(seat.is_regular and not seat.box for seat in self.seats.values())

    @property
    def bettors(self) -> set[int]:
        return {stack.player for stack in self.stacks.values()}

    @property
    def entrants(self) -> list[int]:
        return [player for player, seat in self.seats.items() if seat.is_entrant]

    @property
    def contenders(self) -> list[int]:
        """The entrants who are still in."""
        return [player for player, seat in self.seats.items() if seat.is_contending]

    @property
    def is_decided(self) -> bool:
        """Whether a contest that has begun has no more rounds to play."""
        contest = self.contest
        if not contest or contest.state is not State.RUNNING or self.in_play:
            return False
        return contest.played >= contest.terms.rounds or len(self.contenders) < 2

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
        """Those with their bets for the next deal."""
        if self.mode.is_crowd:
            return [player] if player in self.stacks else []
        return [number for number, stack in self.stacks.items() if stack.player == player]
