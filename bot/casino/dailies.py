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
    return casino.daily_chips > 0 and player.daily_day < casino.day(now).number


def due(casino: Casino, player: Claimant, given_today: int, now: float) -> Daily | TopUp:
    """Today's chips or, if those are had and the player is broke, a top-up."""
    if is_waiting(casino, player, now):
        streak = streaks.advance(streak_of(player), casino.day(now).number)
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
    if now < (soonest := player.topped_up_at + TOP_UP_EVERY):
        return Message("Your next top-up is {soonest:from_now}.", soonest=soonest)
    return None
