"""The rules of free chips and of gifts.

The gift cap binds both ends, so that many accounts cannot feed one.
"""

from typing import NamedTuple

from bot.casino.days import DAY
from bot.casino.players import Player
from bot.casino.settings import Casino
from bot.engine import CHIP, Message, Refusal
from bot.text.amounts import Bounds
from cogs.wallet import streaks
from cogs.wallet.streaks import Streak

TOP_UP_EVERY = 3600
NOT_IN_SERVER = Message("Pick someone who is in this server.")


class Daily(NamedTuple):
    amount: int
    streak: int
    forgiven: int = 0


class TopUp(NamedTuple):
    amount: int


def streak_of(player: Player) -> Streak:
    return Streak(player.daily_day, player.daily_streak, player.daily_forgiven)


def is_waiting(casino: Casino, player: Player, now: float) -> bool:
    """Whether today's chips are still to be claimed."""
    today = casino.day(now).number
    return casino.daily_chips > 0 and _streak_by(player, today).day < today


def _streak_by(player: Player, today: int) -> Streak:
    """Read a streak. A claim dated past tomorrow had a wrong clock, and counts as yesterday's."""
    streak = streak_of(player)
    return Streak(today - 1, streak.length, 0) if streak.day > today + 1 else streak


def due(casino: Casino, player: Player, given_today: int, now: float) -> Daily | TopUp:
    """Work out today's chips or, if those are had and the player is broke, a top-up."""
    if is_waiting(casino, player, now):
        today = casino.day(now).number
        streak = streaks.advance(_streak_by(player, today), today)
        return Daily(casino.daily(streak.length), streak.length, streak.forgiven)
    # The day's gifts come off a top-up, or it could be handed to a friend every hour.
    level = casino.top_up - given_today
    if no_top_up := _why_no_top_up(casino, player, level, now):
        raise Refusal(
            "{no_daily} {no_top_up}", no_daily=_why_no_daily(casino, now), no_top_up=no_top_up
        )
    return TopUp(level - player.worth)


def _why_no_daily(casino: Casino, now: float) -> Message:
    if not casino.daily_chips:
        return Message("This server has no daily {currency}.")
    if casino.is_long_day(now):
        return Message(
            "The time zone changed. Your streak is safe: come back {midnight:from_now}.",
            midnight=casino.day(now).ends,
        )
    return Message(
        "You have had today's {currency}. Come back {midnight:from_now}.",
        midnight=casino.day(now).ends,
    )


def _why_no_top_up(casino: Casino, player: Player, level: int, now: float) -> Message | None:
    least = casino.rules.min_bet * CHIP
    if level < least:
        return Message(
            "You gave {currency} away, so no top-up until <t:{midnight}:t>.",
            midnight=casino.day(now).ends,
        )
    if player.worth >= least:
        return Message("If you go broke, `/daily` tops you up to {level:chips}.", level=level)
    soonest = player.topped_up_at + TOP_UP_EVERY
    if abs(now - player.topped_up_at) < TOP_UP_EVERY:  # any later was under a wrong clock
        return Message("Your next top-up is {soonest:from_now}.", soonest=soonest)
    return None


class Gifts(NamedTuple):
    """One end of a player's gifts since midnight: those given, or those received."""

    total: int
    was_erased: bool

    def room(self, casino: Casino) -> int:
        """Work out what is left of the cap. An erasure hides the day's gifts, so it leaves none."""
        return 0 if self.was_erased else max(casino.gift_cap * CHIP - self.total, 0)


def check_giver(casino: Casino, account_made_at: float, now: float) -> None:
    if not casino.gift_cap:
        raise Refusal("Gifts are off in this server.")
    old_enough = account_made_at + casino.gift_age_days * DAY
    if now < old_enough:
        raise Refusal("Your account is too new. You can give {at:from_now}.", at=old_enough)


def gift_bounds(casino: Casino, wallet: int, given: Gifts, now: float) -> Bounds:
    if given.was_erased:
        raise Refusal(
            "You erased your data today. You can give {midnight:from_now}.",
            midnight=casino.day(now).ends,
        )
    room = given.room(casino)
    if room < CHIP:
        raise Refusal(
            "You reached today's gift cap. It resets {midnight:from_now}.",
            midnight=casino.day(now).ends,
        )
    over = Message("{amount:chips} is too much. You can give {most:chips} more today.")
    return Bounds(wallet, most=room, limit=over)


def check_takers_cap(casino: Casino, received: Gifts, amount: int, now: float) -> None:
    room = received.room(casino)
    if amount > room:
        raise Refusal(
            "They can get {room:chips} more today. Their gift cap resets {midnight:from_now}.",
            room=room,
            midnight=casino.day(now).ends,
        )
