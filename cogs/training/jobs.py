"""Training's jobs for the worker. Late imports keep numpy and Pillow out of the bot's process."""

from collections.abc import Mapping

from bot.engine import Move, Rules
from cogs.training.drills import Knowledge, Mastery
from cogs.training.questions import ROWS, UP_CARDS, Spot


def answers(rules: Rules) -> dict[Spot, Move]:
    from bot import odds

    return {
        Spot(kind, points, up): cell.move
        for (kind, totals), rows in zip(ROWS.items(), odds.chart(rules), strict=True)
        for points, row in zip(totals, rows, strict=False)
        for up, cell in zip(UP_CARDS, row.cells, strict=True)
    }


def mastery_picture(
    knowledge: Knowledge, titles: Mapping[str, str], legend: Mapping[Mastery, str]
) -> bytes:
    from cogs.training.mastery import mastery

    return mastery(knowledge, titles, legend)
