"""Drivers, transactions, migrations and backups. The same SQL runs on SQLite and PostgreSQL."""

from bot.db.database import Database
from bot.db.driver import Broken, Conflict, Failure, Params, Row, Statement, Unavailable
from bot.db.opening import open_database

__all__ = [
    "Broken",
    "Conflict",
    "Database",
    "Failure",
    "Params",
    "Row",
    "Statement",
    "Unavailable",
    "open_database",
]
