"""What the worker is asked to do. The late import keeps Pillow out of the bot's process."""

from collections.abc import Sequence

Step = tuple[int, Sequence[str], str]
"""A step of the podium: its place, up to three lines of names, and its stack."""


def podium(title: str, steps: Sequence[Step], stand_in: str) -> bytes:
    from cogs.tournament.views.podium_picture import draw

    return draw(title, steps, stand_in)
