"""What lies on the table: boxes and their hands."""

from enum import StrEnum
from typing import NamedTuple, Self

from bot.engine.cards import Card, Total, total
from bot.engine.wagers import Wager, on_hand, on_insurance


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
    """What the insurance won or lost, once the dealer's second card has decided it."""
    side_bets: tuple[Wager, ...] = ()

    @property
    def wagers(self) -> list[Wager]:
        """Everything that is staked on the box."""
        wagers = [on_hand(hand.stake, hand.net) for hand in self.hands]
        if self.insurance:
            wagers.append(on_insurance(self.insurance, self.insurance_net))
        return [*wagers, *self.side_bets]

    @property
    def side_stakes(self) -> dict[str, int]:
        return {wager.name: wager.stake for wager in self.side_bets}

    @property
    def is_split(self) -> bool:
        return len(self.hands) > 1

    @property
    def has_blackjack(self) -> bool:
        return not self.is_split and is_blackjack(self.hands[0].cards)

    @property
    def stake(self) -> int:
        stake = self.insurance
        for part in self.hands + self.side_bets:
            stake += part.stake
        return stake

    @property
    def net(self) -> int:
        net = self.insurance_net
        for part in self.hands + self.side_bets:
            net += part.net
        return net


def is_blackjack(cards: tuple[Card, ...]) -> bool:
    return len(cards) == 2 and total(cards).points == 21
