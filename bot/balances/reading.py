"""From a file to its balances: tell the format, make a grid, pick the columns, check the rows."""

import re
from collections.abc import Sequence

from bot.balances.bots import read_json
from bot.balances.columns import pick_columns
from bot.balances.grid import LARGEST_FILE, MOST_ROWS, TOO_MANY_ROWS, Grid
from bot.balances.sheet import Sheet, check
from bot.balances.spreadsheet import NOT_READABLE, read_csv, read_workbook
from bot.engine import Refusal
from bot.runtime.text import decoded

# A spreadsheet may open with a title such as "[EU] Casino".
JSON = re.compile(r'\s*+(//.*\s*+)?(\{|\[\s*+[\[\]{"])')
CODE_BLOCK = re.compile(r"```\w*+(.*)```\s*+", re.DOTALL)


def read(data: bytes, guild: int, columns: Sequence[str | int] = (), divisor: int = 1) -> Sheet:
    """A server's balances, with a fault for each bad row. An unreadable file is refused.

    If that is as `Unclear`, give the `columns` to add up, by heading or by number from 1.

    >>> read(b"Member;Chips\\n<@810000000000000002>;1.250,5", guild=1).rows
    [Row(line=2, user_id=810000000000000002, balance=125050, name='')]
    """
    grid = _grid(data)
    if len(grid.records) > MOST_ROWS:
        raise Refusal(TOO_MANY_ROWS)
    return check(grid, pick_columns(grid, guild, columns), guild, divisor)


def _grid(data: bytes) -> Grid:
    if len(data) > LARGEST_FILE:
        raise Refusal(
            "The file is over {megabytes} MB. Split it and import each part.",
            megabytes=LARGEST_FILE >> 20,
        )
    if data.startswith(b"PK\3\4"):
        return read_workbook(data)
    text = decoded(data)
    if "\0" in text:
        raise Refusal(NOT_READABLE)
    if text.rstrip().endswith("```") and (block := CODE_BLOCK.fullmatch(text)):
        text = block[1]  # copied from a Discord message
    if not text.strip():
        raise Refusal("The file is empty. It needs a row for each player: user id and balance.")
    return read_json(text) if JSON.match(text) else read_csv(text)
