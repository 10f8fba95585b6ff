"""CSV and its relatives, as people save them."""

import csv
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from io import StringIO
from itertools import islice
from statistics import mode
from typing import NamedTuple

from bot.balances import export
from bot.balances.cells import (
    decimal_mark,
    looks_like_amount,
    looks_like_id,
    quoted,
    read_id,
    rounded_id,
)
from bot.balances.columns import Columns, find_columns, is_header
from bot.balances.sheet import MOST_ROWS, TOO_MANY_ROWS, Entry, Sheet, check, other_servers
from bot.engine import Message, Refusal

DELIMITERS = ",;\t|"
LONGEST_LINE = 5_000
MOST_COLUMNS = 200
SAMPLE = 100
"""How many rows are studied to find the delimiter, the header and the columns."""

SWALLOWED_ROW = re.compile(r"[\r\n][^\r\n]*\d{17}")
REST_OF_A_NUMBER = re.compile(r"\d{1,3}(\.\d+)?")
SUM = re.compile(r"(grand )?totals?:?|sum:?", re.IGNORECASE)


class CsvRow(NamedTuple):
    line: int
    cells: list[str]
    runs_on: bool
    """Whether an unclosed quotation mark has drawn later rows into it."""

    def cell(self, at: int | None) -> str:
        return self.cells[at] if at is not None and at < len(self.cells) else ""


def read_spreadsheet(text: str, guild: int) -> Sheet:
    lines = _lines(text)
    delimiter = max(DELIMITERS, key=lambda delimiter: _fit(lines, delimiter))
    sample = list(islice(_records(lines, delimiter), SAMPLE))
    header, start = _header(sample)
    columns = find_columns(header, [record.cells for record in sample[start:]])

    body = islice(_records(lines, delimiter), start, None)
    records = [record for record in body if record.cells != header]
    if records and _is_sum(records[-1], columns):
        records.pop()
    if len(records) > MOST_ROWS:
        raise Refusal(TOO_MANY_ROWS)
    if columns.server is not None:
        records = _of_server(records, columns.server, guild)

    entries = _with_rounding_flagged([_entry(record, columns, len(header)) for record in records])
    amounts = [amount for entry in entries for amount in entry.amounts]
    point = decimal_mark(amounts, usual="," if delimiter == ";" else ".")
    format = Message("a Holecard export") if header == export.HEADER else Message("a spreadsheet")
    if columns.inferred:
        format = Message(
            "a spreadsheet, with the balances under {heading}", heading=quoted(columns.inferred)
        )
    return check(format, entries, point)


def _lines(text: str) -> list[str]:
    most = 2 * MOST_ROWS + SAMPLE  # some programs leave an empty line after every row
    lines = list(islice(StringIO(text, newline=None), most + 1))
    if len(lines) > most:
        raise Refusal(TOO_MANY_ROWS)
    for number, line in enumerate(lines, 1):
        if len(line) > LONGEST_LINE:
            raise Refusal(
                "Line {number} is over {most:,} characters long. "
                "Keep just the ids, balances and names, one player to a line.",
                number=number,
                most=LONGEST_LINE,
            )
    return lines


def _records(lines: Sequence[str], delimiter: str) -> Iterator[CsvRow]:
    """The rows that have anything in them."""
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    line = 1
    try:
        for cells in reader:
            if len(cells) > MOST_COLUMNS:
                raise Refusal(
                    "Line {line} has over {most} columns. Delete the spare ones.",
                    line=line,
                    most=MOST_COLUMNS,
                )
            runs_on = reader.line_num > line and any(map(SWALLOWED_ROW.search, cells))
            if any(cells := [cell.strip() for cell in cells]):
                yield CsvRow(line, cells, runs_on)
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


def _header(sample: Sequence[CsvRow]) -> tuple[list[str], int]:
    """The headings (blank if there are none), and how many records come before the players."""
    rows = [record.cells for record in sample]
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


def _is_sum(record: CsvRow, columns: Columns) -> bool:
    user = record.cell(columns.user)
    return any(map(SUM.fullmatch, [user] if user else record.cells))


def _of_server(records: Sequence[CsvRow], column: int, guild: int) -> list[CsvRow]:
    """One server's rows, from a table that another bot kept for all of its servers."""
    servers = {}
    for record in records:
        if (cell := record.cell(column)) not in servers:
            try:
                servers[cell] = read_id(cell)
            except Refusal as refusal:
                raise Refusal(
                    "The server on line {line} is unclear. {why}",
                    line=record.line,
                    why=refusal.message,
                ) from None
    if guild not in servers.values():
        raise other_servers(guild, servers)
    return [record for record in records if servers[record.cell(column)] == guild]


def _entry(record: CsvRow, columns: Columns, width: int) -> Entry:
    flaw = ""
    if record.runs_on:
        flaw = Message(
            "A quotation mark is left open, and hides the rows after this one. Remove it."
        )
    elif len(record.cells) > width and (
        any(record.cells[width:]) or REST_OF_A_NUMBER.fullmatch(record.cell(columns.amounts[0] + 1))
    ):
        flaw = Message(
            "The row has {cells} cells, not {width}. "
            "Put quotation marks around an amount or a name that has a comma in it.",
            cells=len(record.cells),
            width=width,
        )
    amounts = [record.cell(at) for at in columns.amounts]
    name = export.restored(record.cell(columns.name))
    return Entry(record.line, record.cell(columns.user), amounts, name, flaw)


def _with_rounding_flagged(entries: list[Entry]) -> list[Entry]:
    """Spreadsheets keep 15 digits. An id may end in zeros by chance, but few in one file do."""
    if sum(entry.user.endswith("000") for entry in entries) < 2 + len(entries) // 10:
        return entries
    return [
        entry._replace(flaw=rounded_id(entry.user).message) if entry.user.endswith("000") else entry
        for entry in entries
    ]
