"""What each server's shop has for sale."""

from bot.casino.acts import Act, Did
from bot.casino.wares import MOST_WARES, Ware
from bot.engine import Message, Refusal
from bot.store.database import Database
from bot.store.driver import Statement
from bot.store.owners import Deed

_ONE = "FROM wares WHERE guild = :guild AND id = :id"
_GONE = Message(
    "That has been taken out of the shop or has a new price, so nothing was done. "
    "`/shop` shows what is for sale now."
)


async def in_server(db: Database, guild: int) -> list[Ware]:
    sql = "SELECT * FROM wares WHERE guild = :guild ORDER BY price, id"
    return [Ware(*row) for row in await db.read(sql, guild=guild)]


async def get(db: Database, guild: int, id: int) -> Ware:
    if rows := await db.read(f"SELECT * {_ONE}", guild=guild, id=id):
        return Ware(*rows[0])
    raise Refusal(_GONE)


def still_listed(ware: Ware) -> Statement:
    return Statement(f"SELECT 1 {_ONE}", ware._asdict(), or_refuse=_GONE)


async def put_up(db: Database, deed: Deed, ware: Ware) -> None:
    """It replaces the same title, or the same role for the same time."""
    params = ware._asdict()
    same = "guild = :guild AND role = :role AND title = :title AND days = :days"
    full = Message("The shop holds {most} items. Remove one first.", most=MOST_WARES)
    await db.write(
        Statement(f"DELETE FROM wares WHERE {same}", params),
        Statement(
            "INSERT INTO wares VALUES (:id, :guild, :role, :title, :days, :price, :sponsor)", params
        ),
        Statement(
            f"SELECT 1 WHERE (SELECT COUNT(*) FROM wares WHERE guild = :guild) <= {MOST_WARES}",
            params,
            or_refuse=full,
        ),
        *deed.signed(_act(Did.LIST_WARE, ware)),
    )


async def take_down(db: Database, deed: Deed, ware: Ware) -> None:
    await db.write(
        Statement(f"DELETE {_ONE} RETURNING id", ware._asdict(), or_refuse=_GONE),
        *deed.signed(_act(Did.REMOVE_WARE, ware)),
    )


def _act(did: Did, ware: Ware) -> Act:
    return Act.of(did, role=ware.role, title=ware.title, days=ware.days, price=ware.price)
