"""Tables as they are on disk. A crowd's is its row and the changes since."""

from collections import defaultdict

import cogs
from bot.tables import Key, codec

cogs.modules("mode")

ROWS = """
    SELECT guild, id, 0 AS version, state FROM tables
    UNION ALL SELECT guild, id, version, change FROM table_changes
    ORDER BY version
"""


def texts_of(rows):
    texts = defaultdict(list)
    for guild, id, version, text in rows:
        texts[Key(guild, id)].append((version, text))
    return dict(texts)


def table_of(texts):
    (_, state), *changes = texts
    table = codec.decode(state)
    for version, change in changes:
        codec.apply_change(table, version, change)
    return table
