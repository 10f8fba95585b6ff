"""Who may give chips to whom, and how many. The cap binds both ends, so that many accounts
cannot feed one."""

from typing import NamedTuple

from bot.casino.amounts import Bounds, Limit
from bot.casino.days import DAY
from bot.casino.settings import Casino
from bot.engine import CHIP, Message, Refusal

_CAP = Limit(
    "today's remaining gift cap",
    Message("{amount:chips} is above today's remaining gift cap of {most:chips}."),
)


class Today(NamedTuple):
    """One end of a player's gifts since midnight: those given, or those received."""

    total: int
    was_erased: bool

    def room(self, casino: Casino) -> int:
        """What is left of the cap. An erasure hides the day's gifts, so it uses the cap up."""
        return 0 if self.was_erased else max(casino.gift_cap * CHIP - self.total, 0)


def check_giver(casino: Casino, account_made_at: float, now: float) -> None:
    if not casino.gift_cap:
        raise Refusal("This server's owners have turned gifts off.")
    old_enough = account_made_at + casino.gift_age_days * DAY
    if now < old_enough:
        raise Refusal(
            "Your account is too new to give {currency}. It can {at:from_now}.", at=old_enough
        )


def check_contender(casino: Casino, account_made_at: float, now: float) -> None:
    """A member's contest moves chips between members, so it takes what a gift takes."""
    if not casino.gift_cap:
        raise Refusal(
            "Gifts are off here, so members cannot play each other for {currency}. Play free."
        )
    old_enough = account_made_at + casino.gift_age_days * DAY
    if now < old_enough:
        raise Refusal(
            "Your account is too new to play other members for {currency}. It can {at:from_now}.",
            at=old_enough,
        )


def check_stake(casino: Casino, stake: int) -> None:
    if stake > casino.gift_cap * CHIP:
        raise Refusal(
            "Members can play each other for {cap:,} a day at most, the cap on gifts. "
            "Ask for less.",
            cap=casino.gift_cap,
        )


def check_taker(giver: int, taker: int, *, is_member: bool) -> None:
    if taker == giver:
        raise Refusal("Those {currency} are yours already. Pick someone else.")
    if not is_member:
        raise Refusal("They are not in this server. Pick someone who is.")


def check_taker_is_playing(break_until: int, now: float, *, is_erased: bool) -> None:
    """Breaks and erasures are private, so the cause is not given."""
    if now < break_until or is_erased:
        raise Refusal("They cannot be given {currency} at the moment.")


def bounds(casino: Casino, wallet: int, given: Today, now: float) -> Bounds:
    room = given.room(casino)
    if room < CHIP:
        raise Refusal(
            "You have reached today's gift cap. It starts afresh {midnight:from_now}.",
            midnight=casino.day(now).ends,
        )
    return Bounds(wallet, most=room, limit=_CAP)


def check_takers_cap(casino: Casino, received: Today, amount: int, now: float) -> None:
    room = received.room(casino)
    if not room:
        raise Refusal(
            "That would pass their cap of {cap:,} a day: they can be given no more today. "
            "It starts afresh {midnight:from_now}.",
            cap=casino.gift_cap,
            midnight=casino.day(now).ends,
        )
    if amount > room:
        raise Refusal(
            "That would pass their cap of {cap:,} a day: they can be given only {room:chips} more "
            "today. It starts afresh {midnight:from_now}.",
            cap=casino.gift_cap,
            room=room,
            midnight=casino.day(now).ends,
        )
