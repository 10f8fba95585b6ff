"""Stores dailies, top-ups and gifts. The guards here keep racing requests within the rules."""

from typing import Literal, NamedTuple

from bot.casino import Casino, players
from bot.casino.ledger import HOUSE, Reason, Transfer
from bot.casino.players import Player
from bot.db import Database, Statement
from bot.engine import CHIP, Message
from bot.personal import SAME_AS_WALLET, Field, Stored, as_stored, chips, discord_id, flag, optional
from cogs.wallet import rules

ERASED_TODAY = f"EXISTS (SELECT 1 {players.ERASURE} AND erased_day = :today)"

End = Literal["payer", "payee"]

_KIND = Field("CASE is_duel WHEN 1 THEN 'duel' ELSE 'tournament' END")
_ENTRY = {
    "contest": discord_id("contest"),
    "kind": _KIND,
    "channel_id": discord_id("channel"),
    **as_stored("season", "at", "place"),
    "buy_in": chips("paid"),
    "stack": chips("stack"),
    "prize": chips("prize"),
    "won": flag("won"),
    "absent": flag("absent"),
    "counts_as_gift": flag("capped"),
    "counted_as_given": chips("lost"),
    "counted_as_received": chips("gained"),
}
TABLES = (
    Stored(
        "entries",
        "contests",
        _ENTRY,
        join="contests ON id = contest",
        order="contest",
        left_out={"guild": SAME_AS_WALLET},
        erase=(),
    ),
    Stored(
        "contests",
        "contests_offered",
        {
            "contest": discord_id("id"),
            "kind": _KIND,
            "by_you": flag("host = :player"),
            "by_staff": flag("by_staff"),
            "channel_id": discord_id("channel"),
            "role_id": discord_id("role"),
            **as_stored("opened_at", "starts_at", "state"),
            "ended_at": optional("ended_at"),
            "why_called_off": optional("why"),
        },
        whose="guild = :guild AND :player IN (host, invited)",
        order="id",
        erase=(),
    ),
    Stored(
        "purses",
        "contest_stacks",
        {"contest": discord_id("purse"), "balance": chips("balance"), "staked": chips("staked")},
        whose="player = :player AND purse IN (SELECT contest FROM entries WHERE player = :player)",
        order="purse",
        erase=(),
    ),
)


class Claim(NamedTuple):
    reason: Reason
    amount: int
    player: Player


async def due(
    db: Database, casino: Casino, player: Player, now: float
) -> rules.Daily | rules.TopUp:
    given = await gifts(db, casino, player, "payer", now)
    return rules.due(casino, player, given.total, now)


async def claim(db: Database, casino: Casino, player: Player, key: int, now: float) -> Claim:
    """Pay what is `due`, once."""
    owed = await due(db, casino, player, now)
    today = casino.day(now).number
    params = {"id": player.id, "today": today, "now": int(now), "worth": player.worth}
    if isinstance(owed, rules.Daily):
        reason = Reason.DAILY
        params |= {"streak": owed.streak, "forgiven": owed.forgiven}
        change = """daily_day = :today, daily_streak = :streak, daily_forgiven = :forgiven
            WHERE daily_day NOT BETWEEN :today AND :today + 1"""
    else:
        reason = Reason.TOP_UP
        params["last"] = player.topped_up_at
        change = "topped_up_at = :now WHERE topped_up_at = :last AND balance + staked = :worth"
    once = Statement(
        f"UPDATE players SET {change} AND id = :id AND user_id IS NOT NULL RETURNING id",
        params,
        or_refuse=Message("Your wallet just changed. Try again."),
    )
    paid = Transfer(key, reason, HOUSE, player.id, owed.amount).at(now)
    return Claim(reason, owed.amount, await players.write(db, player.id, once, paid))


async def gifts(db: Database, casino: Casino, player: Player, end: End, now: float) -> rules.Gifts:
    """Read what a player has given or been given today."""
    sql = f"SELECT {gifts_today(end)}, {ERASED_TODAY}"
    [(total, was_erased)] = await db.read(sql, **day_params(player, now, casino))
    return rules.Gifts(int(total), bool(was_erased))


async def give(
    db: Database, casino: Casino, giver: Player, taker: Player, amount: int, key: int, now: float
) -> Player:
    def within_cap(end: End, player: Player) -> Statement:
        return Statement(
            f"""
            SELECT 1 FROM players WHERE id = :player AND user_id IS NOT NULL
                AND NOT {ERASED_TODAY} AND {gifts_today(end)} <= CAST(:cap AS BIGINT)
            """,
            day_params(player, now, casino) | {"cap": casino.gift_cap * CHIP},
            or_refuse=Message("Another gift used up the daily cap. Try a smaller one."),
        )

    return await players.write(
        db,
        giver.id,
        Transfer(key, Reason.GIFT, giver.id, taker.id, amount).at(now),
        within_cap("payer", giver),
        within_cap("payee", taker),
    )


def gifts_today(end: End, player: str = ":player") -> str:
    """Build the SQL for a player's gifts since midnight, and what their contests count as gifts.

    An open contest counts for the most that is at stake.
    """
    moved = {"payer": "lost", "payee": "gained"}[end]
    return f"""((
        SELECT COALESCE(CAST(SUM(amount) AS BIGINT), 0) FROM transfers
        WHERE {end} = {player} AND {end} > 0 AND transfers.at >= :midnight AND reason = 'gift'
    ) + (
        SELECT COALESCE(CAST(SUM({moved}) AS BIGINT), 0) FROM entries AS counted
        WHERE counted.player = {player} AND counted.capped = 1
            AND (counted.place IS NULL OR counted.at >= :midnight)
    ))"""


def day_params(player: Player, now: float, casino: Casino) -> dict[str, object]:
    day = casino.day(now)
    return {
        "player": player.id,
        "guild": player.guild,
        "mark": player.erasure_mark,
        "today": day.number,
        "midnight": day.began,
    }
