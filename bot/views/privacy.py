"""Breaks, and a person's say over their data."""

from bot.views import words
from bot.views.screen import CANCEL, Colour, Screen, Style, button, page, route

BREAK_ROUTE = "break"
ROUTE = "privacy"


def confirm_break(hours: int, now: float) -> Screen:
    lines = [
        f"You will not be able to bet, claim or give chips until "
        f"{words.when(now + hours * 3600, 'f')}, in any server or in DMs. Your chips wait for you.",
        "Bets that have not been dealt come back to you. A dealt hand can still be finished.",
        "**Nobody can shorten it:** not you, and not a server's owners.",
    ]
    start = button("Start my break", route(BREAK_ROUTE, hours), Style.RED)
    return page("Take a break?", lines, [start, CANCEL], colour=Colour.WARNING)


def choices() -> Screen:
    lines = [
        "For each server in which you play, Holecard keeps your Discord id and display name, your "
        "wallet and its ledger, your rounds and records, and your seed. It does not read or keep "
        "what you write in chat."
    ]
    row = [
        button("Download", route(ROUTE, "download"), Style.BLUE),
        button("Erase…", route(ROUTE, "ask"), Style.RED),
    ]
    return page("Your data", lines, row)


def confirm_erasure() -> Screen:
    lines = [
        "Your chips, records and name go, in every server and in DMs. This cannot be undone.",
        "If you play again you start with no chips, and any break still holds. For that, Holecard "
        "keeps a hash of your id, and your id itself until the break ends.",
    ]
    erase = button("Erase everything", route(ROUTE, "erase"), Style.RED)
    return page("Erase your data?", lines, [erase, CANCEL], colour=Colour.WARNING)
