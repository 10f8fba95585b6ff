"""What every format becomes: rows under named columns."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.balances.cells import quoted
from bot.engine import Message

LARGEST_FILE = 25 * 1024 * 1024
"""In bytes. It also holds for what a workbook unpacks to."""
MOST_ROWS = 250_000
MOST_COLUMNS = 200
SAMPLE = 100
"""How many rows are studied to find the delimiter, the header and the columns."""

TOO_MANY_ROWS = Message(
    "The file has over {most:,} rows. Split it and import each part.", most=MOST_ROWS
)
TOO_MANY_COLUMNS = Message(
    "The file has over {most} columns. Delete the spare ones.", most=MOST_COLUMNS
)


class Record(NamedTuple):
    line: int
    cells: Sequence[str]
    flaw: str = ""
    """Why the row cannot be trusted, whatever its cells say."""

    def cell(self, at: int | None) -> str:
        return self.cells[at] if at is not None and at < len(self.cells) else ""


class Grid(NamedTuple):
    format: str
    headings: list[str]
    """Blank where the file has none."""
    records: list[Record]
    delimiter: str = ""
    point: str | None = None
    """The decimal mark, if the format fixes it."""

    @property
    def usual_point(self) -> str:
        return "," if self.delimiter == ";" else "."

    def label(self, at: int) -> str:
        heading = self.headings[at]
        return quoted(heading) if heading else Message("column {number}", number=at + 1)
