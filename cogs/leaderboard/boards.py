"""The boards that rank wallets and play at the tables."""

from bot.engine import Message
from bot.text import words
from cogs.leaderboard.hooks import Board

FEWEST_HANDS = 20
FEWEST_DECISIONS = 30
RATE = 10_000
"""Rates are scored in hundredths of a percent."""
EVEN_START = 5
"""Skill is ranked as if everyone began with this many moves right, and as many wrong.

That is close to the lower end of a 95% Wilson interval, and needs no square root, which SQLite
may lack.
"""


def _tallied(score: str, qualifies: str) -> str:
    return f"""
        SELECT guild, season, player, {score} AS score FROM tallies
        WHERE span = :span AND since = :since AND {qualifies}
    """


def skill_score(right: str, made: str) -> str:
    """Build SQL that scores accuracy, from the SQL for the moves that were right and were made.

    A record that is too short scores below zero: it is listed after the rest, and wins nothing.
    """
    return f"""
        ({right} + {EVEN_START}) * {RATE} / ({made} + {2 * EVEN_START})
        - CASE WHEN {made} < {FEWEST_DECISIONS} THEN {RATE} ELSE 0 END
    """


def accuracy(right: int, made: int) -> Message:
    return Message("{rate:.2%} of {moves:,}", rate=right * RATE // made / RATE, moves=made)


def _rate(score: int) -> Message:
    return Message("{rate:.2%}", rate=score / RATE)


RICHEST = Board(
    "richest",
    Message("Richest"),
    Message("Includes {currency} in play."),
    Message("Role for the richest"),
    # For a finished season. The running one is read from the wallets.
    "SELECT guild, season, player, balance AS score FROM standings WHERE listed = 1",
    words.figure,
    has_periods=False,
)
PROFIT = Board(
    "profit",
    Message("Profit"),
    Message("Winnings minus losses."),
    Message("Role for most profit"),
    _tallied("profit", "TRUE"),
    words.signed,
    is_luck=True,
)
BIGGEST_WIN = Board(
    "biggest-win",
    Message("Biggest win"),
    Message("In one round."),
    Message("Role for the biggest win"),
    _tallied("biggest_win", "biggest_win > 0"),
    words.signed,
    is_luck=True,
)
WIN_RATE = Board(
    "win-rate",
    Message("Win rate"),
    Message("Play {fewest} hands to be listed.", fewest=FEWEST_HANDS),
    Message("Role for the best win rate"),
    _tallied(f"wins * {RATE} / hands", f"hands >= {FEWEST_HANDS}"),
    _rate,
    is_luck=True,
)
BLACKJACKS = Board(
    "blackjacks",
    Message("Blackjacks"),
    Message("21 in the first two cards."),
    Message("Role for most blackjacks"),
    _tallied("blackjacks", "blackjacks > 0"),
    is_luck=True,
)
STREAK = Board(
    "streak",
    Message("Longest streak"),
    Message("Wins in a row, ignoring pushes."),
    Message("Role for the longest streak"),
    _tallied("longest_streak", "longest_streak > 0"),
    is_luck=True,
)
SKILL = Board(
    "skill",
    Message("Skill"),
    Message("How often you make the best move without a hint. A longer record counts for more."),
    Message("Role for most skill"),
    _tallied(skill_score("unhinted_correct", "unhinted"), "unhinted > 0"),
    _rate,
)
BOARDS = (SKILL, RICHEST, PROFIT, BIGGEST_WIN, WIN_RATE, BLACKJACKS, STREAK)
