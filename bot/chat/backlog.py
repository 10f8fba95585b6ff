"""How long an interaction took to reach the bot: in a queue, or across a dropped connection."""

DRIFT = 0.001
"""Seconds a second by which our clock and Discord's may part."""


class Backlog:
    """Compares each interaction's age with the least of late, so our clock need not be right.

    >>> backlog = Backlog()
    >>> [round(backlog.wait(made << 22, now), 1) for made, now in [(0, -5), (100, -4.1), (200, 5)]]
    [0.0, 0.8, 9.8]
    """

    def __init__(self) -> None:
        self._least_age = 0.0
        self._last_at: float | None = None

    def wait(self, interaction: int, now: float) -> float:
        """`now` counts from Discord's epoch, as the time in an id does."""
        age = now - (interaction >> 22) / 1000
        gap = 0 if self._last_at is None else abs(now - self._last_at)
        usual = self._least_age + min(gap * DRIFT, 0.1)
        self._least_age, self._last_at = min(age, usual), now
        return age - self._least_age

    def forgive(self, seconds: float) -> None:
        """Our clock has turned out to be ahead by about this much."""
        self._least_age += seconds
