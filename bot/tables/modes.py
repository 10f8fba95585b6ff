"""The ways in which a table can be played. All share the engine, the ledger and a session."""

from typing import NamedTuple

from bot.engine import LARGEST_CROWD, CrowdRound, Round


class Mode(NamedTuple):
    name: str
    """As it is stored."""
    is_shared: bool
    """Whether anyone in a channel may bet at it. If not, it is one player's, and deals at once."""
    seats_kept: int
    """How many players' last bets it remembers."""
    may_keep_shoe: bool = False
    round: type[Round] = Round
    has_own_purse: bool = False
    """Whether it is played for chips of its own, which reach no wallet or board."""

    @property
    def is_crowd(self) -> bool:
        """Whether all play at once. Each player then has one box, whose number is their id."""
        return self.round is CrowdRound


# A second seat at a solo table could only be its player's erased account.
SOLO = Mode("solo", is_shared=False, seats_kept=1)
SEATS = Mode("seats", is_shared=True, seats_kept=12, may_keep_shoe=True)
CROWD = Mode("crowd", is_shared=True, seats_kept=LARGEST_CROWD, round=CrowdRound)
CONTEST = CROWD._replace(name="contest", has_own_purse=True)
MODES = {mode.name: mode for mode in (SOLO, SEATS, CROWD, CONTEST)}
