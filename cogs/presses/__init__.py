"""What each button, menu and form on a table's message does, by the action in its id."""

from collections.abc import Awaitable, Callable

from bot.tables import Old
from cogs.presses import bets, lobby, moves, solo
from cogs.presses.press import Press, bettor

_ACTIONS: dict[str, Callable[[Press], Awaitable[None]]] = {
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
    "own": bets.own,
    "pick": moves.pick,
    "move": moves.move,
    "ask-insurance": moves.ask_insurance,
    "insure": moves.insure,
    "hint": moves.hint,
    "ping": moves.ping,
    "join": lobby.join,
    "quit": lobby.leave,
    "start": lobby.start,
    "accept": lobby.accept,
    "refuse": lobby.refuse,
}


async def handle(press: Press, action: str) -> None:
    is_solo_bet = press.session.is_solo and action in solo.ACTIONS
    await press.come_back()
    try:
        await (solo.ACTIONS if is_solo_bet else _ACTIONS)[action](press)
    except Old as old:
        await press.catch_up(old)


__all__ = ["Press", "bettor", "handle"]
