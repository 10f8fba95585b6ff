"""Looking back at the moves of a settled round, in order to explain them."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from bot.engine import Card, Decision, Move, Round, Rules
from bot.engine.chart import Chart, look_up, rules_for
from bot.rounds.record import Made
from bot.rounds.store import Played
from bot.runtime.worker import Worker
from cogs.coach import jobs
from cogs.coach.advice import Advice
from cogs.coach.seen import cards_seen

Explained = dict[tuple[int, int], Advice]
"""Advice, by a round's id and the place of a mistake among its moves."""

CHARTS_KEPT = 128
_charts: dict[Rules, Chart] = {}


class Slip(NamedTuple):
    """A mistake, with all that it takes to explain it."""

    advice: Advice
    made: Move

    @property
    def cost(self) -> float:
        return self.advice.cost(self.made) * self.advice.decision.bet


async def worst_slip(worker: Worker, dealt: Round, moves: Sequence[Made]) -> Slip | None:
    """Find the costliest mistake among the moves that were made in time and with no hint."""
    faced = zip(_faced(dealt, moves), moves, strict=True)
    own = [
        (decision, made.play.move)
        for decision, made in faced
        if not made.note and made.play.move is not await _chart_move(worker, decision)
    ]
    if not own:
        return None
    advised = await worker.run(jobs.advise_all, [decision for decision, _ in own])
    slips = [Slip(advice, move) for advice, (_, move) in zip(advised, own, strict=True)]
    return max((slip for slip in slips if slip.cost), key=lambda slip: slip.cost, default=None)


async def explain(worker: Worker, played: Iterable[Played]) -> Explained:
    """Get the advice for each mistake of some graded rounds."""
    asked: dict[tuple[int, int], tuple[Decision, Sequence[Card]]] = {}
    for record, _, mistakes in played:
        if mistakes:
            round, places = record.dealt_again(), {mistake.move for mistake in mistakes}
            for place, decision in enumerate(_faced(round, record.moves)):
                if place in places:
                    asked[record.id, place] = decision, cards_seen(record.deal, round, decision)
    advised = await worker.run(jobs.advise_as_seen, list(asked.values())) if asked else []
    return dict(zip(asked, advised, strict=True))


async def _chart_move(worker: Worker, decision: Decision) -> Move:
    """Look up a move in a chart kept here, so that only a departure from it costs a job."""
    rules = rules_for(decision)
    if not (chart := _charts.get(rules)):
        chart = _charts[rules] = await worker.run(jobs.chart, rules)
        if len(_charts) > CHARTS_KEPT:
            del _charts[next(iter(_charts))]
    return look_up(chart, decision)


def _faced(dealt: Round, moves: Iterable[Made]) -> Iterator[Decision]:
    """Play a round from its deal, and yield what is asked before each move is made."""
    for play, funds, _ in moves:
        yield dealt.decision(play.box, funds)
        dealt.play(*play)
