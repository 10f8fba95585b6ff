"""The cards and choices in what is sent, and those that a table may show."""

import re
from collections import Counter

import orjson

from tests.loopback.reading import cards

_CHANGEABLE = re.compile(r"\*\*.*?\*\*|<[^>]*>|`[^`]*`|\s")
"""A name can be erased, and a card can turn from text to a picture."""
_TOSS = re.compile(r"the secret first deals `[^`]*`")
"""The card that decides who begins a duel, which is of no round."""


def cards_in(text):
    return Counter(cards(_TOSS.sub("", text)))


def cards_on(screen):
    """A card may be both on the board and in the embed, and is then one card."""
    rest = orjson.dumps({**screen, "content": None}).decode()
    return cards_in(screen.get("content") or "") | cards_in(rest)


def groups_in(text):
    """What a crowd's message tells of each group: its cards, its size and whether it is done."""
    return [(cards(line), _CHANGEABLE.sub("", line)) for line in text.splitlines() if cards(line)]


def insurers_in(text):
    return [line for line in text.splitlines() if line.startswith("Insurance")]


def groups_at(round):
    """How many ways the players have gone."""
    return len({tuple(p.move for p in round.plays if p.box == box) for box in round.boxes})


def face_up(table):
    if not (round := table.round):
        return Counter()
    hands = [hand for box in round.boxes.values() for hand in box.hands]
    dealer = round.dealer[:1] if table.in_play else round.dealer
    return Counter([*dealer, *(card for hand in hands for card in hand.cards)])
