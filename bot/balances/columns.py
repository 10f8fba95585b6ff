"""Which column of a spreadsheet is which, from its headings and its first rows."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import reduce
from typing import NamedTuple

from bot.balances.cells import looks_like_amount, looks_like_id, quoted
from bot.engine import Message, Refusal

Cells = Sequence[str]

# Headings are matched in lower case, with everything but their letters taken out.
USER = re.compile(r"(discord)?(user|member|player|account)?(id|snowflake)|user|member|player|uid")
SERVER = re.compile(r"(guild|server)(id)?")
NAME = re.compile(r"(discord)?(user|member|player|display|nick)?(name|nick|tag)|nom|nombre|nome")
MONEY = "balance|chips|coins|credits|money|saldo|solde|guthaben|kontostand"
BALANCE = re.compile(rf"(total|current)?({MONEY})|bal")
ABOUT_MONEY = re.compile(rf"(?!.*(lost|won|spent|bet|wagered)).*({MONEY}|amount).*")
TOTAL = re.compile(r"total(balance)?|networth")
CASH = re.compile(r"(cash|wallet)(balance)?")
BANK = re.compile(r"bank(balance)?")
NOT_MONEY = re.compile(r"rank|position|place|no|nr|row|index|id|level|xp|year|date|.*edat")


class _Wanted(NamedTuple):
    """A column that every file needs, and the refusals for none of it and for several."""

    missing: Message
    unclear: Message


_IDS = _Wanted(
    Message(
        "No column holds user ids. The file needs a column of Discord ids and one of "
        "balances, under the headings user_id and balance."
    ),
    Message(
        "The user id could be {columns}. "
        "Keep just the right one of these columns, under the heading user_id."
    ),
)
_BALANCES = _Wanted(
    Message(
        "No column holds balances. The file needs a column of Discord ids and one of "
        "balances, under the headings user_id and balance."
    ),
    Message(
        "The balance could be {columns}. "
        "Keep just the right one of these columns, under the heading balance."
    ),
)


@dataclass(frozen=True)
class Columns:
    user: int
    amounts: list[int]
    name: int | None
    server: int | None
    inferred: str
    """The balance's heading, if it is not one that plainly means a balance."""


def is_header(cells: Cells) -> bool:
    """Whether a row names both a user and a balance."""
    words = [_letters(cell) for cell in cells]
    money = (BALANCE, ABOUT_MONEY, TOTAL, CASH, BANK)
    return (
        any(USER.fullmatch(word) for word in words)
        and any(pattern.fullmatch(word) for pattern in money for word in words)
        and not any(map(looks_like_id, cells))
    )


def find_columns(header: Cells, sample: Sequence[Cells]) -> Columns:
    """Headings decide where they can, and content otherwise. Without a header, pass blanks."""
    survey = _Survey(header, sample)
    ids = survey.holding(looks_like_id)
    server = next((at for at in survey.headed(SERVER) if at in ids), None)
    ids = [at for at in ids if at != server]
    headed = survey.headed(USER)
    user = survey.only([at for at in ids if at in headed] or ids or headed[:1], _IDS)
    amounts = survey.headed_amounts()
    inferred = ""
    if not amounts:
        amounts = [survey.only(survey.likely_amounts(taken=[user, *ids, server]), _BALANCES)]
        inferred = header[amounts[0]]
    words = survey.holding(lambda cell: not looks_like_amount(cell) and not looks_like_id(cell))
    names = survey.headed(NAME) or [at for at in words if at in headed or not any(header)]
    name = next((at for at in names if at != user and at not in amounts), None)
    return Columns(user, amounts, name, server, inferred)


class _Survey:
    def __init__(self, header: Cells, sample: Sequence[Cells]) -> None:
        self.header = header
        self.words = [_letters(heading) for heading in header]
        self.cells = [
            [row[at] for row in sample if at < len(row) and row[at]] for at in range(len(header))
        ]

    def headed(self, pattern: re.Pattern[str]) -> list[int]:
        return [at for at, word in enumerate(self.words) if pattern.fullmatch(word)]

    def holding(self, test: Callable[[str], bool]) -> list[int]:
        """The columns where at least half of the cells pass a test."""
        columns = enumerate(self.cells)
        return [at for at, cells in columns if cells and 2 * sum(map(test, cells)) >= len(cells)]

    def headed_amounts(self) -> list[int]:
        cash, bank, totals = self.headed(CASH), self.headed(BANK), self.headed(TOTAL)
        wholes = sorted({*totals, *self.headed(BALANCE)})
        if len(cash) == len(bank) == 1:
            return [self.only(wholes, _BALANCES)] if wholes else cash + bank
        # Beside a lone "bank", a "balance" may be just the cash. A "total" cannot.
        plausible = wholes if totals else sorted(wholes + cash + bank)
        return [self.only(plausible, _BALANCES)] if plausible else []

    def likely_amounts(self, taken: Sequence[int | None]) -> list[int]:
        if about_money := self.headed(ABOUT_MONEY):
            return about_money
        ruled_out = {*taken, *self.headed(NOT_MONEY), *self.headed(NAME)}
        numbers = [at for at in self.holding(looks_like_amount) if at not in ruled_out]
        return [at for at in numbers if not _counts_rows(self.cells[at])] or numbers

    def only(self, candidates: Sequence[int], wanted: _Wanted) -> int:
        if len(candidates) == 1:
            return candidates[0]
        if not candidates:
            raise Refusal(wanted.missing)
        columns = reduce(_either, map(self._name, candidates[:5]))
        raise Refusal(wanted.unclear.template, columns=columns)

    def _name(self, at: int) -> str:
        if self.header[at]:
            return quoted(self.header[at])
        return Message("column {number}", number=at + 1)


def _either(one: str, other: str) -> str:
    return Message("{one} or {other}", one=one, other=other)


def _letters(heading: str) -> str:
    return "".join(filter(str.isalpha, heading[:100].lower()))


def _counts_rows(cells: Cells) -> bool:
    first = 0 if cells[0] == "0" else 1
    return len(cells) > 2 and all(cell == str(place) for place, cell in enumerate(cells, first))
