"""A tournament that repeats, and when each one starts."""

from datetime import datetime, timedelta
from typing import NamedTuple
from zoneinfo import ZoneInfo

from bot.casino.contests import Terms
from bot.casino.days import DAY

REPEATS = {"daily": 1, "weekly": 7}
LONGEST_LOBBY = 3600
LATE_LOBBY = 10 * 60
"""How long a lobby stays open if an outage has eaten up its time."""


class Series(NamedTuple):
    guild: int
    channel: int
    parent: int
    host: int
    rounds: int
    buy_in: int
    prize: int
    role: int
    every: int
    """In days."""
    first_at: int
    wait: int
    next_at: int
    """The first start whose lobby has not been opened."""
    contest: int
    """The last one that it opened."""
    listed_at: int = 0
    event: int = 0

    def start_after(self, start: int, zone: str) -> int:
        """At the first one's time of day, as that reads in the server's present zone."""
        first = datetime.fromtimestamp(self.first_at, ZoneInfo(zone))
        passed = round((start - self.first_at) / (self.every * DAY))
        return int((first + timedelta(days=(passed + 1) * self.every)).timestamp())

    def due_start(self, now: float, zone: str) -> int:
        """The latest start whose lobby should have opened. An outage's others are dropped."""
        start = self.next_at
        while (following := self.start_after(start, zone)) - self.wait <= now:
            start = following
        return start

    def terms(self, start: int, now: float) -> Terms:
        least = min(self.wait, LATE_LOBBY)
        starts_at = start if start - now >= least / 2 else int(now) + least
        return Terms(
            self.host, starts_at, self.rounds, self.buy_in, self.prize, self.role, capped=False
        )
