"""What lies on the table: boxes and their hands."""

from enum import StrEnum
from typing import NamedTuple, Self

from bot.engine.cards import Card, Total, total


class Outcome(StrEnum):
    BLACKJACK = "blackjack"
    EVEN_MONEY = "even-money"
    WIN = "win"
    PUSH = "push"
    LOSE = "lose"
    BUST = "bust"
    SURRENDER = "surrender"


class Hand(NamedTuple):
    cards: tuple[Card, ...]
    stake: int
    outcome: Outcome | None = None
    net: int = 0
    """What the hand won or lost, once it has an outcome."""

    @property
    def total(self) -> Total:
        return total(self.cards)

    def plus(self, card: Card, stake: int = 0) -> Self:
        return type(self)((*self.cards, card), self.stake + stake)

    def ending(self, outcome: Outcome, net: int) -> Self:
        return type(self)(self.cards, self.stake, outcome, net)


class Box(NamedTuple):
    player: int
    bet: int
    hands: tuple[Hand, ...]
    insurance: int = 0
    insurance_net: int = 0
    """What the insurance won or lost, once the dealer has peeked."""

    @property
    def is_split(self) -> bool:
        return len(self.hands) > 1

    @property
    def has_blackjack(self) -> bool:
        return not self.is_split and is_blackjack(self.hands[0].cards)

    @property
    def stake(self) -> int:
        return sum(hand.stake for hand in self.hands) + self.insurance

    @property
    def net(self) -> int:
        return sum(hand.net for hand in self.hands) + self.insurance_net


def is_blackjack(cards: tuple[Card, ...]) -> bool:
    return len(cards) == 2 and total(cards).points == 21
