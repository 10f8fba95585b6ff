"""Cards, and how they are counted."""

from collections.abc import Iterable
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
    values = [POINTS[card[0]] for card in cards]
    hard = sum(values)
    soft = hard <= 11 and 1 in values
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
