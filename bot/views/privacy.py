"""Breaks, and a person's say over their data."""

from contextvars import Context

from bot.engine import Message
from bot.store.dossier import Words
from bot.views import acts
from bot.views.habits import habit_name
from bot.views.screen import CANCEL_ROUTE, Colour, Screen, Style, button, page, route

BREAK_ROUTE = "break"
ROUTE = "privacy"

IN_ENGLISH = Words(
    deed=acts.without_names,
    habit=lambda code: Context().run(lambda: str(habit_name(code))),  # a context with no reader
)
"""For a download."""


def confirm_break(hours: int, now: float) -> Screen:
    lines = [
        Message(
            "You will not be able to bet, claim or give {currency} until {ends:date}, in any "
            "server or in DMs. Your {currency} wait for you.",
            ends=now + hours * 3600,
        ),
        Message(
            "Bets that have not been dealt come back to you. A dealt hand can still be finished."
        ),
        Message("**Nobody can shorten it:** not you, and not a server's owners."),
    ]
    start = button(Message("Start my break"), route(BREAK_ROUTE, hours), Style.RED)
    return page(
        Message("Take a break?"),
        lines,
        [start, button(Message("Cancel"), CANCEL_ROUTE)],
        colour=Colour.WARNING,
    )


def choices() -> Screen:
    lines = [
        Message(
            "For each server in which you play, Holecard keeps your Discord id and display name, "
            "your wallet and its ledger, your rounds and records, and your seed. It does not read "
            "or keep what you write in chat."
        )
    ]
    row = [
        button(Message("Download"), route(ROUTE, "download"), Style.BLUE),
        button(Message("Erase…"), route(ROUTE, "ask"), Style.RED),
    ]
    return page(Message("Your data"), lines, row)


def confirm_erasure() -> Screen:
    lines = [
        Message(
            "Your {currency}, records and name go, in every server and in DMs. "
            "This cannot be undone."
        ),
        Message(
            "If you play again you start with no {currency}, and any break still holds. For that, "
            "Holecard keeps a hash of your id, and your id itself until the break ends."
        ),
    ]
    erase = button(Message("Erase everything"), route(ROUTE, "erase"), Style.RED)
    return page(
        Message("Erase your data?"),
        lines,
        [erase, button(Message("Cancel"), CANCEL_ROUTE)],
        colour=Colour.WARNING,
    )
