"""Chips that come and go away from the tables: the daily, the top-up and gifts."""

from typing import NamedTuple

from bot.casino import Casino
from bot.engine import CHIP, Refusal, figure
from bot.store import players
from bot.store.database import Database
from bot.store.driver import Statement
from bot.store.ledger import HOUSE, Reason, Transfer
from bot.store.players import Player

DAY = 24 * 3600
TOP_UP_EVERY = 3600


class Claim(NamedTuple):
    reason: Reason
    amount: int
    player: Player


def next_day(now: float) -> int:
    """When the next UTC calendar day begins."""
    return (int(now) // DAY + 1) * DAY


async def due(db: Database, casino: Casino, player: Player, now: float) -> tuple[Reason, int]:
    """What `claim` would pay: today's chips or, if those are had and they are broke, a top-up."""
    if player.daily_day < int(now) // DAY and casino.daily_chips:
        return Reason.DAILY, casino.daily(_streak(player, now))
    # The day's gifts come off a top-up, or it could be handed to a friend every hour.
    level = casino.top_up - await given_today(db, player, now)
    _check_broke(casino, player, level, now)
    return Reason.TOP_UP, level - player.worth


def _streak(player: Player, now: float) -> int:
    return player.daily_streak + 1 if player.daily_day == int(now) // DAY - 1 else 1


async def claim(db: Database, casino: Casino, player: Player, key: int, now: float) -> Claim:
    """Pay what is `due`, once."""
    reason, amount = await due(db, casino, player, now)
    params = {"id": player.id, "today": int(now) // DAY, "now": int(now), "worth": player.worth}
    if reason is Reason.DAILY:
        params["streak"] = _streak(player, now)
        change = "daily_day = :today, daily_streak = :streak WHERE daily_day < :today"
    else:
        params["due"] = int(now) - TOP_UP_EVERY
        change = "topped_up_at = :now WHERE topped_up_at <= :due AND balance + staked = :worth"
    once = Statement(
        f"UPDATE players SET {change} AND id = :id AND user_id IS NOT NULL RETURNING id",
        params,
        or_refuse="Your chips changed just then, so nothing was paid. See `/balance`.",
    )
    paid = Transfer(key, reason, HOUSE, player.id, amount).at(now)
    return Claim(reason, amount, await players.write(db, player.id, once, paid))


async def given_today(db: Database, player: Player, now: float) -> int:
    sql = f"SELECT {_gifts_today('payer')}"
    [(given,)] = await db.read(sql, player=player.id, midnight=next_day(now) - DAY)
    return int(given)


def _gifts_today(end: str) -> str:
    """SQL for what a player has given (`payer`) or been given (`payee`) since midnight."""
    return f"""(
        SELECT COALESCE(CAST(SUM(amount) AS BIGINT), 0) FROM transfers
        WHERE {end} = :player AND {end} > 0 AND at >= :midnight AND reason = 'gift'
    )"""


def _check_broke(casino: Casino, player: Player, level: int, now: float) -> None:
    daily = (
        f"You have had today's chips. The next come <t:{next_day(now)}:R>, at midnight UTC."
        if casino.daily_chips
        else "This server has no daily chips."
    )
    least = casino.rules.min_bet * CHIP
    if level < least:
        raise Refusal(
            f"{daily} You have given chips away today, which come off a top-up, so there is "
            f"none until <t:{next_day(now)}:t>."
        )
    if player.worth >= least:
        raise Refusal(f"{daily} If you go broke, `/daily` tops you up to {figure(level)}.")
    if now < player.topped_up_at + TOP_UP_EVERY:
        raise Refusal(f"{daily} Your next top-up is <t:{player.topped_up_at + TOP_UP_EVERY}:R>.")


async def room_to_give(db: Database, casino: Casino, giver: Player, now: float) -> int:
    return await _room(db, casino, giver, "payer", now)


async def room_to_take(db: Database, casino: Casino, taker: Player, now: float) -> int:
    return await _room(db, casino, taker, "payee", now)


async def _room(db: Database, casino: Casino, player: Player, end: str, now: float) -> int:
    [(room,)] = await db.read(f"SELECT {_cap_left(end)}", **_cap_params(casino, player, now))
    return max(int(room), 0)


def _cap_left(end: str) -> str:
    """SQL for what is left of a cap. An erasure hides the day's gifts, so it uses the cap up."""
    return f"""(
        CASE WHEN EXISTS (SELECT 1 {players.ERASURE} AND erased_day = :today)
        THEN 0 ELSE CAST(:cap AS BIGINT) END - {_gifts_today(end)}
    )"""


def _cap_params(casino: Casino, player: Player, now: float) -> dict[str, object]:
    today = int(now) // DAY
    return {
        "player": player.id,
        "guild": player.guild,
        "mark": players.erasure_mark(player.guild, player.user_id or 0),
        "cap": casino.gift_cap * CHIP,
        "today": today,
        "midnight": today * DAY,
    }


async def give(
    db: Database, casino: Casino, giver: Player, taker: Player, amount: int, key: int, now: float
) -> Player:
    """Move chips between wallets. The cap binds both ends, so many accounts cannot feed one."""

    def within_cap(end: str, player: Player, whose: str) -> Statement:
        return Statement(
            f"""
            SELECT 1 FROM players
            WHERE id = :player AND user_id IS NOT NULL AND {_cap_left(end)} >= 0
            """,
            _cap_params(casino, player, now),
            or_refuse=f"That would pass {whose} cap, as another gift came just then. "
            "Try again to see how much room is left.",
        )

    return await players.write(
        db,
        giver.id,
        Transfer(key, Reason.GIFT, giver.id, taker.id, amount).at(now),
        within_cap("payer", giver, "your"),
        within_cap("payee", taker, "their"),
    )
