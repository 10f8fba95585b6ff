"""The worker's job of drawing a bankroll. A late import keeps Pillow out of the bot's process."""

from collections.abc import Sequence


def bankroll_picture(points: Sequence[tuple[int, int]], title: str, separators: str) -> bytes:
    from cogs.records.bankroll import bankroll

    return bankroll(points, title, separators)
