"""What staff hand out, within their daily cap."""

from collections.abc import Sequence

from bot.casino import Casino, days
from bot.casino.acts import Act, Did
from bot.engine import CHIP, Message, Refusal
from bot.store import players
from bot.store.database import Database
from bot.store.driver import Row, Statement
from bot.store.ledger import HOUSE, Reason, Transfer
from bot.store.owners import Deed
from bot.store.players import Player

DAYS_KEPT = 2

_SPENT = "SELECT COALESCE(SUM(amount), 0) FROM staff_spending WHERE mark = :mark AND day = :day"


def spending(casino: Casino, player: Player, key: int, amount: int, now: float) -> list[Statement]:
    """Count chips against a member of staff, or refuse the transaction that these are part of."""
    if player.user_id is None:
        raise Refusal("Whoever put up those {currency} has erased their data.")
    cap = casino.staff_cap * CHIP
    params = {
        "mark": _mark(player),
        "key": key,
        "day": casino.day(now).number,
        "amount": amount,
        "cap": cap,
    }
    over = Message(
        "Each member of staff may hand out {cap:chips} a day, and {amount:chips} would go past "
        "that. Try less, ask an admin, or wait for the new day {turns:from_now}.",
        cap=cap,
        amount=amount,
        turns=casino.day(now).ends,
    )
    return [
        Statement("INSERT INTO staff_spending VALUES (:mark, :key, :day, :amount)", params),
        Statement(f"SELECT 1 WHERE ({_SPENT}) <= :cap", params, or_refuse=over),
    ]


async def left(db: Database, casino: Casino, player: Player, now: float) -> int:
    """What a member of staff may still hand out today."""
    [(spent,)] = await db.read(_SPENT, mark=_mark(player), day=casino.day(now).number)
    return max(0, casino.staff_cap * CHIP - int(spent))


async def grant(
    db: Database, deed: Deed, player: Player, amount: int, reason: str, *cap: Statement
) -> Player:
    transfer = Transfer(deed.key, Reason.GRANT, HOUSE, player.id, amount)
    logged = deed.signed(Act.of(Did.STAFF_GRANT, amount=amount, reason=reason), player.id)
    return await players.write(db, player.id, *cap, transfer.at(deed.at), *logged)


async def lately(db: Database, player: Player) -> Sequence[Row]:
    """The day and amount of whatever is still kept of someone's spending."""
    sql = "SELECT day, amount FROM staff_spending WHERE mark = :mark ORDER BY day, key"
    return await db.report(sql, mark=_mark(player))


async def prune(db: Database, now: float) -> None:
    sql = "DELETE FROM staff_spending WHERE day < :day"
    await db.write(Statement(sql, {"day": int(now) // days.DAY - DAYS_KEPT}))


def _mark(player: Player) -> str:
    return players.erasure_mark(player.guild, player.user_id or 0)
