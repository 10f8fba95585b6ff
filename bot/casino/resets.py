"""The end of a season, a slice of players at a time.

From `beginning` to `ending`, the database refuses every other transfer in that server. The season's
number changes only at the end, so nobody sees its standings until they are whole.
"""

from collections.abc import Sequence
from typing import NamedTuple

from bot.casino import breaks, ledger
from bot.db import Conflict, Database, Statement, slices
from bot.engine import Message

SLICE = "guild = :guild AND id > :done AND id <= :last"
_NEXT = (
    f"SELECT id FROM players WHERE guild = :guild AND id > :done ORDER BY id LIMIT {slices.ROWS}"
)
_FORGIVE = f"""
    UPDATE erasures SET forfeits_start = 0, daily_day = 0, topped_up_at = 0, erased_day = 0
    WHERE guild = :guild AND mark IN (
        SELECT mark FROM erasures WHERE guild = :guild AND forfeits_start = 1 LIMIT {slices.ROWS}
    ) RETURNING 1
"""
_STEPS = (
    "UPDATE resets SET done = :last WHERE guild = :guild",
    # The sum keeps the query off the boards' index, which would take it through the whole server.
    f"""
    INSERT INTO standings SELECT guild, :season, id, balance, 1 FROM players
    WHERE {SLICE} AND user_id IS NOT NULL AND present + listed = 2 AND id NOT IN ({breaks.BARRED})
    """,
    f"{ledger.setting_balances(ledger.Reason.SEASON, ':start')} AND {SLICE} AND has_wallet = 1",
)
_STAKED = Message("The season cannot end with {currency} in play. Try again.")


class Reset(NamedTuple):
    guild: int
    season: int
    start: int
    key: int
    at: int
    done: int = 0


async def find(db: Database, guild: int) -> Reset | None:
    rows = await db.read_after_writes("SELECT * FROM resets WHERE guild = :guild", guild=guild)
    return Reset(*rows[0]) if rows else None


async def unfinished(db: Database) -> list[int]:
    return [guild for (guild,) in await db.read("SELECT guild FROM resets")]


async def check_none(db: Database, guild: int) -> None:
    if await db.read("SELECT 1 FROM resets WHERE guild = :guild", guild=guild):
        raise Conflict.mid_reset()


async def check_no_stakes(db: Database, guild: int) -> None:
    """Refuse any stakes. This reads every wallet, so the writer checks only for newer ones."""
    sql = "SELECT 1 FROM players WHERE guild = :guild AND staked > 0 LIMIT 1"
    if await db.report(sql, guild=guild):
        raise Conflict(_STAKED)


def beginning(reset: Reset) -> list[Statement]:
    params = reset._asdict()
    over = Message("Season {season} has ended already.", season=reset.season)
    is_running = "SELECT 1 FROM casinos WHERE guild = :guild AND season = :season"
    no_stakes = """
        SELECT 1 WHERE NOT EXISTS (
            SELECT 1 FROM tables WHERE guild = :guild AND busy = 1 AND purse = 0 AND stakes <> '[]'
        ) AND NOT EXISTS (
            SELECT 1 FROM deposits JOIN players ON id = player WHERE guild + 0 = :guild
        )
    """
    return [
        Statement(is_running, params, or_refuse=over),
        Statement(no_stakes, params, or_refuse=_STAKED),
        Statement(f"INSERT INTO resets VALUES (:{', :'.join(Reset._fields)})", params),
    ]


async def carry_out(db: Database, reset: Reset, own_steps: Sequence[str] = ()) -> None:
    """Reset the wallets, going on from wherever an earlier try got to."""
    params = reset._asdict()
    # First, so that an erased person who returns meanwhile gets starting chips from one or other.
    await slices.repeat(db, Statement(_FORGIVE, params))
    players = await db.read(_NEXT, **params)
    while players:
        this = params | {"last": players[-1][0]}
        params = params | {"done": this["last"]}
        steps = [Statement(sql, this) for sql in (*own_steps, *_STEPS)]
        players = await slices.write(db, *steps, Statement(_NEXT, params))


def ending(reset: Reset) -> list[Statement]:
    params = reset._asdict()
    return [
        Statement("DELETE FROM resets WHERE guild = :guild", params),
        Statement("UPDATE casinos SET season = season + 1 WHERE guild = :guild", params),
    ]
