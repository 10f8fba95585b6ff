"""What the Counting picture says, already in the reader's language."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.engine import Move


class Play(NamedTuple):
    """An index, as a row of the picture."""

    hand: str
    up: str
    when: str
    move: Move
    below: Move


class Sheet(NamedTuple):
    caption: str
    headings: Sequence[str]
    """One for each field of a `Play`."""
    plays: Sequence[Play]
    moves: dict[Move, str]
    by_count: Sequence[Sequence[str]]
    """Rows of a label, and then a figure for each true count. The first is the heading."""
    totals: Sequence[tuple[str, str]]
