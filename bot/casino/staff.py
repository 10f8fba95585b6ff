"""The daily cap on what each member of staff hands out, and on what they take back.

The two are counted apart, a take as a negative amount, so that neither renews the other.
"""

from bot.casino import Casino, days
from bot.casino.players import Player
from bot.db import Database, Statement
from bot.engine import CHIP, Message, Refusal

DAYS_KEPT = 3
"""Longer than a day that a change of time zone has lengthened."""

_SPENT = """
    SELECT COALESCE(SUM(ABS(amount)), 0) FROM staff_spending
    WHERE mark = :mark AND day = :day AND amount * :sign > 0
"""


def spending(casino: Casino, player: Player, key: int, amount: int, now: float) -> list[Statement]:
    """Count chips against a member of staff, or refuse the transaction that these are part of."""
    if player.user_id is None:
        raise Refusal("Whoever added those {currency} erased their data.")
    cap = casino.staff_cap * CHIP
    day = casino.day(now)
    params = {"mark": player.erasure_mark, "key": key, "day": day.number, "amount": amount}
    params |= {"at": int(now), "cap": cap, "sign": -1 if amount < 0 else 1}
    over = Message(
        "{amount:chips} would pass your daily cap of {cap:chips}. Try less, or again "
        "{turns:from_now}.",
        cap=cap,
        amount=abs(amount),
        turns=day.ends,
    )
    return [
        Statement("INSERT INTO staff_spending VALUES (:mark, :key, :day, :amount, :at)", params),
        Statement(f"SELECT 1 WHERE ({_SPENT}) <= :cap", params, or_refuse=over),
    ]


def unspending(key: int) -> Statement:
    """Give back to its cap what a member of staff put up, as it was never handed out."""
    return Statement("DELETE FROM staff_spending WHERE key = :key", {"key": key})


async def left(
    db: Database, casino: Casino, player: Player, now: float, *, to_take: bool = False
) -> int:
    """Work out what a member of staff may still hand out today, or else take back."""
    day, sign = casino.day(now).number, -1 if to_take else 1
    [(spent,)] = await db.read(_SPENT, mark=player.erasure_mark, day=day, sign=sign)
    return max(0, casino.staff_cap * CHIP - int(spent))


async def prune(db: Database, now: float) -> None:
    sql = "DELETE FROM staff_spending WHERE at < :oldest"
    await db.write(Statement(sql, {"oldest": int(now) - DAYS_KEPT * days.DAY}))
