"""What the Activity picture says, already in the reader's language."""

from collections.abc import Sequence
from typing import NamedTuple


class Bar(NamedTuple):
    size: int
    figure: str
    label: str = ""
    may_grow: bool = False


class Chart(NamedTuple):
    """Some bars under a heading."""

    title: str
    bars: Sequence[Bar]
    total: str = ""


class Sheet(NamedTuple):
    weeks: Sequence[tuple[str, str]]
    """Each Monday's day, and its month if that is new."""
    players: Chart
    hands: Chart
    newcomers: Chart
    came_back: Chart
    """Part of each bar of newcomers."""
    made: Chart
    spent: Chart
    change: Chart
