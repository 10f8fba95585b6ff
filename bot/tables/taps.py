"""Turning down a move that was made on an outdated screen."""

from typing import NamedTuple

from bot.engine import CrowdRound, Message
from bot.tables.draft import Draft, Outdated

MOVED_ON = Message("The game had moved on. Choose again.")


class Seen(NamedTuple):
    """What the message showed when it was pressed."""

    version: int
    """From the button. At a channel's table it stays as it was at the deal."""
    moves: int | None = None
    """How many of the round's moves had been shown at a channel's table, or a crowd's steps."""


def check_move(draft: Draft, player: int, seen: Seen) -> None:
    """Raise `Outdated` unless the player could see the decision that their move would answer."""
    if not _could_see(draft, player, seen):
        raise Outdated(MOVED_ON)


def _could_see(draft: Draft, player: int, seen: Seen) -> bool:
    table, round = draft.table, draft.table.in_play
    if table.solo:
        return draft.is_current(player, seen.version)
    if not round or seen.version != table.dealt:
        return False
    if seen.moves is None:  # the message was drawn by an earlier release
        return True
    if isinstance(round, CrowdRound):
        return seen.moves == round.step.number - 1
    return all(round.boxes[play.box].player != player for play in round.plays[seen.moves :])
