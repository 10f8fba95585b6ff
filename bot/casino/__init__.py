"""A server's casino: its settings, players, ledger and log, with their SQL."""

from bot.casino.core_settings import LONGEST_STREAK
from bot.casino.settings import LIMITS, LONGEST_LIST, Casino

__all__ = ["LIMITS", "LONGEST_LIST", "LONGEST_STREAK", "Casino"]
