"""Storing dailies, top-ups and gifts. Their rules are in `bot.casino`; the guards here only keep
racing requests within them."""

from typing import NamedTuple

from bot.casino import Casino, dailies, gifts
from bot.engine import CHIP, Message
from bot.store import players
from bot.store.database import Database
from bot.store.driver import Statement
from bot.store.ledger import HOUSE, Reason, Transfer
from bot.store.players import Player

ERASED_TODAY = f"EXISTS (SELECT 1 {players.ERASURE} AND erased_day = :today)"
_IN_UTC = Casino()


class Claim(NamedTuple):
    reason: Reason
    amount: int
    player: Player


async def due(
    db: Database, casino: Casino, player: Player, now: float
) -> dailies.Daily | dailies.TopUp:
    given = await given_today(db, player, now, casino)
    return dailies.due(casino, player, given.total, now)


async def claim(db: Database, casino: Casino, player: Player, key: int, now: float) -> Claim:
    """Pay what is `due`, once."""
    owed = await due(db, casino, player, now)
    today = casino.day(now).number
    params = {"id": player.id, "today": today, "now": int(now), "worth": player.worth}
    if isinstance(owed, dailies.Daily):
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
        or_refuse=Message(
            "Your {currency} changed just then, so nothing was paid. See `/balance`."
        ),
    )
    paid = Transfer(key, reason, HOUSE, player.id, owed.amount).at(now)
    return Claim(reason, owed.amount, await players.write(db, player.id, once, paid))


async def given_today(
    db: Database, player: Player, now: float, casino: Casino = _IN_UTC
) -> gifts.Today:
    return await _today(db, player, "payer", now, casino)


async def received_today(
    db: Database, player: Player, now: float, casino: Casino = _IN_UTC
) -> gifts.Today:
    return await _today(db, player, "payee", now, casino)


async def give(
    db: Database, casino: Casino, giver: Player, taker: Player, amount: int, key: int, now: float
) -> Player:
    def within_cap(end: str, player: Player, refusal: Message) -> Statement:
        return Statement(
            f"""
            SELECT 1 FROM players WHERE id = :player AND user_id IS NOT NULL
                AND NOT {ERASED_TODAY} AND {gifts_today(end)} <= CAST(:cap AS BIGINT)
            """,
            day_params(player, now, casino) | {"cap": casino.gift_cap * CHIP},
            or_refuse=refusal,
        )

    givers_cap = Message(
        "That would pass your cap, as another gift came just then. "
        "Try again to see how much room is left."
    )
    takers_cap = Message(
        "That would pass their cap, as another gift came just then. "
        "Try again to see how much room is left."
    )
    return await players.write(
        db,
        giver.id,
        Transfer(key, Reason.GIFT, giver.id, taker.id, amount).at(now),
        within_cap("payer", giver, givers_cap),
        within_cap("payee", taker, takers_cap),
    )


async def _today(db: Database, player: Player, end: str, now: float, casino: Casino) -> gifts.Today:
    sql = f"SELECT {gifts_today(end)}, {ERASED_TODAY}"
    [(total, was_erased)] = await db.read(sql, **day_params(player, now, casino))
    return gifts.Today(int(total), bool(was_erased))


def gifts_today(end: str, player: str = ":player") -> str:
    """SQL for what a player has given (`payer`) or been given (`payee`) since midnight.

    Members' own contests count too: while one is open, by the most that it could move.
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
        "mark": players.erasure_mark(player.guild, player.user_id or 0),
        "today": day.number,
        "midnight": day.began,
    }
