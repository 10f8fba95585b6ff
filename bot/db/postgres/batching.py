"""Groups independent transactions, so that like statements share a round trip.

A batch is a run of transactions that are about different things. However their statements are
interleaved, they end as they would one by one, so long as each keeps its own order.
"""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from functools import lru_cache
from typing import Any, TypeAlias, cast

import asyncpg

from bot.db.driver import Conflict, Outcome, Params, Row, Statement, Transaction, explain_violation
from bot.db.grouping import Query
from bot.db.postgres.connecting import OUTAGES

Connection: TypeAlias = "asyncpg.Connection[Any]"

BEGIN = "BEGIN; SAVEPOINT batch"
_KEEP = "RELEASE batch; SAVEPOINT batch"
_UNDO = "ROLLBACK TO batch"

SharedStep = list[tuple[int, Statement]]
"""Statements with the same SQL, each with its transaction's place in the batch."""


async def write(connection: Connection, group: Sequence[Transaction]) -> list[Outcome]:
    """Run a group, after `BEGIN`. A batch that fails is undone, and tried again by halves."""
    outcomes: list[Outcome] = []
    left = list(batches(group))[::-1]
    while left:
        batch = left.pop()
        try:
            outcomes += await _run(connection, batch)
        except OUTAGES:
            raise
        except Exception as error:
            await connection.execute(_UNDO)
            if half := len(batch) // 2:
                left += batch[half:], batch[:half]
            elif isinstance(error, asyncpg.IntegrityConstraintViolationError):
                outcomes.append(explain_violation(error))
            else:
                outcomes.append(error)
        else:
            if left:
                await connection.execute(_KEEP)
    return outcomes


async def _run(connection: Connection, batch: Sequence[Transaction]) -> list[Sequence[Row]]:
    results: list[Sequence[Row]] = [()] * len(batch)
    for step in steps(batch):
        for (place, statement), rows in zip(step, await _take(connection, step), strict=True):
            if statement.or_refuse and not rows:
                raise Conflict(statement.or_refuse)
            results[place] = rows
    return results


async def _take(connection: Connection, step: SharedStep) -> list[Sequence[Row]]:
    sql = step[0][1].sql
    each = [statement.params for _, statement in step]
    single = [params for params in each if not isinstance(params, list)]
    if len(single) == len(each) and (len(each) == 1 or _has_rows(sql)):
        return await _fetch_each(connection, sql, single)
    text, names = numbered(sql)
    runs = [run for params in each for run in (params if isinstance(params, list) else [params])]
    await connection.executemany(text, [[run[name] for name in names] for run in runs])
    return [()] * len(step)


async def read(connection: Connection, queries: Sequence[Query]) -> list[Sequence[Row]]:
    """Answer queries with one trip for each kind."""
    kinds: defaultdict[str, list[int]] = defaultdict(list)
    for place, (sql, _) in enumerate(queries):
        kinds[sql].append(place)
    answers: dict[int, Sequence[Row]] = {}
    for sql, places in kinds.items():
        found = await _fetch_each(connection, sql, [queries[place][1] for place in places])
        answers.update(zip(places, found, strict=True))
    return [answers[place] for place in range(len(queries))]


async def _fetch_each(
    connection: Connection, sql: str, runs: Sequence[Params]
) -> list[Sequence[Row]]:
    text, names = numbered(sql)
    if len(runs) == 1:
        rows = await connection.fetch(text, *[runs[0][name] for name in names])
        return [cast(Sequence[Row], rows)]
    # `fetchmany` returns one heap of rows, so each is marked with the run that it answers.
    marked = f"WITH answer AS ({text}) SELECT ${len(names) + 1}::int, * FROM answer"
    values = [[*[run[name] for name in names], mark] for mark, run in enumerate(runs)]
    answers: list[list[Row]] = [[] for _ in runs]
    for row in await connection.fetchmany(marked, values):
        answers[row[0]].append(row[1:])
    return [*answers]


@lru_cache(maxsize=256)
def _has_rows(sql: str) -> bool:
    return sql.lstrip().startswith(("SELECT", "WITH")) or "RETURNING" in sql


@lru_cache(maxsize=256)
def numbered(sql: str) -> tuple[str, tuple[str, ...]]:
    """Rewrite `:name` parameters as `$1`, `$2` and so on."""
    parameter = re.compile(r"(?<![:\w']):(\w+)")
    names = tuple(dict.fromkeys(parameter.findall(sql)))
    return parameter.sub(lambda found: f"${names.index(found[1]) + 1}", sql), names


def batches(group: Sequence[Transaction]) -> Iterator[list[Transaction]]:
    """Cut a group up, in order. A transaction that could be about anything goes alone."""
    batch: list[Transaction] = []
    taken: set[Hashable] | None = None
    for transaction in group:
        about = _about(transaction)
        if about is not None and taken is not None and taken.isdisjoint(about):
            batch.append(transaction)
            taken |= about
            continue
        if batch:
            yield batch
        batch, taken = [transaction], about
    if batch:
        yield batch


def _about(transaction: Transaction) -> set[Hashable] | None:
    about: set[Hashable] = set()
    for statement in transaction:
        if statement.about is None:
            return None
        about.update(statement.about)
    return about


def steps(batch: Sequence[Transaction]) -> Iterator[SharedStep]:
    """Order a batch into steps. Whoever has most left leads, and all at that statement go along."""
    left = {place: list(reversed(each)) for place, each in enumerate(batch) if each}
    while left:
        sql = max(left.values(), key=len)[-1].sql
        step: SharedStep = []
        for place, statements in left.items():
            while statements and statements[-1].sql == sql:
                step.append((place, statements.pop()))
        yield step
        left = {place: statements for place, statements in left.items() if statements}
