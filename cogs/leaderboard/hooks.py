"""What a later feature can add to the leaderboard: a board, or titles beside names."""

from collections.abc import Callable, Collection, Iterable
from functools import cache
from typing import NamedTuple

import cogs
from bot.engine import Message, Text


class Board(NamedTuple):
    """A ranking. A feature lists its own as `BOARDS`, in its module `boards`."""

    name: str
    """Stored, in settings and buttons."""
    label: Message
    about: Message
    role_label: Message | None
    """Names the setting for its leader's role, if it may have one."""
    scores: str
    """SQL that selects `guild, season, player, score`, for all who qualify.

    The period is `:span` and `:since`, as in the tallies, or the time `:began`.
    """
    shown: Callable[[int], Text] = lambda score: Message("{score:,}", score=score)
    has_periods: bool = True
    is_luck: bool = False
    """Whether the cards decide it more than the player does."""

    @property
    def choice(self) -> Message:
        """Its name in a list of boards."""
        return Message("{board} (mostly luck)", board=self.label) if self.is_luck else self.label


@cache
def every_board() -> dict[str, Board]:
    """Collect the boards of all features, by name, with those of luck last."""
    boards = [board for module in cogs.modules("boards") for board in module.BOARDS]
    return {board.name: board for board in sorted(boards, key=lambda board: board.is_luck)}


class Titles:
    """A cog that gives players titles, which follow their names on boards and in `/stats`."""

    async def titles(self, players: Collection[int]) -> dict[int, str]:
        return {}


async def titles_of(sources: Iterable[Titles], players: Collection[int]) -> dict[int, str]:
    titles: dict[int, str] = {}
    for source in sources:
        titles |= await source.titles(players)
    return titles
