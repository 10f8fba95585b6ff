"""What a table's message carries unseen, and each press brings back.

It is in the embed's link, which Discord keeps, but shows only on a title. Unlike a button's id,
that can change without Discord dropping the presses that are on their way.
"""

from typing import NamedTuple

from bot.chat.screen import Screen
from bot.engine import CrowdRound
from bot.tables import TableView

_PREFIX = "https://discord.com/?table="


class Mark(NamedTuple):
    moves: int | None = None
    """How many of the round's moves a channel's table showed, or of a crowd's steps."""
    is_crowd: bool = False


def marked(screen: Screen, table: TableView) -> Screen:
    if screen.rows and screen.embed is not None and not table.solo:
        round, moves = table.in_play, ""
        if isinstance(round, CrowdRound):
            moves = str(round.step.number - 1)
        elif round:
            moves = str(len(round.plays))
        screen.embed.url = f"{_PREFIX}{'crowd' if table.mode.is_crowd else 'seats'}-{moves}"
    return screen


def read(link: str | None) -> Mark:
    """Read the mark in an embed's link.

    >>> read(None), read("https://discord.com/?table=crowd-2")
    (Mark(moves=None, is_crowd=False), Mark(moves=2, is_crowd=True))
    """
    if not link or not link.startswith(_PREFIX):
        return Mark()
    kind, _, moves = link.removeprefix(_PREFIX).partition("-")
    return Mark(int(moves) if moves else None, kind == "crowd")
