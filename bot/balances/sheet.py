"""What a file comes to, whatever its format: good rows, and a fault for each of the others."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bot.balances.cells import quoted, read_balance, read_id, read_name
from bot.engine import Refusal

MOST_ROWS = 250_000
TOO_MANY_ROWS = f"The file has over {MOST_ROWS:,} rows. Split it and import each part."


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


class Entry(NamedTuple):
    """A row as it was written."""

    line: int
    user: str
    amounts: Sequence[str]
    """They add up to the balance."""
    name: str = ""
    flaw: str = ""
    """Why the row cannot be trusted, whatever its cells say."""


def check(format: str, entries: Sequence[Entry], point: str | None) -> Sheet:
    """Sort entries into rows and faults, both in the order of the file."""
    if len(entries) > MOST_ROWS:
        raise Refusal(TOO_MANY_ROWS)
    faults = []
    copies: defaultdict[int, list[Row | Fault]] = defaultdict(list)
    for entry in entries:
        try:
            user_id = read_id(entry.user)
        except Refusal as refusal:
            faults.append(Fault(entry.line, entry.flaw or str(refusal)))
        else:
            copies[user_id].append(_row(entry, user_id, point))
    outcomes = [outcome for same_user in copies.values() for outcome in _reconciled(same_user)]
    faults += [outcome for outcome in outcomes if isinstance(outcome, Fault)]
    faults.sort(key=lambda fault: fault.line)
    return Sheet(format, [outcome for outcome in outcomes if isinstance(outcome, Row)], faults)


def other_servers(guild: int, found: Collection[str]) -> Refusal:
    """The refusal of a file that is all about other servers."""
    shown = [quoted(server) for server in sorted(found)[:10]]
    more = f" and {len(found) - len(shown):,} more" if len(found) > len(shown) else ""
    return Refusal(
        f"The file has no balances for server {guild}, only for {', '.join(shown)}{more}. "
        "Import it into one of those, or change that id in the file to this server's."
    )


def _row(entry: Entry, user_id: int, point: str | None) -> Row | Fault:
    if entry.flaw:
        return Fault(entry.line, f"User {user_id}: {entry.flaw}")
    try:
        return Row(entry.line, user_id, read_balance(entry.amounts, point), read_name(entry.name))
    except Refusal as refusal:
        return Fault(entry.line, f"User {user_id}: {refusal}")


def _reconciled(copies: list[Row | Fault]) -> Iterable[Row | Fault]:
    """One user's rows. The first stands if all agree; otherwise nothing says which is right."""
    if len(copies) == 1:
        return copies
    first = copies[0]
    balances = [copy.balance if isinstance(copy, Row) else None for copy in copies]
    odd = next((c for c, b in zip(copies, balances, strict=True) if b != balances[0]), None)
    outcomes: list[Row | Fault] = []
    for copy, balance in zip(copies, balances, strict=True):
        if isinstance(copy, Fault) or (copy is first and odd is None):
            outcomes.append(copy)
            continue
        other = odd if odd and balance == balances[0] else first
        verdict = "a different balance. Neither is" if odd else "the same balance. Only that is"
        cause = f"User {copy.user_id} is also on line {other.line}, with {verdict} imported."
        outcomes.append(Fault(copy.line, f"{cause} Delete the duplicate."))
    return outcomes
