"""A table's state, and the view of it that has no secrets. A solo hand is a table for one."""

import secrets
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from enum import Enum, auto
from operator import attrgetter
from typing import TYPE_CHECKING, Any, NamedTuple

from bot.engine import DECK, Move, Phase, Round, Rules, Wager, commitment
from bot.engine.wagers import SideStakes, on_hand, on_the_side
from bot.rounds.record import Deal, Made, Note

if TYPE_CHECKING:
    from bot.tables.modes import Mode

MODES: dict[str, "Mode"] = {}
"""Those that are registered, by name."""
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
    """A game that has yet to begin."""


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
        """Replace its chips, with its side bets lowered to match (rule 23)."""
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
    """The interaction of their last pick, which keys its stake."""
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
    state: Any = None
    """The mode's own. A seat that has any is taking part in the mode's game."""


NEW_SEAT = Seat()


@dataclass(slots=True)
class BaseTable:
    """What a table and its view have in common."""

    mode: "Mode"
    rules: Rules
    version: int
    """Goes up with every change."""
    announced: bool = False
    """Whether the next secret's hash has been shown, which only `/fair` does."""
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
    round: Round | None = None
    """The round in play, or else the last one."""
    notes: tuple[tuple[int, Note], ...] = ()
    """The funds and the note that make each of the round's plays a `Made`."""
    shoe_is_live: bool = False
    """Whether more cards may come from the shoe, so that its secret must be kept."""
    parent: int = 0
    """The channel whose book applies, if the table is in one of its threads."""
    dealt: int = 0
    """The version at which the last round was dealt."""
    refunded: bool = False
    """Whether the table closed with bets down."""
    private: bool = False
    """Whether a solo game is shown only to its player."""
    settled_at: float = 0
    language: str = ""
    """That of a solo game's player."""
    state: Any = None
    """The mode's own."""

    @property
    def solo(self) -> bool:
        return not self.mode.is_shared

    @property
    def moves(self) -> tuple[Made, ...]:
        return self.moves_from(0)

    def moves_from(self, start: int) -> tuple[Made, ...]:
        plays = self.round.plays[start:] if self.round else ()
        noted = zip(plays, self.notes[start:], strict=True)
        return tuple([Made(play, funds, note) for play, (funds, note) in noted])

    @property
    def in_play(self) -> Round | None:
        return self.round if self.round and self.round.phase is not Phase.SETTLED else None

    @property
    def stage(self) -> Stage:
        if round := self.in_play:
            return Stage.OFFERS if round.phase is Phase.OFFERS else Stage.PLAY
        return self.mode.stage_between_rounds(self)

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
        """Whether all have pressed Deal, even anyone who has lifted their chips to bet afresh."""
        return all(seat.ready for seat in self.seats.values() if seat.box)

    @property
    def lacks_regulars(self) -> bool:
        """Whether any of the last round's players has yet to bet or leave."""
        return any(seat.is_regular and not seat.box for seat in self.seats.values())

    @property
    def bettors(self) -> set[int]:
        return {stack.player for stack in self.stacks.values()}

    @property
    def cards_left(self) -> int | None:
        """How many cards remain in a lasting shoe that is in use."""
        if self.lasting and self.shoe_is_live and self.round:
            return -self.round.position % (self.round.rules.decks * len(DECK))
        return None

    def seat(self, player: int) -> Seat:
        return self.seats.get(player, NEW_SEAT)

    def boxes_of(self, player: int) -> list[int]:
        """List the boxes that hold a player's bets for the next deal."""
        if self.mode.is_crowd:
            return [player] if player in self.stacks else []
        return [number for number, stack in self.stacks.items() if stack.player == player]


@dataclass(slots=True)
class TableView(BaseTable):
    """A table as anyone may see it: no shoe, secret or hole card, and no crowd's open step."""


class Hashes(NamedTuple):
    """What may be shown of a table's secrets."""

    next: str
    live: str | None
    """That of a shoe which may deal more cards."""


@dataclass(slots=True)
class Table(BaseTable):
    """A table with its secrets. Only its session and its drafts hold one."""

    next_secret: bytes = field(default_factory=new_secret, repr=False)
    deal: Deal | None = None

    def copy(self) -> "Table":
        twin = Table(*_ALL_FIELDS(self))
        twin.seats, twin.stacks = dict(self.seats), dict(self.stacks)
        twin.round = self.round and self.round.copy()
        return twin

    def view(self) -> TableView:
        view = TableView(*_OPEN_FIELDS(self))
        if self.round:
            view.round = self.round.face_up()
            view.notes = self.notes[: len(view.round.plays)]
        return view

    @property
    def hashes(self) -> Hashes:
        live = commitment(self.deal.shoe.secret) if self.deal and self.shoe_is_live else None
        return Hashes(commitment(self.next_secret), live)

    def clear_round(self) -> None:
        self.round, self.deal, self.notes = None, None, ()


_OPEN_FIELDS = attrgetter(*[each.name for each in fields(BaseTable)])
_ALL_FIELDS = attrgetter(*[each.name for each in fields(Table)])
