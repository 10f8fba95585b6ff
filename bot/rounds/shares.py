"""One player's share of a stored crowd round, read without decoding anyone else's.

It is found by searching the text, which is safe since a quote within a JSON string is escaped.
"""

import json
import re

from bot.db.driver import Row
from bot.rounds import codec
from bot.rounds.record import Record

_CROWD = '"is_crowd":true'
_JSON = json.JSONDecoder()


def decode(player: int, row: Row) -> Record:
    """Read a row of `rounds`. Of a crowd round, only this player's box and moves are kept."""
    id, guild, season, at, channel, text = row
    if _CROWD in text:
        text = _cut_down(text, player)
    return codec.decode_round(id, guild, season, at, channel, text)


def _cut_down(text: str, player: int) -> str:
    boxes = _objects_with(text, f'"player":{player},')
    moves = []
    for box in boxes:
        number = json.loads(box)["box"]
        moves += _objects_with(text, f'"box":{number},"move"')
    return _with_list(_with_list(text, "boxes", '],"dealer"', boxes), "moves", "]", moves)


def _objects_with(text: str, fields: str) -> list[str]:
    """Find each object that has these fields before any nested object."""
    starts = [text.rindex("{", 0, found.start()) for found in re.finditer(re.escape(fields), text)]
    return [text[start : _JSON.raw_decode(text, start)[1]] for start in starts]


def _with_list(text: str, name: str, end: str, items: list[str]) -> str:
    before, opening, rest = text.partition(f'"{name}":[')
    if not opening:  # an empty list is not stored
        return text
    return before + opening + ",".join(items) + rest[rest.index(end) :]
