"""What the bot keeps of a counting analysis. It needs no numpy, as the analysis itself does."""

import json
from typing import NamedTuple, Self

from bot.engine import Move
from bot.engine.counting import BETS, Index

SPREADS = {
    " ".join(f"{bet:g}" for bet in bets): bets
    for bets in ((1, 2, 4), (1, 2, 4, 6, 8), BETS, (1, 5, 10, 15, 20))
}
"""The spreads on offer, by the text that `holecard count --bets` takes."""
[USUAL_SPREAD] = (name for name, bets in SPREADS.items() if bets == BETS)
SHOWN_COUNTS = range(6)


class Outlook(NamedTuple):
    """What one spread earns and risks, in units."""

    won_per_100: float
    sd_per_100: float
    bankroll: float | None
    """For a 5% risk of ruin. None if the spread loses."""


class Figures(NamedTuple):
    indices: tuple[Index, ...]
    """The most valuable come first."""
    edges: tuple[float, ...]
    """The player's, at each of `SHOWN_COUNTS`."""
    outlooks: dict[str, Outlook]
    """For each of `SPREADS`."""
    beatable: bool

    def to_json(self) -> str:
        return json.dumps(self)

    @classmethod
    def from_json(cls, text: str) -> Self:
        indices, edges, outlooks, beatable = json.loads(text)
        return cls(
            tuple(
                Index(hand, up, Move(move), index, Move(below))
                for hand, up, move, index, below in indices
            ),
            tuple(edges),
            {spread: Outlook(*outlook) for spread, outlook in outlooks.items()},
            beatable,
        )
