"""Levels and badges. They come of good decisions, never of bets, and pay no chips."""

from enum import StrEnum
from math import isqrt
from typing import NamedTuple

DAILY_CAP = 50
"""A good decision is one point of experience, up to this many a day."""
STEP = 20
"""Level 2 takes this much experience, and each level after it this much more than the last."""


class Badge(StrEnum):
    """Stored by value."""

    SOFT_TOUCH = "soft-touch"
    DOUBLE = "double"
    SPLIT = "split"
    SURRENDER = "surrender"
    NO_INSURANCE = "no-insurance"
    NERVE = "nerve"
    PATIENCE = "patience"
    FLAWLESS = "flawless"
    CHART = "chart"
    COUNTER = "counter"
    CHALLENGER = "challenger"
    PERFECT = "perfect"


class Level(NamedTuple):
    number: int
    gained: int
    """Experience since it was reached."""
    needed: int
    """Experience between it and the next."""


def level_of(experience: int) -> Level:
    """
    >>> level_of(0), level_of(65)
    (Level(number=1, gained=0, needed=20), Level(number=3, gained=5, needed=60))
    """
    number = (1 + isqrt(1 + 8 * (experience // STEP))) // 2
    began_at = STEP * number * (number - 1) // 2
    return Level(number, experience - began_at, STEP * number)
