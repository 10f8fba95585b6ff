"""Training's jobs for the worker. Late imports keep numpy and Pillow out of the bot's process."""

from collections.abc import Mapping

from bot.engine import Move, Rules
from bot.learning.repetition import Mastery
from bot.learning.spots import ROWS, UP_CARDS, Answers
from bot.store.training import Spot


def answers(rules: Rules) -> dict[Spot, Move]:
    from bot import odds

    return {
        Spot(kind, points, up): cell.move
        for (kind, totals), rows in zip(ROWS.items(), odds.chart(rules), strict=True)
        for points, row in zip(totals, rows, strict=False)
        for up, cell in zip(UP_CARDS, row.cells, strict=True)
    }


def mastery_picture(
    answers: Answers,
    masteries: Mapping[Spot, Mastery],
    titles: Mapping[str, str],
    legend: Mapping[Mastery, str],
) -> bytes:
    """`titles` names each kind of hand."""
    from bot.pictures.mastery import Line, mastery

    def line(kind: str, points: int) -> Line:
        spots = [Spot(kind, points, up) for up in UP_CARDS]
        return _label(kind, points), [(answers[spot], masteries[spot].name) for spot in spots]

    tables = [(titles[kind], [line(kind, points) for points in ROWS[kind]]) for kind in ROWS]
    return mastery(tables, {each.name: words for each, words in legend.items()})


def _label(kind: str, points: int) -> str:
    if kind == "pair":
        return "A,A" if points == 1 else f"{points},{points}"
    return f"A,{points - 11}" if kind == "soft" else str(points)
