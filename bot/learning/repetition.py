"""Spaced repetition: which cell to ask next, and what an answer does to it."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from random import Random
from typing import NamedTuple

from bot.learning.spots import Answers, is_borderline
from bot.store.training import Memory, Spot

HOUR, DAY = 3600, 24 * 3600


class Rest(NamedTuple):
    """A cell is due after so many questions or seconds, whichever comes first."""

    questions: int
    seconds: int


RESTS = (
    Rest(3, HOUR),
    Rest(12, 4 * HOUR),
    Rest(150, 20 * HOUR),
    Rest(1000, 4 * DAY),
    Rest(3000, 16 * DAY),
    Rest(9000, 60 * DAY),
)
"""By level."""
MISSED, KNOWN, MASTERED = 0, 2, 3
BREATHER = 4
"""One question in this many passes over mistakes, so that a few cannot hide the rest."""
REVIEW_SHARE = 0.25
"""How often a known cell that is due goes ahead of a new one."""


class Mastery(Enum):
    MASTERED = auto()
    LEARNING = auto()
    MISSED = auto()
    UNSEEN = auto()


@dataclass(frozen=True)
class Knowledge:
    """What one player knows of one chart, at one turn."""

    answers: Answers
    memories: Mapping[Spot, Memory]
    slips: Counter[Spot]
    turn: int
    now: float

    def mastery(self, spot: Spot) -> Mastery:
        if (level := self._level(spot)) is None:
            return Mastery.UNSEEN
        if level == MISSED:
            return Mastery.MISSED
        return Mastery.MASTERED if level >= MASTERED else Mastery.LEARNING

    def tally(self) -> Counter[Mastery]:
        return Counter(map(self.mastery, self.answers))

    def has_slipped(self, spot: Spot) -> bool:
        """Whether they have got it wrong in play since it was last asked."""
        memory = self.memories.get(spot)
        return self.slips.get(spot, 0) > (memory.slips if memory else 0)

    def choose(self, spots: Sequence[Spot], chance: Random) -> Spot:
        """Mistakes that are due, then new cells and reviews, and failing those, any cell."""
        seen = [spot for spot in spots if spot in self.memories or spot in self.slips]
        due = sorted(filter(self._is_due, seen), key=self._urgency)
        mistakes = [spot for spot in due if (self._level(spot) or MISSED) < KNOWN]
        reviews = [spot for spot in due if spot not in mistakes]
        is_breather = (self.turn + 1) % BREATHER == 0
        if mistakes and not is_breather:
            return mistakes[0]
        new = [spot for spot in spots if spot not in self.memories and spot not in self.slips]
        if reviews and (not new or chance.random() < REVIEW_SHARE):
            return reviews[0]
        if new:
            chance.shuffle(new)
            return next((spot for spot in new if is_borderline(spot, self.answers)), new[0])
        return mistakes[0] if mistakes else chance.choice(spots)

    def after(self, spot: Spot, is_right: bool) -> "Knowledge":
        memories = {**self.memories, spot: self._memory_after(spot, is_right)}
        return Knowledge(self.answers, memories, self.slips, self.turn + 1, self.now)

    def _memory_after(self, spot: Spot, is_right: bool) -> Memory:
        level = self._level(spot)
        if not is_right:
            level = MISSED
        elif level is None:
            level = KNOWN
        elif self._is_due(spot):
            level = min(level + 1, len(RESTS) - 1)
        else:  # to know it before it is due proves nothing
            return self.memories[spot]
        return Memory(level, self.turn, int(self.now), self.slips[spot])

    def _level(self, spot: Spot) -> int | None:
        if self.has_slipped(spot):
            return MISSED
        return self.memories[spot].level if spot in self.memories else None

    def _is_due(self, spot: Spot) -> bool:
        if self.has_slipped(spot):
            return True
        if not (memory := self.memories.get(spot)):
            return False
        rest = RESTS[memory.level]
        return self.turn - memory.turn >= rest.questions or self.now - memory.at >= rest.seconds

    def _urgency(self, spot: Spot) -> tuple[int, int]:
        """Fresh mistakes from play go first, commonest first. Then, whatever has waited longest."""
        if self.has_slipped(spot):
            return 0, -self.slips[spot]
        return 1, self.memories[spot].turn
