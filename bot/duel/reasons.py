"""Why one bet beats another, in terms that a player can check by adding up."""

from enum import StrEnum, auto

from bot.duel.positions import BetPosition, bets_from


class Reason(StrEnum):
    """When a bet leaves its player ahead, with the likeliest case first."""

    BOTH_LOSE = auto()
    BOTH_WIN = auto()
    SWING = auto()
    """I win and they lose."""
    SAFE = auto()
    """Even if I lose and they win."""
    WIN_ALONE = auto()
    """I win and they push."""
    LOSE_ALONE = auto()
    """I lose and they push."""
    DOUBLE = auto()
    """We both win, and I have doubled."""
    BLACKJACK = auto()
    """We both win, and I have a blackjack."""
    KEEP_DOUBLE = auto()
    """The bet leaves enough to double or split."""


_RESULTS = {
    Reason.BOTH_LOSE: (-1, -1),
    Reason.BOTH_WIN: (1, 1),
    Reason.SWING: (1, -1),
    Reason.SAFE: (-1, 1),
    Reason.WIN_ALONE: (1, 0),
    Reason.LOSE_ALONE: (-1, 0),
    Reason.DOUBLE: (2, 1),
    Reason.BLACKJACK: (1.5, 1),
}


def bet_reason(position: BetPosition, better: int, made: int) -> Reason | None:
    """The first reason that holds for the better bet and not for the one made, if there is one.

    For the player who bets first, it holds whatever the other then bets.

    >>> bet_reason(BetPosition(2100, 1600, 1, their_bet=300), better=200, made=900)
    <Reason.BOTH_LOSE: 'both_lose'>
    """
    for reason in Reason:
        if _holds(reason, position, better) and not _holds(reason, position, made):
            return reason
    return None


def _holds(reason: Reason, position: BetPosition, bet: int) -> bool:
    mine, theirs, _, their_bet = position
    can_double = 2 * bet <= mine
    if reason is Reason.KEEP_DOUBLE:
        return can_double
    if reason is Reason.DOUBLE and not can_double:
        return False
    result, their_result = _RESULTS[reason]
    replies = [their_bet] if their_bet else bets_from(theirs)
    return all(mine + result * bet > theirs + their_result * reply for reply in replies)
