"""What is said about hosting: tournaments that repeat, and the lines of the owners' log."""

from bot.chat.screen import CANCEL_ROUTE, Screen, Style, button, route
from bot.engine import Message
from cogs.admin.hooks import Wording
from cogs.tournament.series import Series

ROUTE = "series"
SKIP, END = "skip", "end"

EVENT = Message("Blackjack tournament")
ABOUT_EVENT = Message("Same cards for all. Press Join.")
NOTICES = {
    "host-gone": Message("No more repeats: the host is no longer staff."),
    "over-cap": Message("No added prize this time: the host reached their daily cap."),
    "no-role": Message("No role to win this time: I cannot give it."),
    "busy": Message("The regular tournament is skipped once: staff opened another here."),
}
"""What a series tells its channel. The keys are stored until they are posted."""
HOSTED, CALLED_OFF = "host-tournament", "cancel-tournament"
SERIES_ENDED, DUEL_CALLED_OFF = "end-series", "cancel-duel"
"""The codes of lines in the owners' log. These are stored, so they never change."""


def repeats(series: Series) -> Message:
    return Message(
        "It repeats every day. Next: {at:date}",
        "It repeats every {count} days. Next: {at:date}",
        count=series.every,
        at=series.next_at,
    )


def skip_or_end(series: Series, this_one: int) -> Screen:
    """Ask staff which to call off. `this_one` is the open one's id, or else the next's time."""
    if this_one == series.contest:
        question = Message("Skip this tournament, or end them all?")
    else:
        question = Message(
            "Skip the tournament on {at:date}, or end them all?",
            at=series.next_at,
        )
    choices = [
        button(Message("Skip one"), route(ROUTE, SKIP, this_one), Style.BLUE),
        button(Message("End all"), route(ROUTE, END, this_one), Style.RED),
        button(Message("Cancel"), CANCEL_ROUTE),
    ]
    return Screen(text=question, rows=[choices])


def _hosted(**values: object) -> Message:
    if values["role"]:
        return Message(
            "{actor} put up {prize:chips} and <@&{role}> for a tournament in <#{channel}>", **values
        )
    return Message("{actor} put up {prize:chips} for a tournament in <#{channel}>", **values)


LOG_LINES: dict[str, Wording] = {
    HOSTED: _hosted,
    CALLED_OFF: Message("{actor} called off the tournament in <#{channel}>"),
    SERIES_ENDED: Message("{actor} ended the repeating tournament in <#{channel}>"),
    DUEL_CALLED_OFF: Message("{actor} called off the duel of {subject}"),
}
