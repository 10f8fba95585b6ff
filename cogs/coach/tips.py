"""Finds the mistake to name on a solo result. Odds are kept here, so that few need the worker."""

from collections.abc import Callable
from typing import Generic, NamedTuple, TypeVar

from bot.engine import Decision, Move
from bot.engine.chart import look_up, rules_for
from bot.rounds.record import Record
from bot.runtime.worker import Worker
from cogs.coach import jobs
from cogs.coach.advice import TIE, for_any_bet
from cogs.coach.review import faced

Question = TypeVar("Question")
Answer = TypeVar("Answer")


class Slip(NamedTuple):
    """A move that departs from the chart."""

    decision: Decision
    chart: Move
    made: Move


class _Answers(Generic[Question, Answer]):
    """A job of the worker's, and its latest answers."""

    def __init__(self, job: Callable[[Question], Answer], most: int) -> None:
        self._job, self._most = job, most
        self._kept: dict[Question, Answer] = {}

    async def get(self, worker: Worker, question: Question) -> Answer:
        if (answer := self._kept.get(question)) is None:
            answer = self._kept[question] = await worker.run_unhurried(self._job, question)
            if len(self._kept) > self._most:
                del self._kept[next(iter(self._kept))]
        return answer


_charts = _Answers(jobs.chart, most=128)
_values = _Answers(jobs.move_values, most=2048)


async def worst_slip(worker: Worker, record: Record) -> Slip | None:
    """Find the costliest mistake among the moves that were made in time and with no hint."""
    worst, worst_cost = None, 0.0
    decisions = faced(record.dealt_again(), record.moves)
    for decision, (play, _, note) in zip(decisions, record.moves, strict=True):
        chart = look_up(await _charts.get(worker, rules_for(decision)), decision)
        if note or play.move is chart:
            continue
        values = await _values.get(worker, for_any_bet(decision))
        shortfall = values[chart] - values[play.move]
        if shortfall > TIE and shortfall * decision.bet > worst_cost:
            worst, worst_cost = Slip(decision, chart, play.move), shortfall * decision.bet
    return worst
