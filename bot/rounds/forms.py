"""What rounds and tables look like on disk: JSON, with every field named.

These types stand apart from the live classes, so that changing one of those changes nothing that
is stored. A field may be added if it has a default. None is ever renamed, or given a new default.
"""

from collections.abc import Mapping
from typing import Any

from msgspec import Struct

Options = dict[str, int | str | bool]
"""The rules, as far as they differ from `USUAL_OPTIONS` or, for later ones, from their default."""

USUAL_OPTIONS: Options = {
    "decks": 6,
    "boxes_per_player": 1,
    "min_bet": 1,
    "max_bet": 10_000,
    "dealer_hits_soft_17": False,
    "blackjack_pays": "3:2",
    "insurance": "any",
    "surrender": "late",
    "split": "value",
    "max_hands": 4,
    "double_after_split": True,
    "split_aces": "one_card",
    "side_bets": True,
    "hole_card": "peek",
    "double_on": "any",
}


class Form(Struct, omit_defaults=True, gc=False):
    pass


class Deal(Form):
    secret: str
    salt: str
    decks: int
    start: int = 0
    announced: bool = True
    lasting: bool = False


class Move(Form):
    box: int
    move: str
    funds: int
    insurance: int = 0
    note: int = 0


class Hand(Form):
    cards: str
    stake: int
    outcome: str
    net: int


class SideBet(Form):
    name: str
    stake: int
    net: int
    prize: str = ""


class Box(Form):
    box: int
    player: int
    bet: int
    hands: list[Hand]
    insurance: int = 0
    insurance_net: int = 0
    side_bets: list[SideBet] = []


class Round(Form, tag=2, tag_field="format"):
    """A settled round, written out in full so that no later change to the engine rewrites it."""

    deal: Deal
    boxes: list[Box]
    dealer: str
    moves: list[Move] = []
    rules: Options = {}
    purse: int = 0
    is_crowd: bool = False


class Stack(Form):
    box: int
    player: int
    chips: list[int]
    side_bets: dict[str, int] = {}


class Sitting(Form):
    rounds: int
    net: int
    at: int


class Seat(Form):
    player: int
    acted: int = 0
    box: int | None = None
    last_bets: dict[int, int] = {}
    last_side_bets: Mapping[int, Mapping[str, int]] = {}
    ready: bool = False
    away: bool = False
    hinted: bool = False
    laid: list[int] = []
    tapped: int = 0
    is_regular: bool = False
    held_by: int = 0
    chosen: dict[int, str] = {}
    sitting: Sitting | None = None
    state: Any = None


class OpenRound(Form):
    """A table's round, which is rebuilt by playing its moves again."""

    deal: Deal
    bets: list[Stack]
    moves: list[Move] = []
    rules: Options = {}


class Table(Form, tag=2, tag_field="format"):
    mode: str
    version: int
    next_secret: str
    since: int
    rules: Options = {}
    announced: bool = True
    is_open: bool = True
    lasting: bool = False
    seats: list[Seat] = []
    stacks: list[Stack] = []
    last_bet: int = 0
    bet_was_informed: bool = True
    round: OpenRound | None = None
    shoe_is_live: bool = False
    parent: int = 0
    dealt: int = 0
    refunded: bool = False
    private: bool = False
    settled_at: float = 0
    language: str = ""
    state: Any = None
    """The mode's own. Fields that are not named here are left for the mode to read, too."""


class Change(Form):
    """What one player did at a crowd table since it was last stored whole."""

    seat: Seat
    stacks: list[Stack] = []
    moves: list[Move] = []
    last_bet: int = 0
    bet_was_informed: bool = True
