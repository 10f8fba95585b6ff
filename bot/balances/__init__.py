"""Files of balances: read from spreadsheets and other bots, and written as our own export."""

from bot.balances.columns import Unclear
from bot.balances.grid import LARGEST_FILE, MOST_ROWS
from bot.balances.sheet import Fault, Row, Sheet, read
from bot.balances.spreadsheet import write

__all__ = ["LARGEST_FILE", "MOST_ROWS", "Fault", "Row", "Sheet", "Unclear", "read", "write"]
