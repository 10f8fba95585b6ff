"""What a shop sells: a role, for a time or for good, or a title. Some titles come ready-made."""

import unicodedata
from collections.abc import Container
from dataclasses import replace
from typing import NamedTuple

from bot.casino import Casino
from bot.engine import CHIP, Message, Refusal
from bot.text import words

MOST_ITEMS = 25
"""As many as one menu holds."""
LONGEST_TITLE = 32
MOST_DAYS = 365

READY_TITLES = {
    3: Message("Regular"),
    7: Message("Card Shark"),
    14: Message("High Roller"),
    24: Message("Casino Legend"),
}
"""By the days of `/daily` that each takes. The dearest can be had within any month."""
DAILIES_IN_A_START = 20
"""Where `/daily` is off, prices are set as if this many made up the starting chips."""


class Item(NamedTuple):
    """A role or a title that is for sale."""

    id: int
    guild: int
    role: int
    """0 for a title."""
    title: str
    days: int
    """0 if it is for good."""
    price: int
    sponsor: int
    """The player who listed it, whose rank the guards on a role go by."""


def ready_price(casino: Casino, days: int) -> int:
    """Work out what a newcomer has after some days of `/daily`, rounded down.

    >>> [ready_price(Casino(), days) // CHIP for days in READY_TITLES]
    [1690, 3000, 5800, 9800]
    """
    daily = casino.daily_chips or max(1, casino.starting_chips // DAILIES_IN_A_START)
    paying = replace(casino, daily_chips=daily)
    claimed = sum(paying.daily(day + 1) for day in range(days)) // CHIP
    step: int = 10 ** max(0, len(str(claimed)) - 2)  # keeps two figures
    return (casino.starting_chips + claimed // step * step) * CHIP


def read_title(typed: str) -> str:
    """Tidy a title as an owner typed it, or refuse.

    >>> read_title(" High   Roller ")
    'High Roller'
    """
    title = " ".join(typed.split())
    is_visible = any(unicodedata.category(letter)[0] in "LNPS" for letter in title)
    if not is_visible or len(title) > LONGEST_TITLE:
        raise Refusal("Type a title of 1 to {most} characters.", most=LONGEST_TITLE)
    return title


def read_days(typed: str) -> int:
    """Read for how many days a role is sold, which is 0 for good.

    >>> read_days("7"), read_days(" ")
    (7, 0)
    """
    days = typed.strip()
    if days and not (days.isdecimal() and 1 <= int(days) <= MOST_DAYS):
        raise Refusal(
            "Type 1 to {most} days, or leave it empty for forever.",
            most=MOST_DAYS,
        )
    return int(days or 0)


def check_buyer(item: Item, wallet: int, titles: Container[str]) -> None:
    """Refuse a title that the buyer owns, or a price that they cannot pay."""
    if item.title in titles:
        raise Refusal(
            "You already own “{title}”. See **My titles**.",
            title=words.plain(item.title),
        )
    if wallet < item.price:
        raise Refusal(
            "That costs {price:chips}, and you have {wallet:chips}. `/daily` gives more.",
            price=item.price,
            wallet=wallet,
        )
