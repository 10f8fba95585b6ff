"""The Hi-Lo drill: the running count, and then the true count."""

from random import Random
from typing import NamedTuple, Self

from bot.engine import DECK, Card
from bot.engine.cards import POINTS

RUNNING_FIRST = 5
"""Right answers before true counts are asked."""
TRUE_SHARE = 2 / 3
FEWEST_CARDS, MOST_CARDS = 3, 7
CHOICES = 5


def tag(card: Card) -> int:
    """
    >>> [tag(card) for card in ("2c", "6d", "7h", "9s", "Kc", "Ad")]
    [1, 1, 0, 0, -1, -1]
    """
    points = POINTS[card[0]]
    if points in (1, 10):
        return -1
    return 1 if points <= 6 else 0


class Count(NamedTuple):
    """A question: what is the count once these cards are out?"""

    before: int
    cards: tuple[Card, ...]
    half_decks: int
    """What is then left in the shoe, or 0 if only the running count is asked."""

    @property
    def code(self) -> str:
        return ",".join([str(self.before), str(self.half_decks), *self.cards])

    @classmethod
    def of(cls, code: str) -> Self:
        before, half_decks, *cards = code.split(",")
        return cls(int(before), tuple(cards), int(half_decks))

    @property
    def is_true(self) -> bool:
        return self.half_decks > 0

    @property
    def decks(self) -> float:
        return self.half_decks / 2

    @property
    def running(self) -> int:
        return self.before + sum(map(tag, self.cards))

    @property
    def answer(self) -> int:
        return 2 * self.running // self.half_decks if self.is_true else self.running

    @property
    def choices(self) -> range:
        """The answer is as likely to be in one place as in another."""
        lowest = self.answer - Random(self.code).randrange(CHOICES)
        return range(lowest, lowest + CHOICES)


def ask(decks: int, counts_right: int, chance: Random) -> Count:
    """More cards come as they get more right. A true count always comes out whole."""
    cards = tuple(chance.sample(DECK, min(FEWEST_CARDS + counts_right // 2, MOST_CARDS)))
    if counts_right < RUNNING_FIRST or chance.random() > TRUE_SHARE:
        return Count(chance.randint(-4, 4) if counts_right else 0, cards, 0)
    half_decks = chance.randrange(1, 2 * decks)
    true = chance.choice([n for n in range(-4, 5) if n and n * half_decks % 2 == 0])
    return Count(true * half_decks // 2 - sum(map(tag, cards)), cards, half_decks)
