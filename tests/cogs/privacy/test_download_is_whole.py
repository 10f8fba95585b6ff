"""Whatever is stored about a person has a declaration, which erases it and downloads it."""

import re
from collections import defaultdict

import pytest

from bot.db import Statement
from bot.personal import Per
from cogs.privacy import declared

NAMES_A_PERSON = {"player", "user_id", "mark", "host", "sponsor", "actor", "subject", "invited"}
IN_PAGES = {
    "transfers": {"id", "key", "reason", "payer", "payee", "amount", "at", "purse", "reserve"},
    "rounds": {"id", "guild", "season", "at", "channel", "record"},
    "seats": {"player", "round", "season", "at", "net", "worth", "mistakes"},
}


@pytest.fixture
def database(either_database):
    return either_database


async def unaccounted(db):
    """Each column that might be about a person, and that no declaration mentions."""
    known, schema = defaultdict(set, IN_PAGES), await declared.schema(db)
    for each in declared.by_code():
        names = set(schema[each.table])
        if each.per is Per.NOBODY:
            mentioned = names - NAMES_A_PERSON
        elif each.is_secret and not each.fields:
            mentioned = names
        else:
            sql = " ".join([each.whose, each.order, *(field.sql for field in each.fields.values())])
            mentioned = {*re.findall(r"(?<![:\w])\w+", sql), *each.left_out}
        known[each.table] = known[each.table] | mentioned
    return {
        f"{table}.{column}"
        for table, columns in schema.items()
        for column in set(columns) - known[table]
    }


async def test_every_column_is_exported_or_left_out_for_a_reason(db):
    missing = await unaccounted(db)
    assert not missing, f"Declare {sorted(missing)} in the TABLES of its feature's store.py."


async def test_a_new_table_or_column_is_noticed(db):
    await db.write(
        Statement("CREATE TABLE wishes (wish TEXT, player INTEGER)", {}),
        Statement("ALTER TABLE badges ADD colour TEXT", {}),
        Statement("ALTER TABLE removals ADD user_id INTEGER", {}),
    )
    assert await unaccounted(db) >= {"wishes.player", "badges.colour", "removals.user_id"}
