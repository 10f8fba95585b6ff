"""What a shop sells: a role, for a time or for good, or a title."""

import unicodedata
from typing import NamedTuple

from bot.engine import Refusal

MOST_WARES = 25
"""As many as one menu holds."""
LONGEST_TITLE = 32
MOST_DAYS = 365


class Ware(NamedTuple):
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
    """
    >>> read_title(" High   Roller ")
    'High Roller'
    """
    title = " ".join(typed.split())
    is_visible = any(unicodedata.category(letter)[0] in "LNPS" for letter in title)
    if not is_visible or len(title) > LONGEST_TITLE:
        raise Refusal(
            "Type a title of 1 to {most} characters, such as `High Roller`.", most=LONGEST_TITLE
        )
    return title


def read_days(typed: str) -> int:
    """
    >>> read_days("7"), read_days(" ")
    (7, 0)
    """
    days = typed.strip()
    if days and not (days.isdecimal() and 1 <= int(days) <= MOST_DAYS):
        raise Refusal(
            "Type a number of days from 1 to {most}, or leave it empty to sell the role for good.",
            most=MOST_DAYS,
        )
    return int(days or 0)
