"""From a file to its balances: tell the format, make a grid, pick the columns, check the rows."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from functools import reduce
from itertools import chain
from typing import NamedTuple

from bot.balances import cells
from bot.balances.bots import read_json
from bot.balances.columns import NAME, Columns, is_like, pick_columns
from bot.balances.grid import (
    CUT,
    LARGEST_FILE,
    MOST_ROWS,
    NOT_READABLE,
    TOO_MANY_ROWS,
    Grid,
    Record,
)
from bot.balances.spreadsheet import has_id, read_csv, restored
from bot.balances.workbook import read_workbook
from bot.engine import Message, Refusal, Text
from bot.runtime.files import decoded

# A spreadsheet may open with a title such as "[EU] Casino".
JSON = re.compile(r'\s*+(//.*\s*+)?(\{|\[\s*+[\[\]{"])')

MOST_FAULTS = 10_000

SUM = re.compile(r"(grand )?totals?:?|sum:?", re.IGNORECASE)
THOUSANDS = re.compile(r"\D?[1-9]\d{0,2},\d{3}(\.\d+)?")
PROSE = f"{NAME}|notes?|comments?|remarks?|memo|reason"
DUPLICATE = Message("Another row gives a different balance. Keep one.")


class Row(NamedTuple):
    line: int
    user_id: int
    balance: int
    name: str


class Fault(NamedTuple):
    """A row that cannot be imported. The cause may quote the file, so escape it for Discord."""

    line: int
    cause: Text

    def order(self) -> tuple[int, str]:
        return self.line, str(self.cause)


@dataclass(frozen=True)
class Sheet:
    format: Text
    """For people, to follow "This is"."""
    rows: list[Row]
    faults: list[Fault]
    columns: Text = ""
    """Names the columns used, and says if balances were rounded. It quotes the file."""
    choices: dict[int, Text] = field(default_factory=dict)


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
        raise Refusal("The file is over {most} MB. Import it in parts.", most=LARGEST_FILE >> 20)
    if data.startswith(b"PK\3\4"):
        return read_workbook(data)
    text = decoded(data)
    if "\0" in text:
        raise Refusal(NOT_READABLE)
    if not text or text.isspace():
        raise Refusal("The file is empty. Add user ids and balances.")
    return read_json(text) if JSON.match(text) else read_csv(text)


def check(grid: Grid, columns: Columns, guild: int, divisor: int) -> Sheet:
    """Sort records into rows and faults, both in the order of the file."""
    grid = grid._replace(records=_players(grid, columns, guild))
    amounts = [[record.cell(at) for at in columns.amounts] for record in grid.records]
    point = grid.point or cells.decimal_mark(list(chain(*amounts)), grid.delimiter)
    rounded_ids, cut_lines = _rounded_ids(grid, columns.user), _cut_lines(grid, columns.amounts)
    good: list[Row] = []
    faults: list[Fault] = []
    seen: Counter[int] = Counter()
    is_rounded = False
    for record, parts in zip(grid.records, amounts, strict=True):
        user, id = 0, record.cell(columns.user)
        try:
            user = cells.read_id(id)
            seen[user] += 1
            if id in rounded_ids:
                raise cells.rounded_id(id)
            if record.flaw or record.line in cut_lines:
                raise Refusal(record.flaw or CUT)
            balance, has_rest = cells.read_balance(parts, point, divisor)
        except Refusal as refusal:
            _add(faults, record.line, user, record.flaw or refusal.message)
        else:
            name = cells.read_name(restored(record.cell(columns.name)))
            good.append(Row(record.line, user, balance, name))
            is_rounded |= has_rest

    copies = Counter((row.user_id, row.balance) for row in good if seen[row.user_id] > 1)
    rows: dict[int, Row] = {}
    for row in good:
        if copies.get((row.user_id, row.balance), 1) == seen[row.user_id]:
            rows.setdefault(row.user_id, row)  # copies that all agree count once
        else:
            _add(faults, row.line, row.user_id, DUPLICATE)
    faults.sort(key=Fault.order)
    used = _used(grid, columns, is_rounded)
    return Sheet(grid.format, list(rows.values()), faults, used, columns.choices)


def _add(faults: list[Fault], line: int, user: int, why: Text) -> None:
    faults.append(Fault(line, Message("User {user}: {why}", user=user, why=why) if user else why))
    if len(faults) > MOST_FAULTS:
        raise Refusal(
            "Over {most:,} rows are bad. Line {line}: {why}", most=MOST_FAULTS, line=line, why=why
        )


def _players(grid: Grid, columns: Columns, guild: int) -> list[Record]:
    """The records, without a sum at the foot or those of other servers."""
    records = grid.records
    if records and not has_id(records[-1]) and any(map(SUM.fullmatch, records[-1].cells.values())):
        records = records[:-1]
    if grid.is_mixed:
        records = [record for record in records if any(map(record.cell, columns.amounts))]
    if columns.server is None or not records:
        return records
    if ours := [r for r in records if r.cell(columns.server).strip("'=\"") == str(guild)]:
        return ours
    raise Refusal(
        "The file is for other servers, such as {other}. To import here, change that id"
        " to {guild}.",
        guild=guild,
        other=cells.quoted(records[0].cell(columns.server)),
    )


def _rounded_ids(grid: Grid, at: int) -> set[str]:
    """Ids that have lost their last digits. One may look so by chance, but few in a file do."""
    ids = {id for record in grid.records if (id := record.cell(at)).endswith("0")}
    if grid.point:  # JavaScript writes the shortest digits of the nearest float
        rounded = {id for id in ids if id.isdecimal() and Decimal(str(float(id))) == Decimal(id)}
        return rounded if len(rounded) > len(grid.records) / 2 else set()
    rounded = {id for id in ids if id.endswith("000")}  # a spreadsheet keeps 15 digits
    return rounded if len(rounded) >= 2 + len(grid.records) // 10 else set()


def _cut_lines(grid: Grid, amounts: list[int]) -> set[int]:
    """Lines where an amount such as 1,500 may have spilt into a column that is not for numbers."""
    lines = set()
    for at in amounts if grid.delimiter == "," else ():
        pairs = {row.line: f"{row.cell(at)},{row.cell(at + 1)}" for row in grid.records}
        cut = {line for line, pair in pairs.items() if THOUSANDS.fullmatch(pair)}
        others = [row.cell(at + 1) for row in grid.records if row.line not in cut]
        has_no_numbers = others and not any(cell[:1].isdecimal() for cell in others)
        is_prose = has_no_numbers or is_like(grid.headings.get(at + 1, ""), PROSE)
        lines |= {line for line in cut if is_prose or ",0" in pairs[line]}
    return lines


def _used(grid: Grid, columns: Columns, is_rounded: bool) -> Message:
    labels = map(grid.label, columns.amounts)
    amounts = reduce(lambda one, other: Message("{one} plus {other}", one=one, other=other), labels)
    if is_rounded:
        amounts = Message("{amounts}, rounded down to 0.01", amounts=amounts)
    user = grid.label(columns.user)
    return Message("Ids are from {user}, and balances from {amounts}.", user=user, amounts=amounts)
