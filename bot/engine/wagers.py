"""Chips at risk, as the ledger sees them: it need not know what game decides them."""

from collections.abc import Mapping
from typing import NamedTuple

from bot.engine.cards import Card
from bot.engine.chips import CHIP
from bot.engine.refusal import Refusal
from bot.engine.rules import Rules
from bot.engine.side_bets import SIDE_BETS, check_name

HAND = "hand"
INSURANCE = "insurance"

SideStakes = Mapping[str, int]
"""A box's side bets before the deal, by name."""


class Wager(NamedTuple):
    name: str
    """`HAND`, `INSURANCE`, or a side bet's name."""
    stake: int
    most: int
    """The greatest return, with the stake."""
    net: int = 0
    """What it won or lost, once that is decided."""
    prize: str = ""
    """The line of its pay table that a side bet hit."""


def on_hand(stake: int, net: int = 0) -> Wager:
    return Wager(HAND, stake, stake * 5 // 2, net)


def on_insurance(stake: int, net: int = 0) -> Wager:
    return Wager(INSURANCE, stake, 3 * stake, net)


def on_the_side(name: str, stake: int, net: int = 0, prize: str = "") -> Wager:
    return Wager(name, stake, stake * (SIDE_BETS[name].top_odds + 1), net, prize)


def decided(name: str, stake: int, first: Card, second: Card, up: Card) -> Wager:
    """A side bet, as the deal leaves it."""
    bet = SIDE_BETS[name]
    if prize := bet.judge(first, second, up):
        return on_the_side(name, stake, stake * bet.prizes[prize].pays, prize)
    return on_the_side(name, stake, -stake)


def check_side_bets(rules: Rules, bet: int, stakes: SideStakes) -> None:  # rule 23
    for name, stake in stakes.items():
        check_name(name)
        if not rules.side_bets:
            raise Refusal("This table has no side bets.")
        if not CHIP <= stake <= bet or stake % CHIP:
            raise Refusal(
                "A side bet is whole {currency}, from 1 to your bet of {bet:chips}.",
                bet=bet,
            )
