"""What a file comes to, whatever its format: good rows, and a fault for each of the others."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from itertools import count
from typing import NamedTuple

from bot.balances.cells import quoted, read_balance, read_id, read_name
from bot.engine import Message, Refusal

MOST_ROWS = 250_000
FAULTS_LISTED = 10_000
"""How many faults Discord is shown. The rest keep only their English, as templates are heavy."""
TOO_MANY_ROWS = Message(
    "The file has over {most:,} rows. Split it and import each part.", most=MOST_ROWS
)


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
    faults_met = count()

    def fault(line: int, cause: str) -> Fault:
        return Fault(line, cause if next(faults_met) < FAULTS_LISTED else str(cause))

    copies: defaultdict[int, list[Row | Fault]] = defaultdict(list)
    for entry in entries:
        try:
            user_id = read_id(entry.user)
        except Refusal as refusal:
            faults.append(fault(entry.line, entry.flaw or refusal.message))
            continue
        try:
            copies[user_id].append(_row(entry, user_id, point))
        except Refusal as refusal:
            cause = Message("User {user}: {why}", user=user_id, why=refusal.message)
            copies[user_id].append(fault(entry.line, cause))
    outcomes = [
        outcome for same_user in copies.values() for outcome in _reconciled(same_user, fault)
    ]
    faults += [outcome for outcome in outcomes if isinstance(outcome, Fault)]
    faults.sort(key=lambda fault: fault.line)
    return Sheet(format, [outcome for outcome in outcomes if isinstance(outcome, Row)], faults)


def other_servers(guild: int, found: Collection[str]) -> Refusal:
    """The refusal of a file that is all about other servers."""
    shown = [quoted(server) for server in sorted(found)[:10]]
    if len(found) > len(shown):
        return Refusal(
            "The file has no balances for server {guild}, only for {servers} and {more:,} more. "
            "Import it into one of those, or change that id in the file to this server's.",
            guild=guild,
            servers=", ".join(shown),
            more=len(found) - len(shown),
        )
    return Refusal(
        "The file has no balances for server {guild}, only for {servers}. "
        "Import it into one of those, or change that id in the file to this server's.",
        guild=guild,
        servers=", ".join(shown),
    )


def _row(entry: Entry, user_id: int, point: str | None) -> Row:
    if entry.flaw:
        raise Refusal(entry.flaw)
    return Row(entry.line, user_id, read_balance(entry.amounts, point), read_name(entry.name))


def _reconciled(
    copies: list[Row | Fault], fault: Callable[[int, str], Fault]
) -> Iterable[Row | Fault]:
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
        outcomes.append(fault(copy.line, _duplicate(copy.user_id, other.line, agrees=not odd)))
    return outcomes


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
