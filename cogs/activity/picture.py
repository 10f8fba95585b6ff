"""The Activity picture: three charts by week, over the chips made and spent.

It is about square, since Discord shrinks a taller picture until its words are too small.
"""

from collections.abc import Sequence

from bot.pictures.canvas import Canvas, size_to_fit, text_width
from bot.pictures.strategy import BRIGHT, GROUND, LETTER, MUTED, WIDTH
from cogs.activity.sheet import Bar, Chart, Sheet

MARGIN, ROW, GAP = 20, 35, 10
SMALL = 27  # about 10 px on a phone
RIGHT = WIDTH - MARGIN
TALLEST, THINNEST, BAR_WIDTH = 44, 4, 62
CHART = 2 * ROW + TALLEST - 6
HALF = (WIDTH - 4 * MARGIN) // 2
RULE = "#43464d"

Shades = tuple[str, str]
"""A colour, and a dimmer one for a bar that may still grow or that has words on it."""
BLUE, GREY, GOLD = ("#62aef0", "#35546f"), ("#6d727d", "#3f424a"), ("#fbcb52", "#b39544")
GREEN, RED = ("#4fd68a", "#25583e"), ("#ff7b80", "#6b3339")


def draw(sheet: Sheet) -> bytes:
    rows = 5 + max(len(sheet.made.bars), len(sheet.spent.bars))
    canvas = Canvas(WIDTH, 3 * CHART + rows * ROW + 8 * GAP, GROUND)

    _write_across(canvas, GAP, [month for _, month in sheet.weeks], MUTED)
    _write_across(canvas, GAP + SMALL, [day for day, _ in sheet.weeks], MUTED)
    top = 2 * ROW + GAP
    for chart, shades in ((sheet.players, BLUE), (sheet.hands, BLUE), (sheet.newcomers, GREY)):
        _draw_weeks(canvas, top, chart, shades)
        top += CHART + GAP
    _draw_came_back(canvas, top - GAP, sheet)

    top += ROW
    canvas.line([(MARGIN, top), (RIGHT, top)], RULE, 2)
    top += GAP + GAP // 2
    _write_pair(canvas, (MARGIN, top, RIGHT), sheet.change.title, sheet.change.total, LETTER)
    top += ROW + GAP // 2
    longest = max((bar.size for bar in (*sheet.made.bars, *sheet.spent.bars)), default=0)
    _draw_sources(canvas, MARGIN, top, sheet.made, longest, GREEN)
    _draw_sources(canvas, RIGHT - HALF, top, sheet.spent, longest, RED)
    return canvas.png()


def _draw_weeks(canvas: Canvas, top: int, chart: Chart, shades: Shades) -> None:
    canvas.text((MARGIN, top + ROW / 2), chart.title, LETTER, BRIGHT, "lm")
    floor = top + CHART
    canvas.line([(MARGIN, floor), (RIGHT, floor)], RULE, 2)
    heights = _draw_bars(canvas, floor, chart.bars, _tallest(chart), shades)
    size = _size_for([bar.figure for bar in chart.bars])
    for x, bar, height in zip(_centres(len(heights)), chart.bars, heights, strict=True):
        canvas.text((x, floor - height - 6), bar.figure, size, MUTED, "ms")


def _draw_came_back(canvas: Canvas, floor: int, sheet: Sheet) -> None:
    """Fill in part of the newcomers' bars, with each share below."""
    chart, (ink, _) = sheet.came_back, GOLD
    room = RIGHT - 2 * MARGIN - text_width(sheet.newcomers.title, LETTER)
    size = size_to_fit(chart.title, SMALL, room)
    canvas.text((RIGHT, floor - CHART + ROW / 2), chart.title, size, ink, "rm")
    _draw_bars(canvas, floor, chart.bars, _tallest(sheet.newcomers), GOLD)
    _write_across(canvas, floor + 2, [bar.figure for bar in chart.bars], ink)


def _draw_bars(
    canvas: Canvas, floor: int, bars: Sequence[Bar], tallest: int, shades: Shades
) -> list[float]:
    heights = [_length(bar, tallest, TALLEST) for bar in bars]
    for x, bar, height in zip(_centres(len(bars)), bars, heights, strict=True):
        if height:
            area = (x - BAR_WIDTH / 2, floor - height, x + BAR_WIDTH / 2, floor)
            canvas.box(area, shades[bar.may_grow])
    return heights


def _draw_sources(
    canvas: Canvas, left: int, top: int, chart: Chart, longest: int, shades: Shades
) -> None:
    ink, ground = shades
    _write_pair(canvas, (left, top, left + HALF), chart.title, chart.total, SMALL, ink)
    for bar in chart.bars:
        top += ROW
        canvas.box((left, top + 1, left + _length(bar, longest, HALF), top + ROW - 1), ground)
        _write_pair(canvas, (left + GAP, top, left + HALF - 4), bar.label, bar.figure, SMALL - 2)


def _write_pair(
    canvas: Canvas, at: tuple[int, int, int], label: str, figure: str, size: int, ink: str = BRIGHT
) -> None:
    """Write a label and a figure at the two ends of a row: its left, top and right."""
    left, top, right = at
    room = right - left - GAP - text_width(figure, size)
    canvas.text((left, top + ROW / 2), label, size_to_fit(label, size, room), ink, "lm")
    canvas.text((right, top + ROW / 2), figure, size, ink, "rm")


def _write_across(canvas: Canvas, top: int, texts: Sequence[str], ink: str) -> None:
    size = _size_for(texts)
    for x, text in zip(_centres(len(texts)), texts, strict=True):
        canvas.text((x, top + ROW / 2), text, size, ink)


def _size_for(texts: Sequence[str]) -> int:
    """Find one size at which each text fits its week's column."""
    return min(size_to_fit(text, SMALL, (RIGHT - MARGIN) / len(texts) - 6) for text in texts)


def _centres(columns: int) -> list[float]:
    return [MARGIN + (RIGHT - MARGIN) * (column + 0.5) / columns for column in range(columns)]


def _tallest(chart: Chart) -> int:
    return max(bar.size for bar in chart.bars)


def _length(bar: Bar, longest: int, room: int) -> float:
    return max(room * bar.size / longest, THINNEST) if bar.size else 0
