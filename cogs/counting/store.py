"""The latest analyses, which outlast a restart."""

import json
from dataclasses import astuple

from bot.db import Database, Statement
from bot.engine import Rules
from bot.personal import Per, Stored
from cogs.counting.figures import Figures

TABLES = (Stored("analyses", per=Per.NOBODY),)

KEPT = 500
EDITION = 1
"""Raise it when `Figures` or the method changes, so that older rows are passed over."""


async def find(db: Database, rules: Rules) -> Figures | None:
    rows = await db.read("SELECT figures FROM analyses WHERE name = :name", name=_name(rules))
    return Figures.from_json(rows[0][0]) if rows else None


async def keep(db: Database, rules: Rules, figures: Figures, now: float) -> None:
    """Store an analysis, and drop the oldest to make room."""
    making_room = f"""
        DELETE FROM analyses WHERE name NOT IN (
            SELECT name FROM analyses ORDER BY made_at DESC LIMIT {KEPT - 1}
        )
    """
    adding = "INSERT INTO analyses VALUES (:name, :figures, :now) ON CONFLICT (name) DO NOTHING"
    row = {"name": _name(rules), "figures": figures.to_json(), "now": int(now)}
    await db.write(Statement(making_room, {}), Statement(adding, row))


def _name(rules: Rules) -> str:
    return json.dumps([EDITION, *astuple(rules)])
