"""A duel's positions, and the reasons for a bet. `bot.solver` solves them, which takes numpy."""

from bot.duel.positions import ACCURACY, BetPosition, MovePosition, Seat, bets_from
from bot.duel.reasons import Reason, bet_reason

__all__ = ["ACCURACY", "BetPosition", "MovePosition", "Reason", "Seat", "bet_reason", "bets_from"]
