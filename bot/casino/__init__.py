"""A server's casino: its settings, its rule books, typed amounts, and free chips. No I/O."""

from bot.casino.settings import LIMITS, LONGEST_LIST, LONGEST_STREAK, Casino

__all__ = ["LIMITS", "LONGEST_LIST", "LONGEST_STREAK", "Casino"]
