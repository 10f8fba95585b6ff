"""CSV and its relatives, read and written, and the search for any spreadsheet's header."""

import csv
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from io import StringIO
from itertools import islice

from bot.balances.cells import looks_like_amount, looks_like_id, read_name
from bot.balances.columns import USER, headed
from bot.balances.grid import CUT, MOST_COLUMNS, SAMPLE, TOO_MANY_COLUMNS, Grid, Record, limited
from bot.engine import Message, Refusal, figure

DELIMITERS = ",;\t|"
LONGEST_LINE = 5_000
MOST_LINES = 2**20
"""As in Excel, whose empty rows may all be saved."""

LINE = re.compile(r"[^\r\n]*+(?:\r\n?|\n)|.+")
SWALLOWED_ROW = re.compile(r"[\r\n][^\r\n]*\d{17}")
LEFT_OPEN = Message("An open quotation mark hides the next rows. Remove it.")

HEADER = ["user_id", "balance", "name"]

# An apostrophe makes a cell text. Where lists are separated by semicolons, one starts a cell too.
# A name such as 500 gets one as well, or after a balance of 1 it would look like 1,500.
RISKY = r"""(?= *[-=+@'"]|\d{3}(?:\.\d+)?$)"""
FORMULA = re.compile(rf"(^|;){RISKY}")
DEFUSED = re.compile(rf"(^|;)'{RISKY}")


def read_csv(text: str) -> Grid:
    delimiter = max(DELIMITERS, key=lambda delimiter: _fit(text, delimiter))
    headings, body = under_header(limited(_records(_lines(text, MOST_LINES), delimiter)))
    is_ours = list(headings.values()) == HEADER
    format = Message("a Holecard export") if is_ours else Message("a spreadsheet")
    return Grid(format, headings, body, delimiter)


def _lines(text: str, most: int) -> Iterator[str]:
    for number, line in enumerate(LINE.finditer(text), 1):
        if number > most:
            raise Refusal("The file has over {most:,} lines. Delete empty ones.", most=most)
        if line.end() - line.start() > LONGEST_LINE:
            raise Refusal("Line {line} is too long. Delete spare columns.", line=number)
        yield "" if line[0].startswith("```") else line[0]  # as copied from a Discord message


def _records(lines: Iterator[str], delimiter: str) -> Iterator[Record]:
    """The rows that have anything in them."""
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    line = 1
    try:
        for row in reader:
            if len(row) > MOST_COLUMNS:
                raise Refusal(TOO_MANY_COLUMNS)
            if any(row) and (cells := {at: c for at, c in enumerate(map(str.strip, row)) if c}):
                runs_on = reader.line_num > line and any(map(SWALLOWED_ROW.search, row))
                yield Record(line, cells, len(row), LEFT_OPEN if runs_on else "")
            line = reader.line_num + 1
    except csv.Error:
        raise Refusal("A quotation mark on line {line} is never closed.", line=line) from None


def _fit(text: str, delimiter: str) -> int:
    """How many of the first rows a delimiter makes sense of."""
    fit = 0
    with suppress(Refusal):  # if this is the right delimiter, the refusal will come again
        for record in islice(_records(_lines(text, 10 * SAMPLE), delimiter), SAMPLE):
            fit += record.width > 1 and (has_id(record) or bool(headed(record.cells, USER)))
    return fit


def has_id(record: Record) -> bool:
    return any(map(looks_like_id, record.cells.values()))


def under_header(all_records: Iterable[Record]) -> tuple[dict[int, str], list[Record]]:
    """The headings, if any, and the rows under them, without titles or repeated headings."""
    records = list(all_records)
    ids = [at for at, record in enumerate(records[:SAMPLE]) if has_id(record)] + [SAMPLE] * 2
    # Above the header, one id may be the server's, in a title. Two are players.
    full = {at: r.cells for at, r in enumerate(records[: ids[1]]) if len(r.cells) > 1}
    named = [at for at in full if at != ids[0] and headed(full[at], USER)]
    worded = [
        at for at in full if at < ids[0] and not any(map(looks_like_amount, full[at].values()))
    ]
    if not (found := named or worded):
        return {}, records[min([*full, ids[0]]) :]
    header = records[found[-1]]
    start = next(at for at in found if full[at] == header.cells) + 1
    body = [
        record._replace(flaw=CUT) if 0 < header.width <= max(record.cells) else record
        for record in records[start:]
        if record.cells != header.cells
    ]
    return header.cells, body


def write(rows: Iterable[tuple[int, int, str]]) -> str:
    """Each user's id, balance and name as CSV, with no name that a spreadsheet would run.

    >>> print(write([(810000000000000002, 25_050, "=1+1")]), end="")
    user_id,balance,name
    810000000000000002,250.5,'=1+1
    """
    file = StringIO()
    writer = csv.writer(file, lineterminator="\n")
    writer.writerow(HEADER)
    writer.writerows(
        (user_id, figure(balance, grouped=False), FORMULA.sub(r"\1'", read_name(name)))
        for user_id, balance, name in rows
    )
    return file.getvalue()


def restored(name: str) -> str:
    """A name as it was before `write` made it safe."""
    return DEFUSED.sub(r"\1", name) if "'" in name else name
