"""What only tournaments store: their series, and the posts that they owe."""

from bot.db import Statement
from bot.personal import BOOKKEEPING, Field, Stored, as_stored, chips, discord_id
from cogs.wallet import contests

START, PODIUM, WINNERS_ROLE = "contest-start", "podium", "winners-role"
"""Kinds of intent. These are stored, so they never change."""

TABLES = (
    Stored(
        "series",
        "repeating_tournaments",
        {
            "channel_id": discord_id("channel"),
            "every_days": Field("every"),
            "lobby_seconds": Field("wait"),
            **as_stored("first_at", "next_at", "rounds"),
            "buy_in": chips("buy_in"),
            "prize": chips("prize"),
            "role_id": discord_id("role"),
        },
        whose="guild = :guild AND host = :player",
        order="channel",
        left_out={
            "parent": "It is a setting of the server's.",
            **dict.fromkeys(("contest", "listed_at", "event"), BOOKKEEPING),
        },
        erase=(),
    ),
)


def announcing(contest: int, now: float) -> list[Statement]:
    """Queue a finished contest's role and podium."""
    role = contests.queuing(contest, WINNERS_ROLE, now, f"'{WINNERS_ROLE}'", "role <> 0")
    return role + contests.queuing(contest, PODIUM, now)
