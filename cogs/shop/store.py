"""What each shop sells, what players have bought, and the titles that they wear.

A role is paid for first, and is pending until it has been either given or refunded. Each purchase
has an award of its own, so a refund leaves alone the time that was bought before.
"""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from bot.casino import deposits, ledger
from bot.casino.days import DAY
from bot.casino.ledger import HOUSE, Reason, Transfer
from bot.casino.log import Action, Actor
from bot.chat.roles import awards
from bot.db import Database, Statement
from bot.engine import Message, Refusal
from bot.personal import SAME_AS_WALLET, Stored, as_stored, chips, discord_id, flag, optional
from cogs.shop.rules import MOST_ITEMS, Item

LISTED, REMOVED, READY, TAKEN = "list-ware", "remove-ware", "list-ready-titles", "take-title"
"""The codes of its lines in the owners' log."""

SOURCE = "shop:"
"""How the source of a bought role's award begins."""

NOT_THEIRS = Message("They no longer have that title.")

_ONE = "FROM wares WHERE guild = :guild AND id = :id"
_GONE = Message("That item was changed or removed. Open `/shop` again.")
_PENDING = "player = :player AND key = :key AND state = 'pending'"

_TERMS = {
    "role_id": discord_id("role"),
    "days": optional("days"),
    "title": optional("title"),
    "price": chips("price"),
}
TABLES = (
    Stored(
        "purchases",
        "purchases",
        {**_TERMS, "worn": flag("worn"), **as_stored("at", "state")},
        order="at, key",
        left_out={"guild": SAME_AS_WALLET},
    ),
    Stored(
        "wares",
        "listed_in_shop",
        _TERMS,
        whose="guild = :guild AND sponsor = :player",
        order="id",
        erase=(),
    ),
)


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
    """`pending`, `delivered` or `refunded`, or `taken` for a title that staff took back."""
    worn: int

    @property
    def source(self) -> str:
        return f"{SOURCE}{self.key}"

    @property
    def is_owned_title(self) -> bool:
        return bool(self.title) and self.state == "delivered"


async def shelf(db: Database, guild: int) -> list[Item]:
    sql = "SELECT * FROM wares WHERE guild = :guild ORDER BY price, id"
    return [Item(*row) for row in await db.read(sql, guild=guild)]


async def item(db: Database, guild: int, id: int) -> Item:
    if rows := await db.read(f"SELECT * {_ONE}", guild=guild, id=id):
        return Item(*rows[0])
    raise Refusal(_GONE)


async def put_up(db: Database, actor: Actor, item: Item) -> None:
    """List an item, in place of the same title, or of the same role for the same time."""
    same = "guild = :guild AND role = :role AND title = :title AND days = :days"
    await db.write(
        Statement(f"DELETE FROM wares WHERE {same}", item._asdict()),
        *_adding(item),
        *actor.signed(_action(LISTED, item)),
    )


def adding_titles(items: Sequence[Item]) -> list[Statement]:
    """List titles, or refuse them all if one is for sale already."""
    absent = (
        "SELECT 1 WHERE NOT EXISTS (SELECT 1 FROM wares WHERE guild = :guild AND title = :title)"
    )
    listed = Message("Those titles are in the shop already.")
    checks = [Statement(absent, item._asdict(), or_refuse=listed) for item in items]
    return checks + [step for item in items for step in _adding(item)]


def _adding(item: Item) -> list[Statement]:
    params = item._asdict()
    full = Message("The shop holds {most} items. Remove one first.", most=MOST_ITEMS)
    return [
        Statement(
            "INSERT INTO wares VALUES (:id, :guild, :role, :title, :days, :price, :sponsor)", params
        ),
        Statement(
            f"SELECT 1 WHERE (SELECT COUNT(*) FROM wares WHERE guild = :guild) <= {MOST_ITEMS}",
            params,
            or_refuse=full,
        ),
    ]


async def times_logged(db: Database, guild: int, name: str) -> int:
    """Count the lines of the owners' log that have this code, or that change this setting."""
    sql = "SELECT COUNT(*) FROM owner_log WHERE guild = :guild AND deed LIKE :name ESCAPE '!'"
    exactly = name.replace("_", "!_")  # or it would match a reason that has a space there
    [(count,)] = await db.report(sql, guild=guild, name=f'%"{exactly}"%')
    return int(count)


async def take_down(db: Database, actor: Actor, item: Item) -> None:
    await db.write(
        Statement(f"DELETE {_ONE} RETURNING id", item._asdict(), or_refuse=_GONE),
        *actor.signed(_action(REMOVED, item)),
    )


def _action(code: str, item: Item) -> Action:
    return Action.of(code, role=item.role, title=item.title, days=item.days, price=item.price)


async def of_player(db: Database, player: int) -> list[Purchase]:
    sql = "SELECT * FROM purchases WHERE player = :player ORDER BY at, key"
    return [Purchase(*row) for row in await db.read(sql, player=player)]


async def pending(db: Database) -> list[Purchase]:
    rows = await db.report("SELECT * FROM purchases WHERE state = 'pending'")
    return [Purchase(*row) for row in rows]


