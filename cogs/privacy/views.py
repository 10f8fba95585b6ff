"""Breaks, and a person's say over their data."""

from contextvars import Context

from bot.chat.screen import CANCEL_ROUTE, Colour, Screen, Style, button, page, route
from bot.engine import Message
from cogs.admin.views import log
from cogs.coach.habits import habit_name
from cogs.privacy.download import Words

BREAK_ROUTE = "break"
ROUTE = "privacy"
DOWNLOADED = Message("Here is your data, without any table's secret cards.")

IN_ENGLISH = Words(
    action=lambda *line: Context().run(lambda: str(log.sentence(*line))),
    habit=lambda code: Context().run(lambda: str(habit_name(code))),
)
"""The words of a download. An empty context has no reader."""


def confirm_break(hours: int, now: float) -> Screen:
    lines = [
        Message(
            "Until {ends:date}, you cannot bet, claim or give {currency} anywhere.",
            ends=now + hours * 3600,
        ),
        Message("You keep your {currency} and can finish a dealt hand. Other bets come back."),
        Message("**Nobody can shorten it.**"),
    ]
    start = route(BREAK_ROUTE, hours)
    return _confirming(Message("Take a break?"), lines, Message("Start my break"), start)


def choices(policy_url: str | None) -> Screen:
    lines = [
        Message(
            "Holecard keeps your Discord id, name, wallets, history, records and seeds. It does"
            " not read your chat."
        )
    ]
    if policy_url:
        lines.append(Message("Privacy policy: <{link}>", link=policy_url))
    row = [
        button(Message("Download"), route(ROUTE, "download"), Style.BLUE),
        button(Message("Erase…"), route(ROUTE, "ask"), Style.RED),
    ]
    return page(Message("Your data"), lines, row)


def confirm_erasure() -> Screen:
    lines = [
        Message(
            "This erases your {currency}, records and name everywhere. **It cannot be undone.**"
        ),
        Message(
            "If you return, you start with no {currency}, and any break or bar still holds. For "
            "that, Holecard keeps a hash of your id, and the id itself until they end."
        ),
    ]
    erase = route(ROUTE, "erase")
    return _confirming(Message("Erase your data?"), lines, Message("Erase everything"), erase)


def _confirming(title: Message, lines: list[Message], label: Message, action: str) -> Screen:
    row = [button(label, action, Style.RED), button(Message("Cancel"), CANCEL_ROUTE)]
    return page(title, lines, row, colour=Colour.WARNING)
