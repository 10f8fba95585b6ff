"""A player's own strategy chart. Each degree of mastery has its own tone as well as its colour."""

from collections.abc import Mapping, Sequence

from bot.engine import Move
from bot.pictures.canvas import Canvas, size_to_fit
from bot.pictures.strategy import (
    BRIGHT,
    COLUMN,
    GAP,
    GROUND,
    INK,
    LABELS,
    LETTER,
    LOOKS,
    MARGIN,
    MUTED,
    SMALL,
    UP_CARDS,
    WIDTH,
    draw_label,
)

ROW = 34
TONES = {
    "MASTERED": ("#4cc47c", INK),
    "LEARNING": ("#fff0b3", INK),
    "MISSED": ("#c62a3a", BRIGHT),
    "UNSEEN": ("#2f3136", "#8e939b"),
}
"""The ground and ink of each degree."""
_COLUMNS = range(MARGIN + LABELS, WIDTH - MARGIN, COLUMN)

Line = tuple[str, Sequence[tuple[Move, str]]]
"""A label, and each cell's move and tone."""


def mastery(tables: Sequence[tuple[str, Sequence[Line]]], legend: Mapping[str, str]) -> bytes:
    """Titled tables, under a legend that has words for each tone."""
    depth = (len(legend) + 1) // 2
    rows = depth + sum(len(lines) + 1 for _, lines in tables)
    canvas = Canvas(WIDTH, 2 * MARGIN + rows * ROW + len(tables) * GAP, GROUND)
    for place, (tone, words) in enumerate(legend.items()):
        left, top = MARGIN + place % 2 * (WIDTH // 2), MARGIN + place // 2 * ROW
        _draw_cell(canvas, left, top, "", tone)
        size = size_to_fit(words, SMALL, WIDTH // 2 - MARGIN - COLUMN - 12)
        canvas.text((left + COLUMN + 8, top + ROW / 2), words, size, BRIGHT, "lm")
    top = MARGIN + depth * ROW + GAP
    for title, lines in tables:
        _draw_table(canvas, top, title, lines)
        top += (len(lines) + 1) * ROW + GAP
    return canvas.png()


def _draw_table(canvas: Canvas, top: int, title: str, lines: Sequence[Line]) -> None:
    draw_label(canvas, top + ROW / 2, title, MUTED)
    for left, up in zip(_COLUMNS, UP_CARDS, strict=True):
        canvas.text((left + COLUMN / 2, top + ROW / 2), up, LETTER, MUTED)
    for label, cells in lines:
        top += ROW
        draw_label(canvas, top + ROW / 2, label, BRIGHT)
        for left, (move, tone) in zip(_COLUMNS, cells, strict=True):
            _draw_cell(canvas, left, top, LOOKS[move][0], tone)


def _draw_cell(canvas: Canvas, left: int, top: int, letter: str, tone: str) -> None:
    ground, ink = TONES[tone]
    canvas.box((left + 1, top + 1, left + COLUMN - 1, top + ROW - 1), ground, radius=4)
    canvas.text((left + COLUMN / 2, top + ROW / 2), letter, SMALL, ink)
