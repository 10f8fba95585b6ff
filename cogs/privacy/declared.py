"""Gathers the declarations of every table, and reads the rows that they describe."""

from collections.abc import Iterable
from functools import cache
from typing import Any

import cogs
from bot.db import Database, Row
from bot.personal import CORE_TABLES, Per, Stored, as_stored

Json = dict[str, Any]

_COLUMNS = {
    "sqlite": """
        SELECT tables.name, columns.name
        FROM sqlite_master AS tables, pragma_table_info(tables.name) AS columns
        WHERE tables.type = 'table' AND tables.name NOT LIKE 'sqlite%' ORDER BY 1, cid
    """,
    "postgres": """
        SELECT CAST(table_name AS TEXT), CAST(column_name AS TEXT) FROM information_schema.columns
        WHERE table_schema = current_schema() ORDER BY 1, ordinal_position
    """,
}


@cache
def by_code() -> tuple[Stored, ...]:
    """List the core's declarations, and then each feature's."""
    features = (each for store in cogs.modules("store") for each in getattr(store, "TABLES", ()))
    return (*CORE_TABLES, *features)


async def tables(db: Database) -> list[Stored]:
    """List the declarations, with a plain one for each table that a deleted feature has left."""
    found = list(by_code())
    known = {each.table for each in found}
    for table, names in (await schema(db)).items():
        if table in known:
            continue
        plain = Stored(table, f"left_over.{table}", as_stored(*names))
        if "user_id" in names:
            found.append(plain._replace(per=Per.PERSON, whose="user_id = :user"))
        elif "player" in names:
            found.append(plain)
    return found


async def schema(db: Database) -> dict[str, list[str]]:
    """Read the names of each table's columns."""
    found: dict[str, list[str]] = {}
    for table, column in await db.report(_COLUMNS[db.driver.dialect]):
        found.setdefault(table, []).append(column)
    return found


async def read(db: Database, declared: Iterable[Stored], per: Per, **params: object) -> Json:
    """Read one part of a download: a person's, a wallet's or an erasure's."""
    found: Json = {}
    for each in declared:
        if each.per is not per or not each.fields:
            continue
        fields = ", ".join(field.sql for field in each.fields.values())
        join = each.join and f"JOIN {each.join}"
        order = each.order and f"ORDER BY {each.order}"
        sql = f"SELECT {fields} FROM {each.table} {join} WHERE {each.whose} {order}"
        rows = await db.report(sql, **params)
        row = rows[0] if rows else each.otherwise
        if not each.is_one_row:
            _put(found, each.key, [_shown(each, row) for row in rows])
        elif each.key:
            _put(found, each.key, _shown(each, row) if row else None)
        elif row:
            found |= _shown(each, row)
    return found


def _shown(stored: Stored, row: Row) -> Json:
    shown: Json = {}
    for (key, field), value in zip(stored.fields.items(), row, strict=True):
        _put(shown, key, field.shown(value))
    return shown


def _put(whole: Json, key: str, value: object) -> None:
    *parents, last = key.split(".")
    for parent in parents:
        whole = whole.setdefault(parent, {})
    whole[last] = value
