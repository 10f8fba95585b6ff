"""A player's own strategy chart. Each degree of mastery has its own tone as well as its colour."""

from collections.abc import Mapping

from bot.pictures import strategy
from bot.pictures.canvas import Canvas, size_to_fit
from bot.pictures.strategy import BRIGHT, COLUMN, GAP, INK, LETTER, MARGIN, MUTED, SMALL, WIDTH
from cogs.training.drills import Knowledge, Mastery
from cogs.training.questions import ROWS, UP_CARDS, Spot

ROW = 34
TONES = {
    Mastery.MASTERED: ("#4cc47c", INK),
    Mastery.LEARNING: ("#fff0b3", INK),
    Mastery.MISSED: ("#c62a3a", BRIGHT),
    Mastery.UNSEEN: ("#2f3136", "#8e939b"),
}
"""The ground and ink of each degree."""
_COLUMNS = range(MARGIN + strategy.LABELS, WIDTH - MARGIN, COLUMN)


def mastery(
    knowledge: Knowledge, titles: Mapping[str, str], legend: Mapping[Mastery, str]
) -> bytes:
    """Draw a titled table for each kind of hand, under a legend."""
    depth = (len(legend) + 1) // 2
    rows = depth + sum(len(totals) + 1 for totals in ROWS.values())
    canvas = Canvas(WIDTH, 2 * MARGIN + rows * ROW + len(ROWS) * GAP, strategy.GROUND)
    for place, (tone, words) in enumerate(legend.items()):
        left, top = MARGIN + place % 2 * (WIDTH // 2), MARGIN + place // 2 * ROW
        _draw_cell(canvas, left, top, "", tone)
        size = size_to_fit(words, SMALL, WIDTH // 2 - MARGIN - COLUMN - 12)
        canvas.text((left + COLUMN + 8, top + ROW / 2), words, size, BRIGHT, "lm")
    top = MARGIN + depth * ROW + GAP
    for kind, totals in ROWS.items():
        strategy.draw_label(canvas, top + ROW / 2, titles[kind], MUTED)
        for left, heading in zip(_COLUMNS, strategy.UP_CARDS, strict=True):
            canvas.text((left + COLUMN / 2, top + ROW / 2), heading, LETTER, MUTED)
        for points in totals:
            top += ROW
            strategy.draw_label(canvas, top + ROW / 2, _label(kind, points), BRIGHT)
            for left, up in zip(_COLUMNS, UP_CARDS, strict=True):
                spot = Spot(kind, points, up)
                letter = strategy.LOOKS[knowledge.answers[spot]][0]
                _draw_cell(canvas, left, top, letter, knowledge.mastery(spot))
        top += ROW + GAP
    return canvas.png()


def _label(kind: str, points: int) -> str:
    if kind == "pair":
        return "A,A" if points == 1 else f"{points},{points}"
    return f"A,{points - 11}" if kind == "soft" else str(points)


def _draw_cell(canvas: Canvas, left: int, top: int, letter: str, tone: Mastery) -> None:
    ground, ink = TONES[tone]
    canvas.box((left + 1, top + 1, left + COLUMN - 1, top + ROW - 1), ground, radius=4)
    canvas.text((left + COLUMN / 2, top + ROW / 2), letter, SMALL, ink)
