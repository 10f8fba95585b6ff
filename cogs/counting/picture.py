"""The Counting picture: the indices, the bets, and what they earn and risk."""

from collections.abc import Sequence
from itertools import count

from bot.pictures.canvas import Canvas, size_to_fit
from bot.pictures.strategy import (
    BRIGHT,
    GROUND,
    LETTER,
    LOOKS,
    MARGIN,
    MUTED,
    ROW,
    SMALL,
    WIDTH,
    wrapped,
)
from cogs.counting.sheet import Sheet

STRIPE = "#2b2d31"
INNER = WIDTH - 2 * MARGIN
PLAY_COLUMNS = (112, 106, 200, 170, 160)
LABELS = 178


def draw(sheet: Sheet) -> bytes:
    caption = wrapped(sheet.caption)
    rows = len(caption) + 1 + len(sheet.plays) + len(sheet.by_count) + len(sheet.totals)
    gaps = 3
    canvas = Canvas(WIDTH, 2 * MARGIN + (rows + gaps) * ROW, GROUND)
    tops = count(MARGIN, ROW)

    for line in caption:
        _write(canvas, MARGIN, next(tops), INNER, line)
    next(tops)
    _write_row(canvas, next(tops), PLAY_COLUMNS, sheet.headings, MUTED, SMALL)
    for place in range(len(sheet.plays)):
        _draw_play(canvas, next(tops), sheet, place)
    next(tops)
    for place, (label, *figures) in enumerate(sheet.by_count):
        top, columns = next(tops), [(INNER - LABELS) // len(figures)] * len(figures)
        _write_label(canvas, top, LABELS, label)
        _write_row(
            canvas, top, [LABELS, *columns], ["", *figures], BRIGHT if place else MUTED, SMALL
        )
    next(tops)
    for label, figure in sheet.totals:
        top = next(tops)
        _write_label(canvas, top, INNER - LABELS, label)
        canvas.text((WIDTH - MARGIN, top + ROW / 2), figure, LETTER, BRIGHT, "rm")
    return canvas.png()


def _draw_play(canvas: Canvas, top: int, sheet: Sheet, place: int) -> None:
    play = sheet.plays[place]
    if place % 2 == 0:
        canvas.box((MARGIN, top, WIDTH - MARGIN, top + ROW), STRIPE, radius=4)
    _write_row(canvas, top, PLAY_COLUMNS[:3], (play.hand, play.up, play.when), BRIGHT, SMALL)
    left, width = MARGIN + sum(PLAY_COLUMNS[:3]), PLAY_COLUMNS[3]
    _, ground, ink = LOOKS.get(play.move, ("", MUTED, GROUND))  # the chart has no insurance
    canvas.box((left, top + 2, left + width, top + ROW - 2), ground, radius=4)
    _write(canvas, left, top, width, sheet.moves[play.move], ink, SMALL)
    _write(canvas, left + width, top, PLAY_COLUMNS[4], sheet.moves[play.below], MUTED, SMALL)


def _write_row(
    canvas: Canvas, top: int, widths: Sequence[int], texts: Sequence[str], ink: str, size: int
) -> None:
    left = MARGIN
    for width, text in zip(widths, texts, strict=True):
        _write(canvas, left, top, width, text, ink, size)
        left += width


def _write(
    canvas: Canvas,
    left: int,
    top: int,
    width: int,
    text: str,
    ink: str = BRIGHT,
    size: int = LETTER,
) -> None:
    canvas.text((left + width / 2, top + ROW / 2), text, size_to_fit(text, size, width - 6), ink)


def _write_label(canvas: Canvas, top: int, width: int, text: str) -> None:
    canvas.text((MARGIN, top + ROW / 2), text, size_to_fit(text, SMALL, width - 6), MUTED, "lm")