async def buy(db: Database, item: Item, player: int, seen: int, key: int, now: float) -> Purchase:
    """Pay for an item. `seen` is how many purchases they had made when they saw the offer."""
    state = "pending" if item.role else "delivered"
    terms = (item.guild, item.role, item.title, item.days, item.price)
    purchase = Purchase(player, key, *terms, int(now), state, worn=0)
    params = purchase._asdict() | {"seen": seen}
    await db.write(
        Statement(f"SELECT 1 {_ONE}", item._asdict(), or_refuse=_GONE),
        Statement(
            """
            SELECT 1 FROM players WHERE id = :player AND user_id IS NOT NULL
                AND (SELECT COUNT(*) FROM purchases WHERE player = :player) = :seen
            """,
            params,
            or_refuse=Message(
                "You just bought something, so this was not charged. Open `/shop` again."
            ),
        ),
        Statement(
            """
            SELECT 1 WHERE NOT EXISTS (
                SELECT 1 FROM purchases WHERE player = :player AND state = 'pending'
            )
            """,
            params,
            or_refuse=Message("Your last purchase is on its way. Wait a minute."),
        ),
        *_paying(purchase),
        Statement(f"INSERT INTO purchases VALUES (:{', :'.join(Purchase._fields)})", params),
        *(_owing(purchase, item.sponsor) if item.role else [wearing(player, key)]),
    )
    return purchase


def _paying(purchase: Purchase) -> list[Statement]:
    """Take the price. A role's is a deposit until it is given, so no reset can miss it."""
    player, key, price, at = purchase.player, purchase.key, purchase.price, purchase.at
    if purchase.role:
        return deposits.paying_in(Reason.PURCHASE, player, key, price, key, at)
    return [Transfer(key, Reason.PURCHASE, player, HOUSE, price).at(at)]


def _owing(purchase: Purchase, sponsor: int) -> list[Statement]:
    """Owe the buyer a role, from when the time that they have bought of it ends."""
    sql = f"""
        INSERT INTO holdings VALUES (:guild, :role, :player, :source, :sponsor, (
            SELECT COALESCE(MAX(until), :at) FROM holdings
            WHERE player = :player AND role = :role AND source LIKE '{SOURCE}%' AND until > :at
        ) + :seconds, 'owed')
    """
    more = {"source": purchase.source, "sponsor": sponsor, "seconds": purchase.days * DAY or None}
    owe = Statement(sql, purchase._asdict() | more)
    return [owe, awards.settling(purchase.player, purchase.role)]


async def conclude(db: Database, purchase: Purchase, now: float) -> bool:
    """Keep the chips if the role has been given, or else return them. True if they are kept.

    Only a pending purchase is touched, so this may be repeated.
    """
    award = "player = :player AND source = :source"
    is_given = f"EXISTS (SELECT 1 FROM holdings WHERE {award} AND holdings.state = 'given')"
    is_pending = f"EXISTS (SELECT 1 FROM purchases WHERE {_PENDING})"
    steps = (
        *deposits.forfeiting(Reason.PURCHASE, "player = :player AND purse = :key"),
        f"UPDATE purchases SET state = 'delivered' WHERE {_PENDING} AND {is_given}",
        ledger.paying(
            Reason.SHOP_REFUND, "CAST(:price AS BIGINT)", f"WHERE id = :player AND {is_pending}"
        ),
        # Ended, not deleted: Discord may have given the role and lost its answer.
        f"UPDATE holdings SET until = 0 WHERE {award} AND {is_pending}",
        f"UPDATE purchases SET state = 'refunded' WHERE {_PENDING}",
    )
    is_kept = (
        "SELECT 1 FROM purchases WHERE player = :player AND key = :key AND state = 'delivered'"
    )
    params = purchase._asdict() | {"source": purchase.source, "at": int(now)}
    statements = [Statement(sql, params) for sql in steps]
    settle = awards.settling(purchase.player, purchase.role)
    return bool(await db.write(*statements, settle, Statement(is_kept, params)))


def wearing(player: int, key: int) -> Statement:
    """Wear the title of this purchase, or none for 0. One that was taken back changes nothing."""
    sql = """
        UPDATE purchases SET worn = CASE WHEN key = :key THEN 1 ELSE 0 END
        WHERE player = :player AND role = 0 AND NOT EXISTS (
            SELECT 1 FROM purchases WHERE player = :player AND key = :key AND state = 'taken'
        )
    """
    return Statement(sql, {"player": player, "key": key})


async def take_back(db: Database, actor: Actor, title: Purchase) -> None:
    """Take a title from its buyer. The purchase stays, so that its old Buy button stays spent."""
    sql = """
        UPDATE purchases SET state = 'taken', worn = 0
        WHERE player = :player AND key = :key AND state = 'delivered' RETURNING 1
    """
    await db.write(
        Statement(sql, title._asdict(), or_refuse=NOT_THEIRS),
        *actor.signed(Action.of(TAKEN, title=title.title), title.player),
    )


async def titles_worn(db: Database, players: Collection[int]) -> dict[int, str]:
    listed = ", ".join(f"{player:d}" for player in players or [0])
    sql = f"SELECT player, title FROM purchases WHERE player IN ({listed}) AND worn = 1"
    return {row[0]: row[1] for row in await db.read(sql)}
