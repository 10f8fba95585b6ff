"""A duel's position as a question, and as short text for a button's id or the database."""

from collections.abc import Mapping
from typing import Any

from bot.duel import BetPosition, MovePosition, Seat
from bot.engine import Decision, Hand
from bot.engine.chips import HALF_CHIP
from cogs.duel.rules import RULES

Position = BetPosition | MovePosition
Chances = Mapping[Any, float]
"""The chance of winning the duel with each bet, or with each move."""
LONGEST = 72
"""The most that a button's id has room for."""


def decision(position: MovePosition) -> Decision:
    """Give the engine's view of a move, which knows what is legal."""
    stack, bet, hands = position.mine
    funds = stack - sum(hand.stake for hand in hands)
    return Decision(RULES, hands[position.hand].cards, position.up, bet, len(hands), funds=funds)


def encode(position: Position) -> str:
    """Write a position, with its amounts in half chips.

    >>> encode(BetPosition(2650, 2000, 1, 500))
    '1/53/40/10'
    """
    if isinstance(position, BetPosition):
        amounts = position.mine, position.theirs, position.their_bet or 0
        return "/".join([str(position.rounds_left), *map(_halves, amounts)])
    mine, theirs, up, rounds_left, first, hand = position
    return f"{rounds_left}/{_seat_code(mine)}/{_seat_code(theirs)}/{up}/{first:d}/{hand}"


def decode(code: str) -> Position:
    if "," in code:
        return decode_move(code)
    rounds_left, mine, theirs, their_bet = code.split("/")
    return BetPosition(_amount(mine), _amount(theirs), int(rounds_left), _amount(their_bet) or None)


def decode_move(code: str) -> MovePosition:
    rounds_left, mine, theirs, up, first, hand = code.split("/")
    return MovePosition(_seat(mine), _seat(theirs), up, int(rounds_left), first == "1", int(hand))


def _seat_code(seat: Seat) -> str:
    hands = [f"{''.join(hand.cards)}.{_halves(hand.stake)}" for hand in seat.hands]
    return ",".join([_halves(seat.stack), _halves(seat.bet), *hands])


def _seat(code: str) -> Seat:
    stack, bet, *hands = code.split(",")
    return Seat(_amount(stack), _amount(bet), tuple(map(_hand, hands)))


def _hand(code: str) -> Hand:
    cards, stake = code.split(".")
    return Hand(tuple(cards[at : at + 2] for at in range(0, len(cards), 2)), _amount(stake))


def _halves(amount: int) -> str:
    return str(amount // HALF_CHIP)


def _amount(halves: str) -> int:
    return int(halves) * HALF_CHIP
