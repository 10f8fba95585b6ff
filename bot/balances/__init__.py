"""Files of balances: read from spreadsheets and other bots, and written as our own export."""

from bot.balances.columns import Unclear
from bot.balances.export import write
from bot.balances.grid import LARGEST_FILE, MOST_ROWS
from bot.balances.reading import read
from bot.balances.sheet import Fault, Row, Sheet

__all__ = ["LARGEST_FILE", "MOST_ROWS", "Fault", "Row", "Sheet", "Unclear", "read", "write"]
