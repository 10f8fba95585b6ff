"""A duel's state, and what follows from it (rules 34 to 37). Players are named by their ids."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from bot.casino.books import rules_of
from bot.duel.positions import OPENING_STACK, ROUNDS
from bot.engine import CHIP, Bet, Card, Round, Shoe
from bot.rounds.record import Made
from cogs.duel.strengths import Strength

STACK = OPENING_STACK
RULES = rules_of("classic").with_options(
    {
        "insurance": "none",
        "surrender": "none",
        "max_hands": 2,
        "side_bets": False,
        "min_bet": 1,
        "max_bet": 10,
    }
)


class State(StrEnum):
    OFFERED = "offered"
    RUNNING = "running"
    FINISHED = "finished"
    CALLED_OFF = "called-off"


class Placed(NamedTuple):
    """A bet, with the stack that it was made from."""

    player: int
    stack: int
    amount: int
    timed_out: bool = False


class Played(NamedTuple):
    """A round as it went. One that a player quit before the deal has one bet and no cards."""

    bets: tuple[Placed, ...]
    """In the order made, which is that of the boxes."""
    cards: tuple[Card, ...] = ()
    """In the order drawn."""
    moves: tuple[Made, ...] = ()

    def dealt_again(self) -> Round:
        """Rebuild the round as it stood before its first move."""
        bets = {box: Bet(bet.player, bet.amount) for box, bet in enumerate(self.bets, 1)}
        return Round(RULES, bets, self.cards)


@dataclass(frozen=True, slots=True)
class Duel:
    """A duel, from its offer to its result. It is stored by its fields' names."""

    host: int
    rival: int = 0
    """0 while anyone may accept."""
    stake: int = 0
    strength: Strength | None = None
    """Set if the rival is the house."""
    state: State = State.OFFERED
    accept_by: int = 0
    begins: int = 0
    """Who is first in the first round."""
    salt: str = ""
    """That of the shuffle which picked them. A rematch has none."""
    first_round: int = 0
    """Its id, once it has been played."""
    stacks: dict[int, int] = field(default_factory=dict)
    """As the last round left them."""
    bets: tuple[Placed, ...] = ()
    """Those of the round that is under way."""
    rounds: tuple[Played, ...] = ()
    missed: dict[int, int] = field(default_factory=dict)
    """For anyone who has pressed nothing since their time ran out, `rounds_left` at that time."""
    quitter: int = 0
    """Who resigned or forfeited."""
    is_forfeit: bool = False
    why: str = ""
    """Why it was called off."""

    @property
    def house(self) -> int | None:
        return self.rival if self.strength else None

    @property
    def people(self) -> list[int]:
        return [player for player in (self.host, self.rival) if player and player != self.house]

    @property
    def rounds_left(self) -> int:
        """Counting the one that is under way."""
        return ROUNDS - len(self.rounds)

    @property
    def first(self) -> int:
        """Who bets and plays first in the round that is under way."""
        return self.other(self.begins) if len(self.rounds) % 2 else self.begins

    @property
    def to_bet(self) -> int | None:
        if self.state is not State.RUNNING or len(self.bets) == 2:
            return None
        return self.other(self.first) if self.bets else self.first

    @property
    def is_untouched(self) -> bool:
        """Whether it is against the house, and its host has yet to bet."""
        has_bet = self.rounds or any(bet.player == self.host for bet in self.bets)
        return self.state is State.RUNNING and bool(self.house) and not has_bet

    @property
    def is_decided(self) -> bool:
        return bool(self.quitter) or not self.rounds_left or min(self.stacks.values()) < CHIP

    @property
    def winner(self) -> int | None:
        """Who has won, once it is decided. None is a draw."""
        return self.other(self.quitter) if self.quitter else leader(self.stacks)

    def other(self, player: int) -> int:
        return self.rival if player == self.host else self.host


def leader(stacks: dict[int, int]) -> int | None:
    return max(stacks, key=stacks.__getitem__) if len(set(stacks.values())) > 1 else None


def deciding_card(secret: bytes, salt: str) -> Card:
    """Draw the card that picks who begins. `secret` is the one that the first round will use."""
    return Shoe(secret, salt, decks=1)[0]


def host_begins(card: Card) -> bool:
    """Say whether the challenger begins, as they do on a red card."""
    return card[1] in "dh"
