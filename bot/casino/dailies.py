"""Free chips: the daily, and the top-up for those who are broke."""

from typing import NamedTuple, Protocol

from bot.casino import streaks, zones
from bot.casino.settings import Casino
from bot.casino.streaks import Streak
from bot.engine import CHIP, Message, Refusal

TOP_UP_EVERY = 3600


class Claimant(Protocol):
    @property
    def worth(self) -> int: ...
    @property
    def daily_day(self) -> int: ...
    @property
    def daily_streak(self) -> int: ...
    @property
    def daily_forgiven(self) -> int: ...
    @property
    def topped_up_at(self) -> int: ...


class Daily(NamedTuple):
    amount: int
    streak: int
    forgiven: int = 0


class TopUp(NamedTuple):
    amount: int


def streak_of(player: Claimant) -> Streak:
    return Streak(player.daily_day, player.daily_streak, player.daily_forgiven)


def is_waiting(casino: Casino, player: Claimant, now: float) -> bool:
    """Whether today's chips are still to be claimed."""
    today = casino.day(now).number
    return casino.daily_chips > 0 and _streak_by(player, today).day < today


def _streak_by(player: Claimant, today: int) -> Streak:
    """A claim dated past tomorrow was made under a wrong clock, and counts as yesterday's."""
    streak = streak_of(player)
    return Streak(today - 1, streak.length, 0) if streak.day > today + 1 else streak


def due(casino: Casino, player: Claimant, given_today: int, now: float) -> Daily | TopUp:
    """Today's chips or, if those are had and the player is broke, a top-up."""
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
    return Message(
        "You have had today's {currency}. The next come {midnight:from_now}, at midnight {zone}.",
        zone=zones.label(casino.timezone),
        midnight=casino.day(now).ends,
    )


def _why_no_top_up(casino: Casino, player: Claimant, level: int, now: float) -> Message | None:
    least = casino.rules.min_bet * CHIP
    if level < least:
        return Message(
            "You have given {currency} away today, which come off a top-up, so there is none until "
            "<t:{midnight}:t>.",
            midnight=casino.day(now).ends,
        )
    if player.worth >= least:
        return Message("If you go broke, `/daily` tops you up to {level:chips}.", level=level)
    soonest = player.topped_up_at + TOP_UP_EVERY
    if abs(now - player.topped_up_at) < TOP_UP_EVERY:  # any later was under a wrong clock
        return Message("Your next top-up is {soonest:from_now}.", soonest=soonest)
    return None
