"""The casino's day, which is the UTC calendar day."""

DAY = 24 * 3600


def today(now: float) -> int:
    return int(now) // DAY


def next_day(now: float) -> int:
    """When the next day begins."""
    return (today(now) + 1) * DAY
