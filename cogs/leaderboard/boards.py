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
)
BIGGEST_WIN = Board(
    "biggest-win",
    Message("Biggest win"),
    Message("In one round."),
    Message("Role for the biggest win"),
    _tallied("biggest_win", "biggest_win > 0"),
    words.signed,
)
WIN_RATE = Board(
    "win-rate",
    Message("Win rate"),
    Message("Play {fewest} hands to be listed.", fewest=FEWEST_HANDS),
    Message("Role for the best win rate"),
    _tallied(f"wins * {RATE} / hands", f"hands >= {FEWEST_HANDS}"),
    _rate,
)
BLACKJACKS = Board(
    "blackjacks",
    Message("Blackjacks"),
    Message("21 in the first two cards."),
    Message("Role for most blackjacks"),
    _tallied("blackjacks", "blackjacks > 0"),
)
STREAK = Board(
    "streak",
    Message("Longest streak"),
    Message("Wins in a row, ignoring pushes."),
    Message("Role for the longest streak"),
    _tallied("longest_streak", "longest_streak > 0"),
)
SKILL = Board(
    "skill",
    Message("Skill"),
    Message(
        "Accuracy, weighted by moves played. Play {fewest} without hints to be listed.",
        fewest=FEWEST_DECISIONS,
    ),
    Message("Role for most skill"),
    _tallied(
        f"(unhinted_correct + {EVEN_START}) * {RATE} / (unhinted + {2 * EVEN_START})",
        f"unhinted >= {FEWEST_DECISIONS}",
    ),
    _rate,
)
BOARDS = (RICHEST, PROFIT, BIGGEST_WIN, WIN_RATE, BLACKJACKS, STREAK, SKILL)
