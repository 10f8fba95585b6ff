"""Which state of which table a message shows, in a form that sorts by age."""

import re
from math import inf

from bot.chat.table import marks

_BUTTON = re.compile(r"table:(solo|shared|contest|duel):(\d+):(\d+):(?!pick:)")


def stamp_of(table):
    if table.solo:
        return table.version, 0
    if table.mode.is_crowd and table.in_play:
        return table.dealt, table.round.step.number - 1
    return table.dealt, len(table.moves) if table.in_play else inf


def stamp_on(message):
    """The table's id and a stamp, from a message as JSON. None if it shows no table's buttons."""
    embeds, ids = message.get("embeds"), ids_on(message)
    if not (embeds and ids and (found := _BUTTON.match(ids[0]))):
        return None
    kind, table, version = found.groups()
    moves = marks.read(embeds[0].get("url")).moves
    if kind == "solo":
        return int(table), (int(version), 0)
    return int(table), (int(version), inf if moves is None else moves)


def stamps(message):
    """Those of each version of a message, oldest first."""
    return [found[1] for version in message.history if (found := stamp_on(version.data))]


def ids_on(message, *, lit=False):
    parts = [part for row in message.get("components") or () for part in row.get("components", ())]
    return [p["custom_id"] for p in parts if "custom_id" in p and not (lit and p.get("disabled"))]


def guild_of(channel):
    return channel.guild.id if channel.guild else 0
