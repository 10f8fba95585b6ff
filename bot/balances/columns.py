"""The one step that picks columns: whose row it is, in which server, and what they have."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import reduce
from typing import NamedTuple, Self

from bot.balances.cells import looks_like_amount, looks_like_id, quoted, read_balance
from bot.balances.grid import SAMPLE, Grid
from bot.engine import Message, Refusal

# Headings are matched whole, in lower case, with everything but their letters taken out.
USER = "(discord)?(user|member|player|account)?(id|snowflake)|user|member|player|uid"
SERVER = "(discord)?(guild|server|serveur|servidor)(id)?|[gs]id"
NAME = "(discord)?(user|member|player|display|nick)?(name|nick|tag)|nom|nombre|nome"
UNITS = "balance|chips|coins|credits|money|saldo|solde|guthaben|kontostand"
WHOLE = f"(total|current)?({UNITS})|bal|total|networth"
CASH = f"({UNITS}|economy|data)?(cash|wallet|pocket|purse)({UNITS})?"
BANK = f"({UNITS}|economy|data)?bank({UNITS})?"
NOT_MONEY = "rank|position|place|no|nr|row|index|id|level|xp|year|date|.*edat"
STATISTIC = (
    f"{NOT_MONEY}|.*(lost|loss|won|wins|spent|bet(?!rag)|wager|earned|games|streak|daily|last"
    "|limit|max|space|capacity|level|time|messages).*"
)
MONEY = (
    f"{WHOLE}|(?!(?:{STATISTIC})$)(bal.*|.*bal|gold|safe"
    f"|.*({UNITS}|amount|cash|wallet|pocket|purse|ban[kcq]|vault|saving|deposit|stash|funds).*)"
)


class Unclear(Refusal):
    """The owner has to say which columns make up the balance."""

    choices: dict[int, str]

    def among(self, choices: dict[int, str]) -> Self:
        self.choices = choices
        return self


class Columns(NamedTuple):
    user: int
    amounts: list[int]
    """They add up to the balance."""
    name: int | None
    server: int | None
    choices: dict[int, str]
    """Each column that could be picked for the balance, with its label."""


def is_header(cells: Sequence[str]) -> bool:
    """Whether a row names both a user and a balance."""
    names_both = bool(headed(cells, USER) and headed(cells, MONEY))
    return names_both and not any(map(looks_like_id, cells))


def headed(headings: Sequence[str], pattern: str) -> list[int]:
    words = ("".join(filter(str.isalpha, heading[:100].lower())) for heading in headings)
    return [at for at, word in enumerate(words) if re.fullmatch(pattern, word)]


def pick_columns(grid: Grid, guild: int, wanted: Sequence[str | int]) -> Columns:
    """Headings decide where they can, and content otherwise. `wanted` settles the balance."""
    headings, ids = grid.headings, _holding(grid, looks_like_id)
    ours = [at for at in ids if any(row.cell(at) == str(guild) for row in grid.records)]
    servers = (ours if len(ids) > 1 else []) or [at for at in headed(headings, SERVER) if at in ids]
    user = _user(grid, [at for at in ids if at not in servers])

    ruled_out = {user, *ids, *headed(headings, NAME)}
    numbers = [at for at in _holding(grid, looks_like_amount) if at not in ruled_out]
    money = [at for at in headed(headings, MONEY) if at not in ruled_out]
    choices = {at: grid.label(at) for at in money + numbers}
    if wanted:
        amounts = sorted({_named(grid, name, choices) for name in wanted})
    elif not _is_settled(grid, amounts := _candidates(grid, money, numbers)):
        question = Message("The balance could be {columns}.", columns=_either(grid, amounts))
        raise Unclear(question).among(choices)

    words = _holding(grid, lambda cell: not looks_like_amount(cell) and not looks_like_id(cell))
    unnamed = [at for at in words if at in headed(headings, USER) or not any(headings)]
    names = [at for at in headed(headings, NAME) or unnamed if at not in (user, *amounts)]
    return Columns(user, amounts, next(iter(names), None), next(iter(servers), None), choices)


def _user(grid: Grid, ids: list[int]) -> int:
    named = headed(grid.headings, USER)
    found = [at for at in ids if at in named] or ids or named[:1]
    if not found:
        raise Refusal(
            "No column holds user ids. The file needs a column of Discord ids and one of "
            "balances, under the headings user_id and balance."
        )
    if any(_sample(grid, at) != _sample(grid, found[0]) for at in found):
        raise Refusal(
            "The user id could be {columns}. "
            "Keep just the right one of these columns, under the heading user_id.",
            columns=_either(grid, found),
        )
    return found[0]


def _candidates(grid: Grid, money: list[int], numbers: list[int]) -> list[int]:
    """The columns that could be the balance, or part of it."""
    wholes, cash, bank = (headed(grid.headings, kind) for kind in (WHOLE, CASH, BANK))
    money = [at for at in money if any(row.cell(at) for row in grid.records)] or money
    for total in wholes:
        if total in money and _is_total(grid, total, [at for at in money if at != total]):
            return [total]
    if money and (wholes or (cash and bank)):
        return money
    unlikely = headed(grid.headings, STATISTIC if money else NOT_MONEY)
    others = [at for at in numbers if at not in unlikely]
    found = sorted({*money, *(at for at in others if not _counts_rows(grid, at))}) or others
    if not found:
        raise Refusal(
            "No column holds balances. The file needs a column of Discord ids and one of "
            "balances, under the headings user_id and balance."
        )
    return found


def _is_settled(grid: Grid, amounts: list[int]) -> bool:
    headings = [grid.headings[at] for at in amounts]
    is_cash_and_bank = len(amounts) == 2 and headed(headings, CASH) and headed(headings, BANK)
    return len(amounts) == 1 or bool(is_cash_and_bank)


def _is_total(grid: Grid, total: int, parts: list[int]) -> bool:
    """Whether the rows bear out that a column already includes these others."""
    headings = [grid.headings[at] for at in parts]
    are_plain_parts = 0 < len(parts) == len(headed(headings, f"{CASH}|{BANK}"))
    says_so = are_plain_parts and total in headed(grid.headings, "total.*|networth")
    if len(parts) < 2 and not says_so:
        return False
    agrees = []
    for row in grid.records[:SAMPLE]:
        with suppress(Refusal):
            whole = read_balance([row.cell(total)], grid.usual_point)
            summed = read_balance([row.cell(at) or "0" for at in parts], grid.usual_point)
            if summed:
                agrees.append(whole >= summed if len(parts) == 1 else whole == summed)
    return 2 * sum(agrees) >= len(agrees) if agrees else says_so


def _named(grid: Grid, name: str | int, choices: dict[int, str]) -> int:
    """A column by its heading, or by its number from 1."""
    found = [
        at for at in choices if isinstance(name, str) and grid.headings[at].lower() == name.lower()
    ]
    found = found or [at for at in choices if str(at + 1) == str(name)]
    if len(found) != 1:
        wrong = Unclear("{name} does not name one column of amounts.", name=quoted(str(name)))
        raise wrong.among(choices)
    return found[0]


def _sample(grid: Grid, at: int) -> list[str]:
    return [cell for row in grid.records[:SAMPLE] if (cell := row.cell(at))]


def _holding(grid: Grid, test: Callable[[str], bool]) -> list[int]:
    """The columns where at least half of the cells pass a test."""
    columns = ((at, _sample(grid, at)) for at in range(len(grid.headings)))
    return [at for at, cells in columns if cells and 2 * sum(map(test, cells)) >= len(cells)]


def _counts_rows(grid: Grid, at: int) -> bool:
    cells = _sample(grid, at)
    first = 0 if cells[0] == "0" else 1
    return len(cells) > 2 and all(cell == str(place) for place, cell in enumerate(cells, first))


def _either(grid: Grid, columns: Sequence[int]) -> str:
    labels = map(grid.label, columns[:5])
    return reduce(lambda one, other: Message("{one} or {other}", one=one, other=other), labels)
