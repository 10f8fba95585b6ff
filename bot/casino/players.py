"""A player is a user in one server, with a wallet."""

import hashlib
from collections.abc import Collection, Sequence
from contextlib import suppress
from typing import NamedTuple

from bot.casino import breaks, ledger
from bot.casino.ledger import WALLET
from bot.db import Conflict, Database, Row, Statement
from bot.engine import WALLET_LIMIT

NOBODY = 0
"""The id of a player who has no wallet yet."""

_COLUMNS = f"""
    SELECT id, players.guild, players.user_id, name, {{chips}}, present, seed, ping, daily_day,
        daily_streak, topped_up_at, {breaks.ENDS}, listed, {{reserved}}, tips, daily_forgiven
    FROM players {breaks.JOINS}
"""
_SELECT = _COLUMNS.format(chips="balance, staked", reserved="reserved")
_SELECT_WITH_PURSE = (
    _COLUMNS.format(chips="COALESCE(purses.balance, 0), COALESCE(purses.staked, 0)", reserved=0)
    + "LEFT JOIN purses ON purse = :purse AND player = id"
)
ERASURE = "FROM erasures WHERE erasures.guild = :guild AND mark = :mark"
"""SQL for the row that says that someone has been erased in a server."""


class Player(NamedTuple):
    id: int
    guild: int
    user_id: int | None
    """None once the person has been erased."""
    name: str
    balance: int
    staked: int = 0
    """All that they have out: on tables, and in deposits."""
    present: int = 1
    seed: str = ""
    ping: int = 0
    daily_day: int = 0
    daily_streak: int = 0
    topped_up_at: int = 0
    break_until: int = 0
    """When they may next play. A bar counts as a break, so that one check stops both."""
    barred_until: int = 0
    listed: int = 0
    """Whether they belong on the boards: they have bet, or claimed, given or been given chips."""
    reserved: int = 0
    """Room kept in the wallet for wagers that can return more than threefold."""
    tips: int = 1
    """Whether their solo results name their mistakes."""
    daily_forgiven: int = 0

    @property
    def worth(self) -> int:
        return self.balance + self.staked

    @property
    def erasure_mark(self) -> str:
        return erasure_mark(self.guild, self.user_id or 0)

    def is_barred(self, now: float) -> bool:
        return now < self.barred_until

    @property
    def funds(self) -> int:
        """What they can stake, such that even a threefold return fits in the wallet."""
        room = WALLET_LIMIT - self.balance - 3 * self.staked - self.reserved
        return min(self.balance, room // 2)


async def find(db: Database, guild: int, user: int) -> Player | None:
    sql = f"{_SELECT} WHERE players.guild = :guild AND players.user_id = :user AND has_wallet = 1"
    rows = await db.read(sql, guild=guild, user=user)
    return Player(*rows[0]) if rows else None


async def look(db: Database, guild: int, user: int, name: str, start: int) -> Player:
    """Read a player as they are, or else as they would begin. Nothing is stored."""
    if player := await find(db, guild, user):
        return player
    sql = f"""
        SELECT MAX(forfeits_start), COALESCE(MAX(daily_day), 0), COALESCE(MAX(topped_up_at), 0),
            COALESCE((SELECT until FROM breaks WHERE user_id = :user), 0),
            COALESCE((SELECT until FROM bars WHERE bars.guild = :guild AND user_id = :user), 0)
        {ERASURE}
    """
    rows = await db.read(sql, guild=guild, user=user, mark=erasure_mark(guild, user))
    [(forfeits_start, daily_day, topped_up_at, own_break, bar)] = rows
    newcomer = Player(NOBODY, guild, user, name, balance=0 if forfeits_start else start)
    return newcomer._replace(
        daily_day=daily_day,
        topped_up_at=topped_up_at,
        break_until=max(own_break, bar),
        barred_until=bar,
    )


async def refresh(db: Database, player: Player, name: str) -> Player:
    """Note that a player has been seen in their server, under this name."""
    if player.id == NOBODY or (player.name == name and player.present):
        return player
    return await write(db, player.id, seen([(player.id, name)]))


async def is_erased(db: Database, player: Player) -> bool:
    """Whether they erased their data and have not played since, so that nobody may list them."""
    if player.listed:
        return False
    mark = player.erasure_mark
    return bool(await db.read(f"SELECT 1 {ERASURE}", guild=player.guild, mark=mark))


async def everywhere(db: Database, user: int) -> list[Player]:
    """Read every row that names a user, including those that only sign an owners' log."""
    rows = await db.read(f"{_SELECT} WHERE players.user_id = :user ORDER BY id", user=user)
    return [Player(*row) for row in rows]


def select(ids: Collection[int], purse: int = WALLET) -> Statement:
    """Make a query for `by_id`. Last in a transaction, it shows the wallets after it."""
    return Statement(*_among(ids, purse), about=tuple(ids))


def _among(ids: Collection[int], purse: int) -> tuple[str, dict[str, int]]:
    """Select some players, with the `balance` and `staked` that they have in a purse."""
    select = _SELECT if purse == WALLET else _SELECT_WITH_PURSE
    if len(ids) > 20:  # a crowd, for which named parameters would be slow to look up
        listed = ", ".join(f"{player:d}" for player in ids)
        return f"{select} WHERE id IN ({listed})", {"purse": purse}
    params = {f"p{place}": player for place, player in enumerate(ids or [0])}
    return f"{select} WHERE id IN (:{', :'.join(params)})", params | {"purse": purse}


def by_id(rows: Sequence[Row]) -> dict[int, Player]:
    return {row[0]: Player(*row) for row in rows}


async def read(db: Database, ids: Collection[int], purse: int = WALLET) -> dict[int, Player]:
    sql, params = _among(ids, purse)
    return by_id(await db.read(sql, **params))


async def write(db: Database, player: int, *statements: Statement) -> Player:
    """Store a transaction, and return a player as it left them."""
    return Player(*(await db.write(*statements, select([player])))[0])


async def enter(db: Database, guild: int, user: int, name: str, start: int, now: float) -> Player:
    """Find or make the player for someone who is using the bot. A newcomer gets `start` chips."""
    player = await find(db, guild, user)
    if player is None:
        with suppress(Conflict):
            await db.write(*_welcome(guild, user, name, start, now))
        player = await find(db, guild, user)
    if player is None:
        raise Conflict("Your data was being erased. Try again.")
    return await refresh(db, player, name)


def _welcome(guild: int, user: int, name: str, start: int, now: float) -> list[Statement]:
    values = {"guild": guild, "user": user, "name": name, "start": start, "at": int(now)}
    params = values | {"mark": erasure_mark(guild, user)}
    about = [("newcomer", guild, user)]  # with no wallet yet, they are at no table
    make_wallet = f"""
        INSERT INTO players (guild, user_id, name, listed, daily_day, topped_up_at)
        SELECT :guild, :user, :name, 0, COALESCE(MAX(daily_day), 0), COALESCE(MAX(topped_up_at), 0)
        {ERASURE}
        ON CONFLICT (user_id, guild) DO UPDATE SET
            has_wallet = 1, daily_day = excluded.daily_day, topped_up_at = excluded.topped_up_at
        WHERE players.has_wallet = 0
        RETURNING id
    """
    pay_start = f"""
        {ledger.INSERT} SELECT id, 'start', 0, id, :start, :at FROM players
        WHERE guild = :guild AND user_id = :user
            AND NOT EXISTS (SELECT 1 {ERASURE} AND forfeits_start = 1)
    """
    return [
        Statement(make_wallet, params, or_refuse="They have a wallet already.", about=about),
        Statement(pay_start, params, about=about),
    ]


def naming(guild: int, user: int, name: str) -> Statement:
    """Store someone's name where erasure will find it, and return their id. It makes no wallet."""
    sql = """
        INSERT INTO players (guild, user_id, name, has_wallet, listed)
        VALUES (:guild, :user, :name, 0, 0)
        ON CONFLICT (user_id, guild) DO UPDATE SET name = :name RETURNING id
    """
    return Statement(sql, {"guild": guild, "user": user, "name": name})


async def named(db: Database, guild: int, user: int, name: str) -> int:
    """Find the id of someone who need not have a wallet."""
    [(player,)] = await db.write(naming(guild, user, name))
    return int(player)


def erasure_mark(guild: int, user: int) -> str:
    return hashlib.sha256(f"{guild}:{user}".encode()).hexdigest()


def seen(names: Collection[tuple[int, str]]) -> Statement:
    """Note that these players are in their server, under these names."""
    sql = "UPDATE players SET name = :name, present = 1 WHERE id = :id AND user_id IS NOT NULL"
    return Statement(sql, [{"id": player, "name": name} for player, name in names])


def gone(players: Collection[int]) -> Statement:
    """Note that these players have left their server. Their chips wait for them."""
    sql = "UPDATE players SET present = 0 WHERE id = :id"
    return Statement(sql, [{"id": player} for player in players])


async def set_seed(db: Database, player: int, seed: str) -> Player:
    sql = "UPDATE players SET seed = :seed WHERE id = :id AND user_id IS NOT NULL"
    return await write(db, player, Statement(sql, {"id": player, "seed": seed}))


async def toggle_ping(db: Database, player: int) -> Player:
    sql = "UPDATE players SET ping = 1 - ping WHERE id = :id"
    return await write(db, player, Statement(sql, {"id": player}))


async def set_tips(db: Database, player: int, *, on: bool) -> Player:
    sql = "UPDATE players SET tips = :tips WHERE id = :id AND user_id IS NOT NULL"
    return await write(db, player, Statement(sql, {"id": player, "tips": int(on)}))


async def balances(db: Database, guild: int) -> list[tuple[int, int, str]]:
    """List each user's id, worth and name, richest first. Staked chips count as theirs."""
    sql = """
        SELECT user_id, balance + staked, name FROM players
        WHERE guild = :guild AND user_id IS NOT NULL AND has_wallet = 1 ORDER BY 2 DESC, 1
    """
    rows = await db.report(sql, guild=guild)
    return [(user, worth, name) for user, worth, name in rows]
