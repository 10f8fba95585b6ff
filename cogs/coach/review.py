"""Looking back at the moves of a settled round, in order to explain them."""

from collections.abc import Iterable, Iterator, Sequence

from bot.engine import Card, Decision, Round
from bot.rounds.record import Made
from bot.rounds.store import Played
from bot.runtime.worker import Worker
from cogs.coach import jobs
from cogs.coach.advice import Advice
from cogs.coach.seen import cards_seen

Explained = dict[tuple[int, int], Advice]
"""Advice, by a round's id and the place of a mistake among its moves."""


async def explain(worker: Worker, played: Iterable[Played]) -> Explained:
    """Get the advice for each mistake of some graded rounds."""
    asked: dict[tuple[int, int], tuple[Decision, Sequence[Card]]] = {}
    for record, _, mistakes in played:
        if mistakes:
            round, places = record.dealt_again(), {mistake.move for mistake in mistakes}
            for place, decision in enumerate(faced(round, record.moves)):
                if place in places:
                    asked[record.id, place] = decision, cards_seen(record.deal, round, decision)
    advised = await worker.run(jobs.advise_as_seen, list(asked.values())) if asked else []
    return dict(zip(asked, advised, strict=True))


def faced(dealt: Round, moves: Iterable[Made]) -> Iterator[Decision]:
    """Play a round from its deal, and yield what is asked before each move is made."""
    for play, funds, _ in moves:
        yield dealt.decision(play.box, funds)
        dealt.play(*play)
