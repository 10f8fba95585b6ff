"""The cards and choices in what is sent, and those that a table may show."""

import re
from collections import Counter

from bot.engine import Move

_SHOWN_CARD = re.compile(r"<:([2-9TJQKA][cdhs]):\d+>|`(10|[2-9JQKA])([♣♦♥♠])`")
_REPEATED = re.compile(r"(?<= to play\\n)[^\\]* against [^\\]*")
"""In JSON, the line that shows the hand in play again, beside the buttons."""
_SUITS = dict(zip("♣♦♥♠", "cdhs", strict=True))
_DID = {
    "hit": Move.HIT,
    "stood": Move.STAND,
    "doubled": Move.DOUBLE,
    "split": Move.SPLIT,
    "surrendered": Move.SURRENDER,
    "insured": Move.INSURE,
    "took even money": Move.EVEN_MONEY,
    "declined": Move.DECLINE,
}
_CHOICE = re.compile(rf"(?:\*\*(\d+)\*\* )?\b({'|'.join(_DID)})\b")


def cards_in(text):
    found = _SHOWN_CARD.findall(_REPEATED.sub("", text))
    return Counter(emoji or rank.replace("10", "T") + _SUITS[suit] for emoji, rank, suit in found)


def choices_in(text):
    """Each move that a crowd's message tells of, and how many it says made it."""
    return [(_DID[did], int(count or 1)) for count, did in _CHOICE.findall(text)]


def face_up(table):
    if not (round := table.round):
        return Counter()
    hands = [hand for box in round.boxes.values() for hand in box.hands]
    dealer = round.dealer[:1] if table.in_play else round.dealer
    return Counter([*dealer, *(card for hand in hands for card in hand.cards)])
