"""The only SQL. One set of queries runs on both SQLite and PostgreSQL."""

from bot.store.database import Database
from bot.store.driver import Broken, Conflict, Statement, Unavailable
from bot.store.opening import open_database

__all__ = ["Broken", "Conflict", "Database", "Statement", "Unavailable", "open_database"]
