"""What a shop sells: a role, for a time or for good, or a title."""

import unicodedata
from collections.abc import Container
from typing import NamedTuple

from bot.engine import Refusal
from bot.text import words

MOST_ITEMS = 25
"""As many as one menu holds."""
LONGEST_TITLE = 32
MOST_DAYS = 365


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
