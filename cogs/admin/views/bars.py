"""What owners and staff are shown of bars."""

from collections.abc import Sequence

from bot.casino.breaks import NO_END, Bar
from bot.chat.screen import Screen, button, joined, page, pager, route
from bot.engine import Message, Text
from bot.text import words
from cogs.admin.views import log

ROUTE = "bars"
BARS_A_PAGE = 10


def line(bar: Bar) -> Text:
    """Say who is barred, until when and why. Someone who has erased their name is mentioned."""
    name = words.name(bar.name) if bar.name else f"<@{bar.user}>"
    text = Message("{name} is barred until {ends:date}.", name=name, ends=bar.until)
    if bar.until == NO_END:
        text = Message("{name} is barred until staff lift it.", name=name)
    if not bar.reason:
        return text
    return joined([text, Message("Reason: {reason}", reason=words.plain(bar.reason))], " ")


def barred(bar: Bar, earlier: Bar | None) -> Text:
    return (
        joined([line(bar), Message("This replaces their earlier bar.")]) if earlier else line(bar)
    )


def listing(bars: Sequence[Bar], at: int) -> Screen:
    lines: list[Text] = [f"- {line(bar)}" for bar in bars[:BARS_A_PAGE]]
    has_next = len(bars) > BARS_A_PAGE
    pages = pager(ROUTE, at, has_next, Message("Previous"), Message("Next"))
    back = button(Message("Back"), route(log.ROUTE, 0))
    return page(
        Message("Barred members"),
        lines or [Message("Nobody is barred.")],
        pages if at or has_next else [],
        [back],
    )


def under_log(screen: Screen) -> Screen:
    """Add the way to the list to a page of the log."""
    row = [button(Message("Barred members"), route(ROUTE, 0))]
    return screen._replace(rows=[*screen.rows, row])
