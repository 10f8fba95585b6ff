"""The rating: how much chance of winning a player gives up, for how much there was to give.

A choice weighs what a careless player would lose by it: one who bets at random and plays by the
chart. So a forced, obvious or hopeless choice weighs nothing, however many of them there are.
"""

from typing import NamedTuple

from bot.engine import Message

PERFECT = 2400
"""The rating of a player who gives up nothing. A careless player has half of it."""
TYPICAL_WEIGHT = 0.12
"""About what the choices of one duel weigh."""
MEMORY = 20 * TYPICAL_WEIGHT
"""The most that the past can weigh. Only new weight displaces it, so empty duels forget nothing."""
PROVISIONAL_DUELS = 10

RANKS = {
    2200: Message("Master"),
    1900: Message("Expert"),
    1500: Message("Strong"),
    1200: Message("Steady"),
    0: Message("Novice"),
}


class Effort(NamedTuple):
    """What one duel says of one player."""

    given_up: float
    weight: float
    is_fair: bool
    """Whether it was a real contest to the end. Any other may lower a rating, and not raise it."""


class Rating(NamedTuple):
    error: float = 1.0
    """The chance given up, as a share of what a careless player would have."""
    weight: float = TYPICAL_WEIGHT
    duels: int = 0
    """How many were fair, and had a choice that mattered."""

    @property
    def points(self) -> int:
        return round(PERFECT / (1 + self.error))

    @property
    def is_provisional(self) -> bool:
        return self.duels < PROVISIONAL_DUELS

    def after(self, effort: Effort) -> "Rating":
        weight = self.weight + effort.weight
        error = (self.error * self.weight + effort.given_up) / weight
        if not effort.is_fair:
            return self._replace(error=max(error, self.error))
        return Rating(error, min(weight, MEMORY), self.duels + (effort.weight > 0))


def ranked(points: int) -> Message:
    """Show a rating with the name of its rank.

    >>> str(ranked(1900)), str(ranked(1899))
    ('1900 Expert', '1899 Strong')
    """
    rank = next(name for least, name in RANKS.items() if points >= least)
    return Message("{points} {rank}", points=points, rank=rank)
