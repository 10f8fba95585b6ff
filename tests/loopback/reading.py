"""What a player reads from a table's message: cards and signs, never words."""

import re

from bot.engine import total

_CARD = re.compile(r"<:([2-9TJQKA][cdhs])(?:_\d+)?:\d+>|`(10|[2-9JQKA])([♣♦♥♠])`")
_SUITS = dict(zip("♣♦♥♠", "cdhs", strict=True))
_POINTER = re.compile(r"▶|👉|<:playing")


def cards(text):
    found = _CARD.findall(text)
    return tuple(emoji or rank.replace("10", "T") + _SUITS[suit] for emoji, rank, suit in found)


def description(message):
    return message.data["embeds"][0].get("description", "")


def up_card(message):
    return cards(message.data["content"] or description(message))[0]


def total_in_play(message):
    """Of the board's row that is pointed at, or else its last. Release 3f7a048 has no board."""
    rows = list(filter(cards, (message.data["content"] or description(message)).splitlines()))
    return total(cards(next(filter(_POINTER.search, rows), rows[-1])))


def waited_for(message, names):
    """Those whose lines are pointed at."""
    words = re.findall(r"\w+", " ".join(filter(_POINTER.search, description(message).splitlines())))
    return [name for name in names if name in words]
