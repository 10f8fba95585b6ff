"""Streaks of days, which survive one missed day in any seven."""

from typing import NamedTuple

from bot.casino.days import WEEK


class Streak(NamedTuple):
    day: int = 0
    """The last day that counted."""
    length: int = 0
    """The days that counted. A forgiven day is not one."""
    forgiven: int = 0
    """The last missed day that it survived, or 0."""

    @property
    def was_just_saved(self) -> bool:
        """Whether its last day came straight after a missed one."""
        return self.forgiven > 0 and self.forgiven == self.day - 1


def advance(streak: Streak, today: int) -> Streak:
    """Count today towards a streak. A day counts only once.

    >>> advance(Streak(day=100, length=5), 102)
    Streak(day=102, length=6, forgiven=101)
    """
    if today <= streak.day:
        return streak
    if not is_alive(streak, today):
        return Streak(today, 1)
    missed_yesterday = streak.day < today - 1
    return Streak(today, streak.length + 1, today - 1 if missed_yesterday else streak.forgiven)


def is_alive(streak: Streak, today: int) -> bool:
    """Whether today would carry it on, or has."""
    yesterday = today - 1
    may_miss = not streak.forgiven or yesterday - streak.forgiven >= WEEK
    return streak.length > 0 and streak.day >= (yesterday - 1 if may_miss else yesterday)
