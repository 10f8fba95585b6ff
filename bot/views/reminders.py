"""Reminders, and the switch for them."""

from bot.engine import Message
from bot.store.reminders import Reminder
from bot.views import words
from bot.views.screen import Component, Screen, Style, button, joined, route

ROUTE = "reminders"
START = "start"


def switch(theirs: Reminder | None, guild: int) -> Screen:
    if theirs is None:
        offer = Message(
            "Reminders are **off**. I can send you a DM at about this time of day, on days when "
            "your `/daily` here is still waiting. They pause during a break, and stop if your DMs "
            "are closed or you let three go by."
        )
        return Screen(text=offer, rows=[[_start()]])
    if theirs.guild != guild:
        elsewhere = Message(
            "Reminders are **on** for another place where you play. You get one a day at most, "
            "so **Remind me** moves them here."
        )
        return Screen(text=elsewhere, rows=[[_start(), _stop()]])
    on = Message(
        "Reminders are **on**. The next is {due:from_now}, if your `/daily` is waiting then and "
        "your DMs are open to me.",
        due=theirs.due,
    )
    return Screen(text=on, rows=[[_stop()]])


def stopped() -> Screen:
    return Screen(text=Message("Reminders are **off**. `/reminders` turns them on again."))


def reminder(server: str | None, *, is_last: bool) -> Screen:
    """`server` is None for the wallet that is played in DMs."""
    if server is None:
        text = Message("Today's {currency} are waiting. `/daily` collects them.")
    else:
        text = Message(
            "Today's {currency} are waiting in {server}. Use `/daily` there to collect them.",
            server=words.name(server),
        )
    if is_last:
        warning = Message("If you leave them, I will stop reminding you.")
        return Screen(text=joined([text, warning], " "), rows=[[_stop()]])
    return Screen(text=text, rows=[[_stop()]])


def _start() -> Component:
    return button(Message("Remind me"), route(ROUTE, START), Style.BLUE)


def _stop() -> Component:
    return button(Message("Stop reminders"), route(ROUTE, "stop"))
