"""What every format becomes: rows under named columns, within the limits on a file's size."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from bot.balances.cells import quoted
from bot.engine import Message, Refusal, Text

LARGEST_FILE = 25 * 1024 * 1024
"""In bytes. It also holds for what a workbook unpacks to."""
MOST_ROWS = 250_000
MOST_CELLS = 1_000_000
MOST_COLUMNS = 2000
SAMPLE = 100
"""How many rows are studied to find the delimiter and the header, and cells to judge a column."""

TOO_MANY_ROWS = Message("The file has over {most:,} rows. Import it in parts.", most=MOST_ROWS)
TOO_MANY_CELLS = Message("The file has over {most:,} cells. Delete spare columns.", most=MOST_CELLS)
TOO_MANY_COLUMNS = Message(
    "The file has over {most:,} columns. Delete spare ones.", most=MOST_COLUMNS
)
CUT = Message("A comma seems to cut a cell in two. Write 1,500 as 1500.")
NOT_READABLE = Message("The file is not text or .xlsx. Save it as CSV.")


class Record(NamedTuple):
    line: int
    cells: dict[int, str]
    """By column, from 0. Empty ones are left out."""
    width: int = 0
    """How many cells a line of CSV has, counting empty ones."""
    flaw: Text = ""
    """Why the row cannot be trusted, whatever its cells say."""

    def cell(self, at: int | None) -> str:
        return "" if at is None else self.cells.get(at, "")


class Grid(NamedTuple):
    format: Text
    headings: dict[int, str]
    records: list[Record]
    delimiter: str = ""
    point: str | None = None
    """The decimal mark, if the format fixes it."""
    is_mixed: bool = False
    """Whether it joins several lists, so that a row with no balance is no fault."""

    def label(self, at: int) -> Text:
        heading = self.headings.get(at)
        return quoted(heading, 90) if heading else Message("column {number}", number=at + 1)


def limited(records: Iterable[Record]) -> Iterator[Record]:
    """Pass records on as they are read, and refuse as soon as there are too many."""
    cells = 0
    for count, record in enumerate(records):
        cells += len(record.cells)
        if count > MOST_ROWS + SAMPLE:  # titles and headings are not known yet
            raise Refusal(TOO_MANY_ROWS)
        if cells > MOST_CELLS:
            raise Refusal(TOO_MANY_CELLS)
        yield record
