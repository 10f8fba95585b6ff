"""Files of balances: read from spreadsheets and other bots, and written as our own export."""

from bot.balances.export import write
from bot.balances.reading import LARGEST_FILE, read
from bot.balances.sheet import MOST_ROWS, Fault, Row, Sheet

__all__ = ["LARGEST_FILE", "MOST_ROWS", "Fault", "Row", "Sheet", "read", "write"]
