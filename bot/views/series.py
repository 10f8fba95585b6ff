"""What is said about a tournament that repeats."""

from bot.casino.series import Series
from bot.engine import Message

EVENT = Message("Blackjack tournament")
ABOUT_EVENT = Message("Everyone gets the same cards. Press Join in its lobby to play.")
HOST_GONE = Message(
    "This channel's tournament repeats no more, because its host is no longer staff. "
    "Staff can set up another with `/tournament start`."
)
OVER_CAP = Message("This tournament has no added prize, as that would pass its host's daily cap.")
NO_ROLE = Message("This tournament has no role to win, as that role can no longer be handed out.")
BUSY = Message("This channel's regular tournament is skipped this once, as another is open here.")


def repeats(series: Series) -> Message:
    return Message(
        "It repeats every day. The next one starts {at:date}.",
        "It repeats every {count} days. The next one starts {at:date}.",
        count=series.every,
        at=series.next_at,
    )
