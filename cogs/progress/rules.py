"""Levels and badges. They come of good decisions, never of bets, and pay no chips."""

from enum import StrEnum
from math import isqrt
from typing import NamedTuple

from bot.engine import Decision, Move, total

DAILY_CAP = 50
"""A good decision is one point of experience, up to this many a day."""
STEP = 20
"""Level 2 takes this much experience, and each level after it this much more than the last."""


class Badge(StrEnum):
    """A badge, which is stored by its value."""

    SOFT_TOUCH = "soft-touch"
    DOUBLE = "double"
    SPLIT = "split"
    SURRENDER = "surrender"
    NO_INSURANCE = "no-insurance"
    NERVE = "nerve"
    PATIENCE = "patience"
    RESTRAINT = "restraint"
    CHART = "chart"
    COUNTER = "counter"
    CHALLENGER = "challenger"
    PERFECT = "perfect"


_FOR_MOVES = {Move.DOUBLE: Badge.DOUBLE, Move.SPLIT: Badge.SPLIT, Move.SURRENDER: Badge.SURRENDER}


def badge_for(decision: Decision, move: Move) -> Badge | None:
    """Find the badge that a right move earns, if it was made without a hint."""
    points, is_soft = total(decision.cards)
    if move is Move.DECLINE:
        return Badge.NO_INSURANCE if Move.INSURE in decision.moves else None
    if is_soft and points == 18 and move in (Move.HIT, Move.DOUBLE):
        return Badge.SOFT_TOUCH
    if move in _FOR_MOVES:
        return _FOR_MOVES[move]
    if Move.SPLIT in decision.moves:
        return Badge.RESTRAINT
    if not is_soft and move is Move.HIT and points >= 15:
        return Badge.NERVE
    if not is_soft and move is Move.STAND and points <= 14:
        return Badge.PATIENCE
    return None


class Level(NamedTuple):
    number: int
    gained: int
    """Experience since it was reached."""
    needed: int
    """Experience between it and the next."""


def level_of(experience: int) -> Level:
    """Find the level that some experience reaches.

    >>> level_of(0), level_of(65)
    (Level(number=1, gained=0, needed=20), Level(number=3, gained=5, needed=60))
    """
    number = (1 + isqrt(1 + 8 * (experience // STEP))) // 2
    began_at = STEP * number * (number - 1) // 2
    return Level(number, experience - began_at, STEP * number)
