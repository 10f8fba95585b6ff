"""Telling a press that was meant from a double tap, or from one made on an outdated screen.

Only moves and solo bets are checked. Every other button means the same whenever it is pressed.
"""

from typing import NamedTuple

from bot.engine import CrowdRound, Message, Move
from bot.rounds.record import Note
from bot.tables.draft import Draft, Old

DOUBLE_TAP_SECONDS = 0.5
MOVED_ON = Message("The game had moved on, so that press did nothing. Look again, and then choose.")


class Seen(NamedTuple):
    """What the message showed when it was pressed."""

    version: int
    """From the button. At a channel's table it stays as it was at the deal."""
    moves: int | None = None
    """How many of the round's moves had been shown at a channel's table, or a crowd's steps."""


def check_move(draft: Draft, player: int, move: Move, seen: Seen) -> None:
    """Raise `Old` unless the player could see the decision that this move would answer."""
    table = draft.table
    if isinstance(table.round, CrowdRound):
        return _check_step(draft, player, table.round, seen)
    last = _last_move(draft, player)
    if seen.moves is None:
        is_unseen = not draft.is_current(player, seen.version)
    else:
        is_unseen = seen.version < table.dealt or (last is not None and last >= seen.moves)

    is_repeat = False
    if last is not None and seen.version >= table.dealt:
        made = table.moves[last]
        is_repeat = made.play.move is move and Note.TIMED_OUT not in made.note
    if is_repeat and (is_unseen or (table.mode.is_shared and is_hasty(draft, player))):
        raise Old
    if is_unseen:
        raise Old(MOVED_ON)
    if table.mode.is_shared:
        note_tap(draft, player)
    return None


def _check_step(draft: Draft, player: int, round: CrowdRound, seen: Seen) -> None:
    if seen.version < draft.table.dealt or seen.moves != round.step.number - 1:
        raise Old if is_hasty(draft, player) else Old(MOVED_ON)
    closed_the_last_step = round.plays and draft.table.seat(player).acted == draft.table.since
    if is_hasty(draft, player) and (closed_the_last_step or player not in round.waiting):
        raise Old
    note_tap(draft, player)


def check_solo_bet(draft: Draft, player: int) -> None:
    """A blackjack puts Again straight back under the finger, and an old result never changes."""
    if not draft.table.moves and is_hasty(draft, player):
        raise Old


def note_tap(draft: Draft, player: int) -> None:
    if player in draft.table.seats:
        draft.amend_seat(player, tapped=draft.cause)


def _last_move(draft: Draft, player: int) -> int | None:
    round, moves = draft.table.round, draft.table.moves
    for place in reversed(range(len(moves))):
        if round and round.boxes[moves[place].play.box].player == player:
            return place
    return None


def is_hasty(draft: Draft, player: int) -> bool:
    """Ids begin with the time of the press, which no delay in the bot can stretch."""
    milliseconds = (draft.cause >> 22) - (draft.table.seat(player).tapped >> 22)
    return milliseconds < DOUBLE_TAP_SECONDS * 1000
