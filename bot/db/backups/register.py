"""A small file outside the database, with what must outlast it.

It says which database belongs in a place and how far its ledger had got. It also has a copy of the
breaks and of the erasure log, so that a restore undoes neither.
"""

import os
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

from bot.db import sqlite
from bot.db.driver import Row
from bot.engine import BadSetup

_SCHEMA = """
    CREATE TABLE IF NOT EXISTS places (place TEXT PRIMARY KEY, identity TEXT, last_transfer);
    CREATE TABLE IF NOT EXISTS breaks (identity TEXT, user_id, until,
        PRIMARY KEY (identity, user_id));
    CREATE TABLE IF NOT EXISTS erasure_log (identity TEXT, guild, mark TEXT, last_account,
        PRIMARY KEY (identity, guild, mark));
"""


class Entry(NamedTuple):
    """What is kept about one database."""

    last_transfer: int = 0
    breaks: Sequence[Row] = ()
    erasures: Sequence[Row] = ()


class Register:
    """A register's file. An SQLite database has its own; PostgreSQL's share one, by `place`."""

    def __init__(self, path: Path, place: str = "") -> None:
        self.path, self._place = path, place

    def expected(self) -> str | None:
        """The identity of the database that was last in this place."""
        rows = self._read("SELECT identity FROM places WHERE place = ?", self._place)
        return rows[0][0] if rows else None

    def entry(self, identity: str) -> Entry:
        its = "WHERE identity = ?"
        places = f"SELECT last_transfer FROM places {its} ORDER BY place = ? DESC, 1 DESC"
        reached = self._read(places, identity, self._place)
        breaks = self._read(f"SELECT user_id, until FROM breaks {its}", identity)
        erasures = self._read(f"SELECT guild, mark, last_account FROM erasure_log {its}", identity)
        return Entry(reached[0][0] if reached else 0, breaks, erasures)

    def expect(self, identity: str, last_transfer: int) -> None:
        self._write("REPLACE INTO places VALUES (?, ?, ?)", self._place, identity, last_transfer)

    def add(self, identity: str, breaks: Sequence[Row], erasures: Sequence[Row]) -> None:
        """Add breaks and erasures. None is shortened, so processes may add in any order."""
        with self._writing() as file:
            file.executemany(
                "INSERT INTO breaks VALUES (?, ?, ?)"
                " ON CONFLICT DO UPDATE SET until = excluded.until WHERE until < excluded.until",
                [(identity, *row) for row in breaks],
            )
            file.executemany(
                "INSERT INTO erasure_log VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE"
                " SET last_account = excluded.last_account"
                " WHERE last_account < excluded.last_account",
                [(identity, *row) for row in erasures],
            )

    def forget_ended_breaks(self, now: float) -> None:
        self._write("DELETE FROM breaks WHERE until < ?", now)

    def forget_server(self, identity: str, guild: int) -> None:
        self._write("DELETE FROM erasure_log WHERE identity = ? AND guild = ?", identity, guild)

    def check_writable(self) -> None:
        with self._explaining():
            folder = next(folder for folder in self.path.parents if folder.exists())
            needed = [folder, self.path] if self.path.exists() else [folder]
            if not all(os.access(each, os.W_OK) for each in needed):
                raise PermissionError("this user cannot write it")

    def _read(self, sql: str, *params: object) -> Sequence[Row]:
        with self._explaining():
            if not self.path.exists():
                return []
            with closing(sqlite.reader(self.path)) as file:
                is_set_up = file.execute("SELECT 1 FROM sqlite_master").fetchall()
                return file.execute(sql, params).fetchall() if is_set_up else []

    def _write(self, sql: str, *params: object) -> None:
        with self._writing() as file:
            file.execute(sql, params)

    @contextmanager
    def _writing(self) -> Iterator[sqlite3.Connection]:
        with self._explaining():
            if not self.path.exists():  # closing a file would drop this process's locks on it
                self.path.parent.mkdir(parents=True, exist_ok=True)
                self.path.touch(mode=0o600)
            with closing(sqlite3.connect(self.path)) as file, file:
                file.executescript(
                    f"PRAGMA fullfsync = ON; PRAGMA secure_delete = ON; BEGIN IMMEDIATE; {_SCHEMA}"
                )
                yield file

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except (OSError, sqlite3.OperationalError) as error:
            raise BadSetup(
                f"Cannot use {self.path}: {error}. Check the owner and mode of it and its folder."
            ) from None
        except sqlite3.DatabaseError as error:
            raise BadSetup(
                f"{self.path} is damaged ({error}). Delete it, and the next start makes it again "
                "from the database."
            ) from None
