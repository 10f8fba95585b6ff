"""The leaderboard of tournament wins."""

from bot.engine import Message
from cogs.leaderboard.hooks import Board

BOARDS = (
    Board(
        "tournaments",
        Message("Tournament wins"),
        Message("Only tournaments that staff host count."),
        Message("Role for most tournament wins"),
        """
        SELECT entries.guild, season, player, COUNT(*) AS score
        FROM entries JOIN contests ON id = contest
        WHERE won = 1 AND is_duel = 0 AND by_staff = 1 AND at >= :began
        GROUP BY entries.guild, season, player
        """,
    ),
)
