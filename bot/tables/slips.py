"""What a player asks to bet, on each box and beside it, before any of it is checked."""

from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple

from bot.engine import CHIP, Rules
from bot.tables.table import Seat

Amount = int | str
"""Hundredths of a chip, or an amount as it was typed."""


class Order(NamedTuple):
    """What a player asks to bet on one box."""

    chips: Amount | None
    """What to add to its opening bet."""
    side_bets: Mapping[str, Amount] = {}
    """What each of these is to be. Zero takes one off."""


Slip = Mapping[int, Order]


def repeated(seat: Seat, rules: Rules, times: Fraction = Fraction(1)) -> dict[int, Order]:
    """Scale a player's last bets up or down, in whole chips and within the limits."""

    def scaled(amount: int, least: int, most: int) -> int:
        chips = amount * times.numerator // times.denominator // CHIP * CHIP
        return amount if times == 1 else max(least, min(most, chips))

    bets = {
        box: scaled(bet, rules.min_bet * CHIP, rules.max_bet * CHIP) for box, bet in seat.last_bets
    }
    slip = {}
    for box, bet in bets.items():
        beside = seat.last_side_bets.get(box, {}) if rules.side_bets else {}
        slip[box] = Order(bet, {name: scaled(stake, CHIP, bet) for name, stake in beside.items()})
    return slip


def total(slip: Slip) -> int:
    """Add up a slip in which nothing is typed."""
    orders = slip.values()
    return sum(int(order.chips or 0) + sum(map(int, order.side_bets.values())) for order in orders)
