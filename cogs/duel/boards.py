"""The leaderboard of duel ratings."""

from bot.engine import Message
from cogs.duel.review.rating import PROVISIONAL_DUELS, ranked
from cogs.leaderboard.hooks import Board

BOARDS = (
    Board(
        "duel-rating",
        Message("Duel rating"),
        Message(
            "From choices, not luck. Finish {fewest} duels to be listed.", fewest=PROVISIONAL_DUELS
        ),
        None,
        f"""
        SELECT guild, season, player, points AS score FROM duel_ratings
        WHERE duels >= {PROVISIONAL_DUELS}
        """,
        ranked,
        has_periods=False,
    ),
)
