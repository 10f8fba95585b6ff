"""Telling a file's format from its content."""

import re

from bot.balances.bots import read_json
from bot.balances.sheet import Sheet
from bot.balances.spreadsheet import read_spreadsheet
from bot.engine import Refusal

LARGEST_FILE = 25 * 1024 * 1024
"""In bytes."""

# A spreadsheet may open with a title such as "[EU] Casino".
JSON = re.compile(r'\s*+(//.*\s*+)?(\{|\[\s*+[\[\]{"])')
CODE_BLOCK = re.compile(r"```\w*+(.*)```\s*+", re.DOTALL)


def read(data: bytes, guild: int) -> Sheet:
    """A server's balances, with a fault for each bad row. An unreadable file is refused.

    >>> read(b"Member;Chips\\n<@810000000000000002>;1.250,5", guild=1).rows
    [Row(line=2, user_id=810000000000000002, balance=125050, name='')]
    """
    if len(data) > LARGEST_FILE:
        raise Refusal(
            "The file is over {megabytes} MB. Split it and import each part.",
            megabytes=LARGEST_FILE >> 20,
        )
    if b"\0" in data:
        raise Refusal(
            "The file is not UTF-8 text: it may be an Excel workbook, or UTF-16. "
            "Save it as CSV UTF-8 (or JSON in UTF-8) and try again."
        )
    # A stray byte can spoil a name, which is decoration. In an id or an amount it is a fault.
    text = data.decode("utf-8-sig", errors="replace")
    if text.rstrip().endswith("```") and (block := CODE_BLOCK.fullmatch(text)):
        text = block[1]  # copied from a Discord message
    if not text.strip():
        raise Refusal("The file is empty. It needs a row for each player: user id and balance.")
    return read_json(text, guild) if JSON.match(text) else read_spreadsheet(text, guild)
