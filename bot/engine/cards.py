"""Cards, and how they are counted."""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from bot.engine.refusal import Refusal

Card = str
"""A rank and a suit, such as `Kh`."""

RANKS = "A23456789TJQK"
SUITS = "cdhs"
DECK = tuple(rank + suit for suit in SUITS for rank in RANKS)
POINTS = {rank: min(place, 10) for place, rank in enumerate(RANKS, 1)}


class Total(NamedTuple):
    points: int
    soft: bool


def total(cards: Iterable[Card]) -> Total:
    """Count a hand, with one ace as eleven if it fits (rule 1). Suits may be left out.

    >>> total("AAA6"), total(["Ah", "6c", "Td"])
    (Total(points=19, soft=True), Total(points=17, soft=False))
    """
    hard, has_ace = 0, False
    for card in cards:
        hard += POINTS[card[0]]
        has_ace = has_ace or card[0] == "A"
    return _counted(hard, has_ace)


@cache  # to build a `Total` takes longer than to count the cards
def _counted(hard: int, has_ace: bool) -> Total:
    soft = has_ace and hard <= 11
    return Total(hard + 10 if soft else hard, soft)


def read_cards(text: str) -> list[Card]:
    """Cards as they are typed, in any letter case.

    >>> read_cards("ah, 10D Ks")
    ['Ah', 'Td', 'Ks']
    """
    cards = []
    for word in text.replace(",", " ").split():
        card = word.replace("10", "T").capitalize()
        if card not in DECK:
            raise Refusal(
                "{word!r} is not a card. Write a rank ({ranks}) and a suit ({suits}).",
                word=word,
                ranks=RANKS,
                suits=SUITS,
            )
        cards.append(card)
    return cards
