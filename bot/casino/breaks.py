"""Breaks from play, which hold in every server."""

from collections.abc import Collection

from bot.db import Database, Statement, slices


async def take_break(db: Database, user: int, until: int) -> int:
    """Start or lengthen a break, and return when it ends. Nothing shortens one."""
    sql = """
        INSERT INTO breaks VALUES (:user, :until) ON CONFLICT (user_id) DO UPDATE SET
            until = CASE WHEN breaks.until > :until THEN breaks.until ELSE :until END
        RETURNING until
    """
    [(ends,)] = await db.write(Statement(sql, {"user": user, "until": until}))
    return int(ends)


async def break_until(db: Database, user: int) -> int:
    rows = await db.read("SELECT until FROM breaks WHERE user_id = :user", user=user)
    return rows[0][0] if rows else 0


async def away(db: Database, ids: Collection[int], now: float) -> dict[int, int | None]:
    """Find the players who are on a break, with their users, or erased, with None."""
    sql = f"""
        SELECT id, user_id FROM players LEFT JOIN breaks USING (user_id)
        WHERE id IN ({", ".join(f"{id:d}" for id in ids)}) AND (user_id IS NULL OR until > :now)
    """
    return {row[0]: row[1] for row in await db.report(sql, now=int(now))} if ids else {}


async def forget_ended_breaks(db: Database, now: float) -> None:
    await slices.repeat(db, slices.deleting("breaks", "user_id", "until < :now", now=int(now)))
