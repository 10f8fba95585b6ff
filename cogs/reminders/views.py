"""Reminders, and the switch for them."""

from bot.chat.screen import Component, Screen, Style, button, joined, route
from bot.engine import Message
from bot.text import words
from cogs.reminders.store import Reminder

ROUTE = "reminders"
START = "start"


def switch(theirs: Reminder | None, guild: int) -> Screen:
    if theirs is None:
        offer = Message(
            "Reminders are **off**. I can DM you at this time of day if your `/daily` is waiting."
        )
        return Screen(text=offer, rows=[[_start()]])
    if theirs.guild != guild:
        elsewhere = Message("Reminders are **on** somewhere else. **Remind me** moves them here.")
        return Screen(text=elsewhere, rows=[[_start(), _stop()]])
    on = Message(
        "Reminders are **on**. The next is {due:from_now}. Keep your DMs open.",
        due=theirs.due,
    )
    return Screen(text=on, rows=[[_stop()]])


def stopped() -> Screen:
    return Screen(text=Message("Reminders are **off**."))


def reminder(server: str | None, *, is_last: bool) -> Screen:
    """Word a reminder. `server` is None for the wallet that is played in DMs."""
    if server is None:
        text = Message("Today's {currency} are waiting. Use `/daily`.")
    else:
        text = Message(
            "Today's {currency} are waiting in {server}. Use `/daily` there.",
            server=words.name(server),
        )
    if is_last:
        warning = Message("Reminders stop unless you collect them.")
        return Screen(text=joined([text, warning], " "), rows=[[_stop()]])
    return Screen(text=text, rows=[[_stop()]])


def _start() -> Component:
    return button(Message("Remind me"), route(ROUTE, START), Style.BLUE)


def _stop() -> Component:
    return button(Message("Stop reminders"), route(ROUTE, "stop"))
