"""Many statements in few round trips. Each trip waits its turn on a busy event loop."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, TypeAlias, cast

import asyncpg

from bot.store.driver import Conflict, Outcome, Params, Row, Transaction
from bot.store.postgres_failures import OUTAGES
from bot.store.quick_reads import Query
from bot.store.waves import Step, steps, waves

Connection: TypeAlias = "asyncpg.Connection[Any]"

BEGIN = "BEGIN; SAVEPOINT wave"
_KEEP = "RELEASE wave; SAVEPOINT wave"
_UNDO = "ROLLBACK TO wave"


async def write(connection: Connection, group: Sequence[Transaction]) -> list[Outcome]:
    """Run a group, after `BEGIN`. A wave that fails is undone, and tried again by halves."""
    outcomes: list[Outcome] = []
    left = list(waves(group))[::-1]
    while left:
        wave = left.pop()
        try:
            outcomes += await _run(connection, wave)
        except OUTAGES:
            raise
        except Exception as error:
            await connection.execute(_UNDO)
            if half := len(wave) // 2:
                left += wave[half:], wave[:half]
            elif isinstance(error, asyncpg.IntegrityConstraintViolationError):
                outcomes.append(Conflict.over(error))
            else:
                outcomes.append(error)
        else:
            if left:
                await connection.execute(_KEEP)
    return outcomes


async def _run(connection: Connection, wave: Sequence[Transaction]) -> list[Sequence[Row]]:
    results: list[Sequence[Row]] = [()] * len(wave)
    for step in steps(wave):
        for (place, statement), rows in zip(step, await _take(connection, step), strict=True):
            if statement.or_refuse and not rows:
                raise Conflict(statement.or_refuse)
            results[place] = rows
    return results


async def _take(connection: Connection, step: Step) -> list[Sequence[Row]]:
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
