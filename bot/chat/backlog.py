"""How long an interaction took to reach the bot: in a queue, or across a dropped connection."""

DRIFT = 0.001
"""Seconds a second by which our clock and Discord's may part."""
ALIKE_SECONDS = 0.5


class Backlog:
    """Compares each interaction's age with the least of late, so our clock need not be right.

    >>> backlog = Backlog()
    >>> [round(backlog.wait(made << 22, now), 1) for made, now in [(0, -5), (100, -4.1), (200, 5)]]
    [0.0, 0.8, 9.8]
    """

    def __init__(self) -> None:
        self._least_age = 0.0
        self._last_at: float | None = None
        self._last_wait = self._wait_before = 0.0

    def wait(self, interaction: int, now: float) -> float:
        """`now` counts from Discord's epoch, as the time in an id does."""
        age = now - (interaction >> 22) / 1000
        gap = 0 if self._last_at is None else abs(now - self._last_at)
        usual = self._least_age + min(gap * DRIFT, 0.1)
        self._least_age, self._last_at = min(age, usual), now
        self._wait_before, self._last_wait = self._last_wait, age - self._least_age
        return self._last_wait

    def forgive(self, keeping: float) -> None:
        """The last one seemed late, yet was alive. Two in a row show that our clock is ahead.

        One alone may have met a stall, and forgiving that would let a dead one pass for fresh.
        """
        if abs(self._last_wait - self._wait_before) < ALIKE_SECONDS:
            self._least_age += max(0, self._last_wait - keeping)
            self._last_wait = min(self._last_wait, keeping)
