"""One async session per table: turns, timers and saving. Knows nothing of Discord."""

from bot.store.tables import Key, Place
from bot.tables.draft import Draft, Old
from bot.tables.modes import Mode
from bot.tables.pit import Pit
from bot.tables.session import Session
from bot.tables.table import Seat, Stack, Stage, Table

__all__ = [
    "Draft",
    "Key",
    "Mode",
    "Old",
    "Pit",
    "Place",
    "Seat",
    "Session",
    "Stack",
    "Stage",
    "Table",
]
