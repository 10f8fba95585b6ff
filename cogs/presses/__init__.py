"""What each button, menu and form on a table's message does, by the action in its id."""

from collections.abc import Awaitable, Callable

from cogs.presses import bets, moves
from cogs.presses.press import Press, bettor

ACTIONS: dict[str, Callable[[Press], Awaitable[None]]] = {
    "chip": bets.chip,
    "ask-bet": bets.ask_amount,
    "bet": bets.amount,
    "ask-side": bets.ask_side_bets,
    "sides": bets.side_bets,
    "box": bets.box,
    "undo": bets.undo,
    "clear": bets.clear,
    "leave": bets.leave,
    "deal": bets.deal,
    "again": bets.again,
    "play": bets.play_solo,
    "ask": bets.ask_solo_side_bets,
    "side": bets.play_solo_with_side_bets,
    "move": moves.move,
    "ask-insurance": moves.ask_insurance,
    "insure": moves.insure,
    "hint": moves.hint,
    "ping": moves.ping,
}

__all__ = ["ACTIONS", "Press", "bettor"]
