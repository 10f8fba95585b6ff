"""What players have bought, and the titles that they wear.

A role is paid for first, and is pending until it has been either given or refunded. Each purchase
has a holding of its own, so a refund leaves alone the time that was bought before.
"""

from collections.abc import Collection
from enum import StrEnum
from typing import NamedTuple

from bot.casino.days import DAY
from bot.casino.wares import Ware
from bot.engine import Message
from bot.store import ledger, wares
from bot.store.database import Database
from bot.store.driver import Statement
from bot.store.ledger import HOUSE, Reason, Transfer

SOURCE = "shop:"
"""How the source of a bought role's holding begins."""

_PENDING = "player = :player AND key = :key AND state = 'pending'"


class State(StrEnum):
    PENDING = "pending"
    DELIVERED = "delivered"
    REFUNDED = "refunded"


class Purchase(NamedTuple):
    player: int
    key: int
    guild: int
    role: int
    title: str
    days: int
    price: int
    at: int
    state: str
    worn: int

    @property
    def source(self) -> str:
        return f"{SOURCE}{self.key}"


async def of_player(db: Database, player: int) -> list[Purchase]:
    sql = "SELECT * FROM purchases WHERE player = :player ORDER BY at, key"
    return [Purchase(*row) for row in await db.read(sql, player=player)]


async def pending(db: Database) -> list[Purchase]:
    rows = await db.report("SELECT * FROM purchases WHERE state = 'pending'")
    return [Purchase(*row) for row in rows]


async def buy(db: Database, ware: Ware, player: int, seen: int, key: int, now: float) -> Purchase:
    """`seen` is how many purchases they had made when they were shown the offer."""
    state = State.PENDING if ware.role else State.DELIVERED
    terms = (ware.guild, ware.role, ware.title, ware.days, ware.price)
    purchase = Purchase(player, key, *terms, int(now), state.value, worn=0)
    params = purchase._asdict() | {"seen": seen}
    await db.write(
        wares.still_listed(ware),
        Statement(
            """
            SELECT 1 FROM players WHERE id = :player AND user_id IS NOT NULL
                AND (SELECT COUNT(*) FROM purchases WHERE player = :player) = :seen
            """,
            params,
            or_refuse=Message(
                "You have made a purchase since that offer, so this press was not charged. "
                "Open `/shop` to buy more."
            ),
        ),
        Statement(
            """
            SELECT 1 WHERE NOT EXISTS (
                SELECT 1 FROM purchases WHERE player = :player AND state = 'pending'
            )
            """,
            params,
            or_refuse=Message("Your last purchase is still on its way. Try again in a minute."),
        ),
        Transfer(key, Reason.PURCHASE, player, HOUSE, ware.price).at(now),
        Statement(f"INSERT INTO purchases VALUES (:{', :'.join(Purchase._fields)})", params),
        _owing(purchase, ware.sponsor) if ware.role else _wearing(player, key),
    )
    return purchase


def _owing(purchase: Purchase, sponsor: int) -> Statement:
    """Its time begins where what they have bought of that role ends."""
    sql = f"""
        INSERT INTO holdings VALUES (:guild, :role, :player, :source, :sponsor, (
            SELECT COALESCE(MAX(until), :at) FROM holdings
            WHERE player = :player AND role = :role AND source LIKE '{SOURCE}%' AND until > :at
        ) + :seconds, 'owed')
    """
    more = {"source": purchase.source, "sponsor": sponsor, "seconds": purchase.days * DAY or None}
    return Statement(sql, purchase._asdict() | more)


async def conclude(db: Database, purchase: Purchase, now: float) -> bool:
    """Keep the chips if the role has been given, or else return them. True if they are kept.

    Only a pending purchase is touched, so this may be repeated.
    """
    holding = "player = :player AND source = :source"
    is_given = f"EXISTS (SELECT 1 FROM holdings WHERE {holding} AND holdings.state = 'given')"
    is_pending = f"EXISTS (SELECT 1 FROM purchases WHERE {_PENDING})"
    steps = (
        f"UPDATE purchases SET state = 'delivered' WHERE {_PENDING} AND {is_given}",
        ledger.paying(
            Reason.SHOP_REFUND, "CAST(:price AS BIGINT)", f"WHERE id = :player AND {is_pending}"
        ),
        # Ended, not deleted: Discord may have given the role and lost its answer.
        f"UPDATE holdings SET until = 0 WHERE {holding} AND {is_pending}",
        f"UPDATE purchases SET state = 'refunded' WHERE {_PENDING}",
        "SELECT 1 FROM purchases WHERE player = :player AND key = :key AND state = 'delivered'",
    )
    params = purchase._asdict() | {"source": purchase.source, "at": int(now)}
    return bool(await db.write(*(Statement(sql, params) for sql in steps)))


async def wear(db: Database, player: int, key: int) -> None:
    """Wear the title of this purchase, or none for 0."""
    await db.write(_wearing(player, key))


def _wearing(player: int, key: int) -> Statement:
    sql = """
        UPDATE purchases SET worn = CASE WHEN key = :key THEN 1 ELSE 0 END
        WHERE player = :player AND role = 0
    """
    return Statement(sql, {"player": player, "key": key})


async def titles_worn(db: Database, players: Collection[int]) -> dict[int, str]:
    listed = ", ".join(f"{player:d}" for player in players or [0])
    sql = f"SELECT player, title FROM purchases WHERE player IN ({listed}) AND worn = 1"
    return {row[0]: row[1] for row in await db.read(sql)}
