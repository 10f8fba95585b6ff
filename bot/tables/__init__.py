"""Tables in play: their modes, turns, timers and saving. It knows nothing of Discord."""

from bot.tables.draft import Draft, Outdated
from bot.tables.modes import Crowd, Mode, register
from bot.tables.pit import Pit
from bot.tables.session import Session, Watcher
from bot.tables.store import Key, Place
from bot.tables.table import BaseTable, Seat, Stack, Stage, Table, TableView

__all__ = [
    "BaseTable",
    "Crowd",
    "Draft",
    "Key",
    "Mode",
    "Outdated",
    "Pit",
    "Place",
    "Seat",
    "Session",
    "Stack",
    "Stage",
    "Table",
    "TableView",
    "Watcher",
    "register",
]
