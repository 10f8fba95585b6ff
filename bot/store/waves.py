"""Putting many transactions through the same few steps.

A wave is a run of transactions that are about different things. However their statements are
interleaved, they end as they would one by one, so long as each keeps its own order.
"""

from collections.abc import Hashable, Iterator, Sequence

from bot.store.driver import Statement, Transaction

Step = list[tuple[int, Statement]]
"""Statements with the same SQL, each with its transaction's place in the wave."""


def waves(group: Sequence[Transaction]) -> Iterator[list[Transaction]]:
    """Cut a group up, in order. A transaction that could be about anything goes alone."""
    wave: list[Transaction] = []
    taken: set[Hashable] | None = None
    for transaction in group:
        about = _about(transaction)
        if about is not None and taken is not None and taken.isdisjoint(about):
            wave.append(transaction)
            taken |= about
            continue
        if wave:
            yield wave
        wave, taken = [transaction], about
    if wave:
        yield wave


def _about(transaction: Transaction) -> set[Hashable] | None:
    about: set[Hashable] = set()
    for statement in transaction:
        if statement.about is None:
            return None
        about.update(statement.about)
    return about


def steps(wave: Sequence[Transaction]) -> Iterator[Step]:
    """Whoever has most left to do leads, and all who are at the same statement go along."""
    left = {place: list(reversed(each)) for place, each in enumerate(wave) if each}
    while left:
        sql = max(left.values(), key=len)[-1].sql
        step: Step = []
        for place, statements in left.items():
            while statements and statements[-1].sql == sql:
                step.append((place, statements.pop()))
        yield step
        left = {place: statements for place, statements in left.items() if statements}
