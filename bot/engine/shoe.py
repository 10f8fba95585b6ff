"""The checkable shuffle. docs/fairness.md states the method; stored rounds depend on it."""

import hashlib
import hmac

from bot.engine.cards import DECK, Card

_WORD = 2**32
_WORDS_A_BLOCK = 8


def commitment(secret: bytes) -> str:
    """The hash that is published before a secret is used."""
    return hashlib.sha256(secret).hexdigest()


class Shoe:
    """An endless run of cards, fixed by a secret and a public salt and shuffled on demand.

    >>> shoe = Shoe(bytes(32), "1", decks=1)
    >>> sorted(shoe[n] for n in range(52)) == sorted(shoe[n] for n in range(52, 104))
    True
    """

    __slots__ = ("_block", "_drawn", "_swapped", "_words_used", "decks", "salt", "secret")

    def __init__(self, secret: bytes, salt: str, decks: int) -> None:
        self.secret, self.salt, self.decks = secret, salt, decks
        self._drawn: list[Card] = []
        self._swapped: dict[int, int] = {}  # only the places that Fisher-Yates has disturbed
        self._block = b""
        self._words_used = 0

    @property
    def size(self) -> int:
        return self.decks * len(DECK)

    def __getitem__(self, position: int) -> Card:
        while len(self._drawn) <= position:
            self._draw()
        return self._drawn[position]

    def _draw(self) -> None:
        size, swapped = self.size, self._swapped
        top = len(self._drawn) % size
        if top == 0:
            swapped.clear()  # rule 22
        pick = top + self._below(size - top)
        self._drawn.append(DECK[swapped.get(pick, pick) % len(DECK)])
        swapped[pick] = swapped.get(top, top)

    def _below(self, bound: int) -> int:
        while True:
            number, place = divmod(self._words_used, _WORDS_A_BLOCK)
            if not place:
                self._block = hmac.digest(self.secret, f"{self.salt}:{number}".encode(), "sha256")
            word = int.from_bytes(self._block[4 * place : 4 * place + 4], "big")
            self._words_used += 1
            if word < _WORD - _WORD % bound:  # the words above would favour low picks
                return word % bound
