"""Picks the columns of ids and balances. Where the balance is in doubt, the owner is asked."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import reduce
from typing import NamedTuple, Self

from bot.balances.cells import looks_like_id, quoted
from bot.balances.grid import SAMPLE, Grid
from bot.engine import Message, Refusal, Text

# Headings are matched whole, in lower case, without spaces or punctuation.
USER = "(discord)?(user|member|player|account)?id|user|member|player|uid"
SERVER = "(discord)?(guild|server|serveur|servidor)(id)?|[gs]id"
NAME = "(discord)?(user|member|player|display|nick)?(name|nick|tag)|nom|nombre|nome"
MONEY = "balance|bal|chips|coins|credits|money|cash|wallet|pocket|bank|total"
"""These are offered even if no cell of theirs can be read, so that no other is taken for them."""

KNOWN_SHAPES: Sequence[tuple[list[str], list[str]]] = (
    (["total"], ["rank", "cash", "bank"]),  # UnbelievaBoat
    (["balance"], ["createdat"]),  # Red-DiscordBot
    (["cash|wallet|pocket", "bank"], []),  # home-made bots
)
"""The columns that add up to the balance, and all of the file's other columns of numbers."""
HOLDS_A_NUMBER = re.compile(r"\D*+\d(?:[\d.,'’_\s]|[eE][+-]?\d)*+\D*+")  # even one such as 1.5k
INVENTORY = r"bag\damount"  # as in mainbank.json
TIMESTAMP = re.compile(r"1\d{12}")
"""In milliseconds. It is more than a wallet can hold."""


class Unclear(Refusal):
    """The owner has to say which columns make up the balance."""

    choices: dict[int, Text]

    def among(self, choices: dict[int, Text]) -> Self:
        self.choices = choices
        return self


class Columns(NamedTuple):
    user: int
    amounts: list[int]
    """They add up to the balance."""
    name: int | None
    server: int | None
    choices: dict[int, Text]
    """Each column that could be picked for the balance, with its label."""


def is_like(heading: str, pattern: str) -> bool:
    return bool(re.fullmatch(pattern, re.sub(r"[\W_]", "", heading[:100].lower())))


def headed(headings: Mapping[int, str], pattern: str) -> list[int]:
    return [at for at, heading in headings.items() if is_like(heading, pattern)]


def pick_columns(grid: Grid, guild: int, wanted: Sequence[str | int]) -> Columns:
    """Pick a grid's columns. `wanted` names those of the balance, if the owner has chosen them."""
    headings, samples = grid.headings, _samples(grid)
    ids = [at for at, cells in samples.items() if 2 * sum(map(looks_like_id, cells)) >= len(cells)]
    ours = {at for row in grid.records for at, cell in row.cells.items() if cell == f"{guild}"}
    servers = [at for at in ids if at in ours and len(ids) > 1]
    servers = servers or [at for at in headed(headings, SERVER) if at in ids]
    user = _user(grid, {at: samples[at] for at in ids if at not in servers})
    names, money = headed(headings, NAME), headed(headings, MONEY)

    numbers = {at for at, cells in samples.items() if any(map(HOLDS_A_NUMBER.fullmatch, cells))}
    choices = {at: grid.label(at) for at in sorted({*money, *numbers} - {user, *ids, *names})}
    if not choices:
        raise Refusal("No column holds balances. Add one named balance.")
    if wanted:
        amounts = sorted({_named(grid, name, choices) for name in wanted})
    else:
        times = {at for at in numbers - {*money} if all(map(TIMESTAMP.fullmatch, samples[at]))}
        rivals = choices.keys() - times - {*headed(headings, INVENTORY)}
        amounts = _known({at: headings.get(at, "") for at in rivals})
    if not amounts:
        raise Unclear("The balance could be {columns}.", columns=_either(choices)).among(choices)
    return Columns(user, amounts, next(iter(names), None), next(iter(servers), None), choices)


def _samples(grid: Grid) -> dict[int, list[str]]:
    """The first cells of each column that has any."""
    samples = defaultdict[int, list[str]](list)
    for record in [record for record in grid.records if not record.flaw] or grid.records:
        for at, cell in record.cells.items():
            if len(samples[at]) < SAMPLE:
                samples[at].append(cell)
    return dict(sorted(samples.items()))


def _user(grid: Grid, ids: dict[int, list[str]]) -> int:
    named = headed(grid.headings, USER)
    found = [at for at in ids if at in named] or [*ids] or named[:1]
    if not found:
        raise Refusal("No column holds user ids. Add one named user_id.")
    if rivals := [at for at in found if ids.get(at) != ids.get(found[0])]:
        both = _either({at: grid.label(at) for at in (found[0], rivals[0])})
        raise Refusal("The user id could be {columns}. Name the right one user_id.", columns=both)
    return found[0]


def _known(numbers: dict[int, str]) -> list[int]:
    """The balance's columns, if there is only one column of numbers or the shape is known."""
    if len(numbers) == 1:
        return list(numbers)
    for parts, others in KNOWN_SHAPES:
        found = [headed(numbers, part) for part in [*parts, *others]]
        if len(found) == len(numbers) and all(found):
            return [at for [at] in found[: len(parts)]]
    return []


def _either(labels: Mapping[int, Text]) -> Text:
    first = list(labels.values())[:10]
    return reduce(lambda one, other: Message("{one} or {other}", one=one, other=other), first)


def _named(grid: Grid, name: str | int, choices: dict[int, Text]) -> int:
    """A column by its heading, or by its number from 1."""
    heading = name.lower() if isinstance(name, str) else None
    found = [at for at in choices if grid.headings.get(at, "").lower() == heading]
    found = found or [at for at in choices if str(at + 1) == str(name)]
    if len(found) != 1:
        wrong = Unclear("{name} does not name one column of amounts.", name=quoted(str(name)))
        raise wrong.among(choices)
    return found[0]
