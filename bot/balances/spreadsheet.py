"""Workbooks, and CSV and its relatives, as people save them."""

import csv
import re
import warnings
from collections.abc import Iterator, Sequence
from contextlib import suppress
from io import BytesIO, StringIO
from itertools import islice
from statistics import mode
from typing import Any
from zipfile import ZipFile

from bot.balances import export
from bot.balances.cells import looks_like_amount, looks_like_id, quoted
from bot.balances.columns import is_header
from bot.balances.grid import (
    LARGEST_FILE,
    MOST_COLUMNS,
    MOST_ROWS,
    SAMPLE,
    TOO_MANY_COLUMNS,
    TOO_MANY_ROWS,
    Grid,
    Record,
)
from bot.engine import Message, Refusal

DELIMITERS = ",;\t|"
LONGEST_LINE = 5_000
MOST_LINES = 2 * MOST_ROWS + SAMPLE  # some programs leave an empty line after every row
EXCEL_ROWS = 2**20

SWALLOWED_ROW = re.compile(r"[\r\n][^\r\n]*\d{17}")
LEFT_OPEN = Message("A quotation mark is left open, and hides the rows after this one. Remove it.")
NOT_READABLE = Message("The file is not text or an .xlsx workbook. Save it as CSV and try again.")


def read_csv(text: str) -> Grid:
    lines = list(islice(StringIO(text, newline=None), MOST_LINES + 1))
    if len(lines) > MOST_LINES:
        raise Refusal(TOO_MANY_ROWS)
    for number, line in enumerate(lines, 1):
        if len(line) > LONGEST_LINE:
            raise Refusal(
                "Line {number} is over {most:,} characters long. "
                "Keep just the ids, balances and names, one player to a line.",
                number=number,
                most=LONGEST_LINE,
            )
    delimiter = max(DELIMITERS, key=lambda delimiter: _fit(lines, delimiter))
    header, body = _split(list(_records(lines, delimiter)))
    format = Message("a Holecard export") if header == export.HEADER else Message("a spreadsheet")
    return Grid(format, header, body, delimiter)


def _records(lines: Sequence[str], delimiter: str) -> Iterator[Record]:
    """The rows that have anything in them."""
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    line = 1
    try:
        for cells in reader:
            if len(cells) > MOST_COLUMNS:
                raise Refusal(TOO_MANY_COLUMNS)
            runs_on = reader.line_num > line and any(map(SWALLOWED_ROW.search, cells))
            if any(cells := [cell.strip() for cell in cells]):
                yield Record(line, cells, LEFT_OPEN if runs_on else "")
            line = reader.line_num + 1
    except csv.Error:
        raise Refusal(
            "A quotation mark on line {line} is never closed. Remove it.", line=line
        ) from None


def _fit(lines: Sequence[str], delimiter: str) -> int:
    """How many of the first rows a delimiter makes sense of."""
    fit = 0
    with suppress(Refusal):  # if this is the right delimiter, the refusal will come again
        for _, cells, _ in islice(_records(lines, delimiter), SAMPLE):
            fit += len(cells) > 1 and (any(map(looks_like_id, cells)) or is_header(cells))
    return fit


def read_workbook(data: bytes) -> Grid:
    """The first sheet that has a table of ids."""
    from openpyxl import load_workbook  # type: ignore[import-untyped]  # slow to load

    try:
        if sum(part.file_size for part in ZipFile(BytesIO(data)).infolist()) > LARGEST_FILE:
            raise Refusal(
                "The workbook unpacks to over {megabytes} MB. Save it as CSV and try again.",
                megabytes=LARGEST_FILE >> 20,
            )
        with warnings.catch_warnings(action="ignore"):  # they are about styles
            for sheet in load_workbook(BytesIO(data), read_only=True, data_only=True).worksheets:
                header, body = _split(list(_rows(sheet)))
                if any(looks_like_id(cell) for row in body[:SAMPLE] for cell in row.cells):
                    format = Message("the sheet {name} of a workbook", name=quoted(sheet.title))
                    return Grid(format, header, body)
    except Refusal:
        raise
    except Exception:  # a damaged workbook fails in any of the ways that zip and XML can
        raise Refusal(NOT_READABLE) from None
    return Grid("", [], [])


def _rows(sheet: Any) -> Iterator[Record]:
    sheet.reset_dimensions()  # some programs misstate them
    for line, values in enumerate(islice(sheet.values, EXCEL_ROWS), 1):
        if len(values) > MOST_COLUMNS:
            raise Refusal(TOO_MANY_COLUMNS)
        if any(cells := [_as_cell(value) for value in values]):
            yield Record(line, cells)


def _as_cell(value: object) -> str:
    if isinstance(value, int | float) and value >= 10**15:
        return f"{value:E}"  # a workbook keeps 15 digits, so as an id it is spoilt
    if isinstance(value, float):
        return f"{value:.4f}".removesuffix("00")  # three places would pass for thousands
    return "" if value is None else str(value).strip()


def _split(records: list[Record]) -> tuple[list[str], list[Record]]:
    """The headings and the rows under them, without titles or repeated headings."""
    header, start = _header([list(record.cells) for record in records[:SAMPLE]])
    return header, [record for record in records[start:] if record.cells != header]


def _header(rows: Sequence[list[str]]) -> tuple[list[str], int]:
    """The headings (blank if there are none), and how many records come before the players."""
    ids = [at for at, row in enumerate(rows) if any(map(looks_like_id, row))]
    for at, row in enumerate(rows):
        # Above the header, one id may be the server's, in a title. Two are players.
        if is_header(row) and (len(ids) < 2 or at < ids[1]):
            return row, at + 1
    if not ids:
        return [], 0
    full = [at for at in range(ids[0]) if sum(map(bool, rows[at])) > 1]
    width = mode(len(rows[at]) for at in ids)
    for at in reversed(full):
        if not any(map(looks_like_amount, rows[at])):
            return rows[at] + [""] * (width - len(rows[at])), at + 1
    return [""] * width, min([*full, ids[0]])
