"""Each server's weekly totals, and how far through the ledger they go."""

from collections import Counter
from collections.abc import Sequence

from bot.casino import days
from bot.db import Database, Params, Row, Statement
from bot.personal import Per, Stored
from cogs.activity.rules import Week

_TOTALS = ("activity_weeks", "activity_chips")
TABLES = tuple(Stored(table, per=Per.NOBODY) for table in (*_TOTALS, "activity_cursor"))

BILLION = 10**9

_CURSOR = "SELECT COALESCE(MAX(transfer), 0) FROM activity_cursor"
_MOVE_CURSOR = """
    INSERT INTO activity_cursor VALUES (1, :last)
    ON CONFLICT (id) DO UPDATE SET transfer = :last WHERE activity_cursor.transfer = :after
    RETURNING 1
"""
_NOT_ERASED = "EXISTS (SELECT 1 FROM players WHERE guild = :guild)"
_PLAY = ("guild", "monday", "players", "newcomers", "returned", "ledger_hands", "tallied_hands")
_ADD_PLAY = f"""
    INSERT INTO activity_weeks AS old SELECT :{", :".join(_PLAY)} WHERE {_NOT_ERASED}
    ON CONFLICT (guild, monday) DO UPDATE SET
        players = old.players + :players,
        newcomers = old.newcomers + :newcomers,
        returned = old.returned + :returned,
        ledger_hands = old.ledger_hands + :ledger_hands,
        tallied_hands = CASE WHEN old.tallied_hands > :tallied_hands
            THEN old.tallied_hands ELSE :tallied_hands END
"""
_ADD_CHIPS = f"""
    INSERT INTO activity_chips AS old
    SELECT :guild, :monday, :reason, :billions, :rest WHERE {_NOT_ERASED}
    ON CONFLICT (guild, monday, reason) DO UPDATE SET
        billions = old.billions + :billions, rest = old.rest + :rest
"""
_BETWEEN = "guild = :guild AND monday BETWEEN :first AND :last"


async def cursor(db: Database) -> int:
    """Read the id of the last transfer that has been counted."""
    [(transfer,)] = await db.report(_CURSOR)
    return int(transfer)


def adding(after: int, last: int, play: Sequence[Row], chips: Sequence[Row]) -> list[Statement]:
    """Add a batch's sums and move the cursor. It is refused if the cursor has moved already."""
    counts: list[Params] = [dict(zip(_PLAY, map(int, row), strict=True)) for row in play]
    amounts: list[Params] = [
        {"guild": guild, "monday": monday, "reason": reason}
        | {"billions": amount // BILLION, "rest": amount % BILLION}
        for guild, monday, reason, amount in chips
    ]
    return [
        Statement(_MOVE_CURSOR, {"after": after, "last": last}, or_refuse="They are counted."),
        Statement(_ADD_PLAY, counts),
        Statement(_ADD_CHIPS, amounts),
    ]


async def uncounted_since(db: Database) -> int | None:
    """Read the time of the next transfer to be counted, if there is one."""
    rows = await db.report(f"SELECT at FROM transfers WHERE id > ({_CURSOR}) ORDER BY id LIMIT 1")
    return rows[0][0] if rows else None


async def weeks(db: Database, guild: int, mondays: range) -> list[Week]:
    """Read some weeks, including any in which nothing happened."""
    span = {"guild": guild, "first": mondays[0], "last": mondays[-1]}
    chips = {monday: Counter[str]() for monday in mondays}
    sql = f"SELECT monday, reason, billions, rest FROM activity_chips WHERE {_BETWEEN}"
    for monday, reason, billions, rest in await db.report(sql, **span):
        chips[monday][reason] = billions * BILLION + rest
    sql = f"SELECT {', '.join(_PLAY[1:])} FROM activity_weeks WHERE {_BETWEEN}"
    rows = await db.report(sql, **span)
    came_back = {monday - days.WEEK: returned for monday, _, _, returned, *_ in rows}
    found = {monday: Week(monday, chips[monday]) for monday in mondays}
    for monday, players, newcomers, _, *hands in rows:
        back = min(came_back.get(monday, 0), newcomers)  # a change of zone can move a first bet
        found[monday] = Week(monday, chips[monday], players, max(hands), newcomers, back)
    return list(found.values())


async def drop_erased(db: Database) -> None:
    """Delete what a batch stored at the very moment that another process erased its server."""
    for table in _TOTALS:
        sql = f"""
            SELECT guild FROM (SELECT DISTINCT guild FROM {table}) AS counted
            WHERE NOT EXISTS (SELECT 1 FROM players WHERE players.guild = counted.guild)
        """
        for (guild,) in await db.report(sql):
            await db.write(Statement(f"DELETE FROM {table} WHERE guild = :guild", {"guild": guild}))
