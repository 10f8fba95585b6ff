"""What a grid comes to once its columns are picked: good rows, and a fault for each other."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache, reduce
from typing import NamedTuple

from bot.balances import export
from bot.balances.cells import decimal_mark, quoted, read_balance, read_id, read_name, rounded_id
from bot.balances.columns import NAME, Columns, headed
from bot.balances.grid import Grid, Record
from bot.engine import Message, Refusal

FAULTS_LISTED = 10_000
"""How many faults Discord is shown. The rest keep only their English, as templates are heavy."""

SUM = re.compile(r"(grand )?totals?:?|sum:?", re.IGNORECASE)
THOUSANDS = re.compile(r"\D?[1-9]\d{0,2},\d{3}(\.\d+)?")
REST_OF_A_NUMBER = re.compile(r"\d{1,3}(\.\d+)?")
PROSE = f"{NAME}|notes?|comments?|remarks?|memo|reason"


class Row(NamedTuple):
    line: int
    user_id: int
    balance: int
    name: str


class Fault(NamedTuple):
    """A row that cannot be imported. The cause may quote the file, so escape it for Discord."""

    line: int
    cause: str


@dataclass(frozen=True)
class Sheet:
    format: str
    """For people, to follow "This is"."""
    rows: list[Row]
    faults: list[Fault]
    columns: str = ""
    """A sentence that names the columns used. It quotes the file."""
    choices: dict[int, str] = field(default_factory=dict)


def check(grid: Grid, columns: Columns, guild: int, divisor: int) -> Sheet:
    """Sort records into rows and faults, both in the order of the file."""
    grid = grid._replace(records=_players(grid, columns, guild))
    amounts = [record.cell(at) for record in grid.records for at in columns.amounts]
    point = grid.point or decimal_mark(amounts, grid.usual_point)
    flaws = dict(_flaws(grid, columns))
    rows: list[Row] = []
    faults: list[Fault] = []

    def fault(line: int, cause: str) -> None:
        faults.append(Fault(line, cause if len(faults) < FAULTS_LISTED else str(cause)))

    copies: defaultdict[int, list[tuple[Record, int | None]]] = defaultdict(list)
    for record in grid.records:
        user, balance, flaw = None, None, record.flaw or flaws.get(record.line)
        try:
            user = read_id(record.cell(columns.user))
            if flaw:
                raise Refusal(flaw)
            balance = read_balance([record.cell(at) for at in columns.amounts], point, divisor)
        except Refusal as refusal:
            why = flaw or refusal.message
            fault(record.line, Message("User {user}: {why}", user=user, why=why) if user else why)
        if user:
            copies[user].append((record, balance))

    # Of one user's rows, the first stands if all agree. Otherwise nothing says which is right.
    for user, same in copies.items():
        first, agreed = same[0]
        odd = next((record for record, balance in same if balance != agreed), None)
        for record, balance in same:
            if balance is not None and record is first and not odd:
                name = record.cell(columns.name)
                name = export.restored(name) if grid.delimiter else name
                rows.append(Row(record.line, user, balance, read_name(name)))
            elif balance is not None:
                other = odd if odd and balance == agreed else first
                fault(record.line, _duplicate(user, other.line, agrees=not odd))
    faults.sort(key=lambda fault: fault.line)
    return Sheet(grid.format, rows, faults, _used(grid, columns), columns.choices)


def _players(grid: Grid, columns: Columns, guild: int) -> list[Record]:
    """Without a sum at the foot, or the rows of other servers."""
    records = grid.records
    for last in records[-1:]:
        user = last.cell(columns.user)
        if any(map(SUM.fullmatch, [user] if user else last.cells)):
            records = records[:-1]
    if columns.server is None:
        return records
    ours, server_of = [], cache(read_id)
    for record in records:
        try:
            if server_of(record.cell(columns.server)) == guild:
                ours.append(record)
        except Refusal as refusal:
            raise Refusal(
                "The server on line {line} is unclear. {why}", line=record.line, why=refusal.message
            ) from None
    if not ours:
        found = sorted({record.cell(columns.server) for record in records})
        raise Refusal(
            "The file has no balances for server {guild}, only for {servers}. "
            "Import it into one of those, or change that id in the file to this server's.",
            guild=guild,
            servers=", ".join([*map(quoted, found[:10]), *(["…"] if found[10:] else [])]),
        )
    return ours


def _flaws(grid: Grid, columns: Columns) -> Iterator[tuple[int, str]]:
    """Lines that were spoilt in the saving, though each cell may read well enough."""
    if grid.point:  # JSON has been through no spreadsheet
        return
    records, width = grid.records, len(grid.headings)
    if grid.delimiter == "," and grid.headings != export.HEADER:  # a name may be a number
        yield from _cut_amounts(grid, columns.amounts[-1])
    for record in records if grid.delimiter else ():
        cells, after = record.cells, record.cell(columns.amounts[0] + 1)
        if len(cells) > width and (any(cells[width:]) or REST_OF_A_NUMBER.fullmatch(after)):
            flaw = Message(
                "The row has {cells} cells, not {width}. "
                "Put quotation marks around an amount or a name that has a comma in it.",
                cells=len(cells),
                width=width,
            )
            yield record.line, flaw
    # Spreadsheets keep 15 digits. An id may end in zeros by chance, but few in one file do.
    rounded = [record for record in records if record.cell(columns.user).endswith("000")]
    if len(rounded) >= 2 + len(records) // 10:
        yield from ((each.line, rounded_id(each.cell(columns.user)).message) for each in rounded)


def _cut_amounts(grid: Grid, at: int) -> Iterator[tuple[int, str]]:
    """Lines where an unquoted 1,500 seems to have spilt into a column that is not for numbers."""
    pairs = {row.line: f"{row.cell(at)},{row.cell(at + 1)}" for row in grid.records}
    cut = {line: pair for line, pair in pairs.items() if THOUSANDS.fullmatch(pair)}
    others = [row.cell(at + 1) for row in grid.records if row.line not in cut]
    has_no_numbers = others and not any(cell[:1].isdecimal() for cell in others)
    is_prose = has_no_numbers or at + 1 in headed(grid.headings, PROSE)
    for line, pair in cut.items():
        if is_prose or ",0" in pair:
            flaw = Message(
                "The balance may be {amount}, cut in two by its comma. Write it without the comma.",
                amount=quoted(pair),
            )
            yield line, flaw


def _used(grid: Grid, columns: Columns) -> Message:
    labels = map(grid.label, columns.amounts)
    amounts = reduce(lambda one, other: Message("{one} plus {other}", one=one, other=other), labels)
    names = {"user": grid.label(columns.user), "amounts": amounts}
    if columns.server is None:
        return Message("Ids are from {user}, and balances from {amounts}.", **names)
    return Message(
        "Ids are from {user}, and balances from {amounts}, where {server} is this server.",
        server=grid.label(columns.server),
        **names,
    )


def _duplicate(user: int, line: int, *, agrees: bool) -> Message:
    if agrees:
        return Message(
            "User {user} is also on line {line}, with the same balance. Only that is imported. "
            "Delete the duplicate.",
            user=user,
            line=line,
        )
    return Message(
        "User {user} is also on line {line}, with a different balance. Neither is imported. "
        "Delete the duplicate.",
        user=user,
        line=line,
    )
