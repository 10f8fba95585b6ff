"""Duels that wait to be judged, each player's reviews, and their ratings."""

import msgspec

from bot.db import Database, Statement
from bot.duel import BetPosition, MovePosition
from bot.engine import Message
from bot.personal import SAME_AS_WALLET, Field, Per, Stored, as_stored, discord_id
from bot.runtime.shards import Shards
from cogs.duel.review.choices import Review
from cogs.duel.review.rating import Rating
from cogs.progress.store import STILL_A_PERSON

TABLES = (
    Stored("unjudged", per=Per.NOBODY),
    Stored(
        "duel_reviews",
        "duel_reviews",
        {"duel": discord_id("duel"), "review": Field("review", msgspec.json.decode)},
        order="duel",
    ),
    Stored(
        "duel_ratings",
        "duel_ratings",
        as_stored("season", "points", "error", "weight", "duels"),
        order="season",
        left_out={"guild": SAME_AS_WALLET},
    ),
)

_DONE = Message("That has been done already, so nothing was changed.")


def waiting(duel: int, guild: int) -> Statement:
    """Queue a duel to be judged. This belongs in the transaction that ends it."""
    return Statement("INSERT INTO unjudged VALUES (:duel, :guild)", {"duel": duel, "guild": guild})


async def unjudged(db: Database, shards: Shards) -> list[int]:
    rows = await db.report("SELECT duel, guild FROM unjudged ORDER BY duel")
    return [duel for duel, guild in rows if shards.serve(guild)]


async def guild_awaiting(db: Database, duel: int) -> int | None:
    """Find a duel's server, if it has ended and is yet to be judged."""
    rows = await db.read("SELECT guild FROM unjudged WHERE duel = :duel", duel=duel)
    return rows[0][0] if rows else None


def claiming(duel: int) -> Statement:
    """Take a duel off the queue, or refuse the transaction if it has been judged meanwhile."""
    sql = "DELETE FROM unjudged WHERE duel = :duel RETURNING duel"
    return Statement(sql, {"duel": duel}, or_refuse=_DONE)


def keeping_review(player: int, duel: int, review: Review) -> Statement:
    sql = f"INSERT INTO duel_reviews SELECT :player, :duel, :review WHERE {STILL_A_PERSON}"
    text = msgspec.json.encode(review).decode()
    return Statement(sql, {"player": player, "duel": duel, "review": text})


def keeping_rating(guild: int, season: int, player: int, rating: Rating) -> Statement:
    sql = f"""
        INSERT INTO duel_ratings
        SELECT :guild, :season, :player, :points, :error, :weight, :duels WHERE {STILL_A_PERSON}
        ON CONFLICT (guild, season, player) DO UPDATE SET points = excluded.points,
            error = excluded.error, weight = excluded.weight, duels = excluded.duels
    """
    whose = {"guild": guild, "season": season, "player": player}
    return Statement(sql, whose | rating._asdict() | {"points": rating.points})


async def rating(db: Database, player: int) -> Rating | None:
    sql = """
        SELECT error, weight, duels FROM duel_ratings WHERE player = :player
        ORDER BY season DESC LIMIT 1
    """
    rows = await db.read(sql, player=player)
    return Rating(*rows[0]) if rows else None


async def review(db: Database, player: int, duel: int) -> Review | None:
    sql = "SELECT review FROM duel_reviews WHERE player = :player AND duel = :duel"
    rows = await db.read(sql, player=player, duel=duel)
    return msgspec.json.decode(rows[0][0], type=Review) if rows else None


async def mistakes(db: Database, player: int, limit: int = 20) -> list[BetPosition | MovePosition]:
    """List where a player went wrong: the newest duel first, and in each the costliest."""
    sql = "SELECT review FROM duel_reviews WHERE player = :player ORDER BY duel DESC LIMIT :limit"
    rows = await db.read(sql, player=player, limit=limit)
    reviews = [msgspec.json.decode(text, type=Review) for (text,) in rows]
    return [mistake.position for each in reviews for mistake in each.mistakes][:limit]
