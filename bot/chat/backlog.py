"""Under overload the queue builds up unseen, in the gateway's socket. Its length shows in ids."""

import math

QUIET_SECONDS = 1
DRIFT = 0.001
"""Seconds a second by which our clock and Discord's may part."""


class Backlog:
    """Compares each interaction's age with the least of late, so our clock need not be right.

    >>> backlog = Backlog()
    >>> [round(backlog.wait(made << 22, now), 1) for made, now in [(0, 60), (100, 60.9), (200, 70)]]
    [0.0, 0.8, 0.0]
    """

    def __init__(self) -> None:
        self._least_age, self._last_at = 0.0, -math.inf

    def wait(self, interaction: int, now: float) -> float:
        """How long an interaction has queued. After a quiet spell there is no queue."""
        age, gap = now - (interaction >> 22) / 1000, now - self._last_at
        usual = age if gap > QUIET_SECONDS else self._least_age + gap * DRIFT
        self._least_age, self._last_at = min(age, usual), now
        return age - self._least_age
