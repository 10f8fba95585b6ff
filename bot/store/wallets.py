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


async def claim(db: Database, casino: Casino, player: Player, key: int, now: float) -> Claim:
    """Pay today's chips or, if those are had and the player is broke, a top-up."""
    today = int(now) // DAY
    params = {"id": player.id, "today": today, "now": int(now), "worth": player.worth}
    if player.daily_day < today and casino.daily_chips:
        streak = player.daily_streak + 1 if player.daily_day == today - 1 else 1
        reason, amount, params["streak"] = Reason.DAILY, casino.daily(streak), streak
        change = "daily_day = :today, daily_streak = :streak WHERE daily_day < :today"
    else:
        _check_broke(casino, player, await given_today(db, player, now), now)
        reason, amount = Reason.TOP_UP, casino.top_up - player.worth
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


def _check_broke(casino: Casino, player: Player, given: int, now: float) -> None:
    daily = (
        f"You have had today's chips. The next come <t:{next_day(now)}:R>, at midnight UTC."
        if casino.daily_chips
        else "This server has no daily chips."
    )
    if player.worth >= casino.rules.min_bet * CHIP:
        raise Refusal(f"{daily} If you go broke, `/daily` tops you up.")
    if player.worth + given >= casino.rules.min_bet * CHIP:
        raise Refusal(f"{daily} There is no top-up on a day when you have given chips away.")
    if now < player.topped_up_at + TOP_UP_EVERY:
        raise Refusal(f"{daily} Your next top-up is <t:{player.topped_up_at + TOP_UP_EVERY}:R>.")


async def give(
    db: Database, casino: Casino, giver: Player, taker: Player, amount: int, key: int, now: float
) -> Player:
    """Move chips between wallets. The cap binds both ends, so many accounts cannot feed one.

    An erasure hides the day's gifts, so it counts as using up that day's cap.
    """
    cap = casino.gift_cap * CHIP
    reset = f"The cap starts afresh <t:{next_day(now)}:R>; try less until then."

    def within_cap(end: str, player: Player, refusal: str) -> Statement:
        sql = f"""
            SELECT 1 FROM players WHERE id = :player AND user_id IS NOT NULL
                AND {_gifts_today(end)} <= :cap
                AND NOT EXISTS (
                    SELECT 1 FROM erasures
                    WHERE guild = :guild AND mark = :mark AND erased_day = :today
                )
        """
        today, mark = int(now) // DAY, players.erasure_mark(player.guild, player.user_id or 0)
        params = {"player": player.id, "guild": player.guild, "mark": mark, "cap": cap}
        params |= {"today": today, "midnight": today * DAY}
        return Statement(sql, params, or_refuse=f"{refusal} {figure(cap)} a day. {reset}")

    return await players.write(
        db,
        giver.id,
        Transfer(key, Reason.GIFT, giver.id, taker.id, amount).at(now),
        within_cap("payer", giver, "That would pass your cap: you can give"),
        within_cap("payee", taker, "That would pass their cap: a player can be given"),
    )
