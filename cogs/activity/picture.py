"""The Activity picture: three charts by week, over the chips made and spent."""

from collections.abc import Sequence

from bot.pictures.canvas import Canvas, size_to_fit, text_width
from bot.pictures.strategy import BRIGHT, GROUND, LETTER, MUTED, SMALL, WIDTH
from cogs.activity.sheet import Bar, Chart, Sheet

MARGIN, ROW, GAP, TALLEST, THINNEST = 28, 38, 18, 72, 3
RIGHT = WIDTH - MARGIN
CHART = 2 * ROW + TALLEST
BAR_WIDTH = 58
LABELS, FIGURES = 340, 120
RULE, GREY = "#43464d", "#5c616b"
BLUE, GOLD, GREEN, RED = "#62aef0", "#fbcb52", "#4fd68a", "#ff7b80"


def draw(sheet: Sheet) -> bytes:
    flows = [(c, colour) for c, colour in ((sheet.made, GREEN), (sheet.spent, RED)) if c.bars]
    rows = 4 + sum(1 + len(chart.bars) for chart, _ in flows)
    height = 2 * MARGIN + 3 * CHART + rows * ROW + (4 + len(flows)) * GAP
    canvas = Canvas(WIDTH, height, GROUND)

    top = MARGIN
    for chart, colour in ((sheet.players, BLUE), (sheet.hands, BLUE), (sheet.newcomers, GREY)):
        _draw_weeks(canvas, top, chart, colour)
        top += CHART + GAP
    top = _draw_came_back(canvas, top - GAP, sheet)
    _write_across(canvas, top, [day for day, _ in sheet.weeks], MUTED)
    _write_across(canvas, top + SMALL + 4, [month for _, month in sheet.weeks], MUTED)
    top += 2 * ROW
    canvas.line([(MARGIN, top), (RIGHT, top)], RULE, 2)
    top += GAP

    longest = max((bar.size for chart, _ in flows for bar in chart.bars), default=1)
    for chart, colour in flows:
        _write_heading(canvas, top, chart, colour)
        for bar in chart.bars:
            top += ROW
            _draw_source(canvas, top, bar, longest, colour)
        top += ROW + GAP
    _write_heading(canvas, top, sheet.change, BRIGHT)
    return canvas.png()


def _draw_weeks(canvas: Canvas, top: int, chart: Chart, colour: str) -> None:
    _write_heading(canvas, top, chart, BRIGHT)
    floor = top + CHART
    canvas.line([(MARGIN, floor), (RIGHT, floor)], RULE, 2)
    heights = _draw_bars(canvas, floor, chart.bars, _tallest(chart), colour)
    size = _size_for([bar.figure for bar in chart.bars])
    for x, bar, height in zip(_centres(len(heights)), chart.bars, heights, strict=True):
        canvas.text((x, floor - height - 8), bar.figure, size, BRIGHT if height else MUTED, "ms")


def _draw_came_back(canvas: Canvas, floor: int, sheet: Sheet) -> int:
    """Fill in part of the newcomers' bars, with each share below. Returns the next free line."""
    chart = sheet.came_back
    room = RIGHT - 2 * MARGIN - text_width(sheet.newcomers.title, LETTER)
    size = size_to_fit(chart.title, SMALL, room)
    canvas.text((RIGHT, floor - CHART + ROW / 2), chart.title, size, GOLD, "rm")
    _draw_bars(canvas, floor, chart.bars, _tallest(sheet.newcomers), GOLD)
    _write_across(canvas, floor + 2, [bar.figure for bar in chart.bars], GOLD)
    return floor + ROW + GAP


def _draw_bars(
    canvas: Canvas, floor: int, bars: Sequence[Bar], tallest: int, colour: str
) -> list[float]:
    heights = [_length(bar, tallest, TALLEST) for bar in bars]
    for x, height in zip(_centres(len(bars)), heights, strict=True):
        if height:
            canvas.box((x - BAR_WIDTH / 2, floor - height, x + BAR_WIDTH / 2, floor), colour)
    return heights


def _draw_source(canvas: Canvas, top: int, bar: Bar, longest: int, colour: str) -> None:
    middle, left = top + ROW / 2, MARGIN + LABELS
    canvas.text(
        (MARGIN, middle), bar.label, size_to_fit(bar.label, SMALL, LABELS - 12), MUTED, "lm"
    )
    length = _length(bar, longest, RIGHT - FIGURES - left)
    canvas.box((left, middle - 10, left + length, middle + 10), colour)
    size = size_to_fit(bar.figure, SMALL, FIGURES - 10)
    canvas.text((RIGHT, middle), bar.figure, size, MUTED, "rm")


def _write_heading(canvas: Canvas, top: int, chart: Chart, ink: str) -> None:
    room = RIGHT - 2 * MARGIN - text_width(chart.total, LETTER)
    size = size_to_fit(chart.title, LETTER, room)
    canvas.text((MARGIN, top + ROW / 2), chart.title, size, BRIGHT, "lm")
    canvas.text((RIGHT, top + ROW / 2), chart.total, LETTER, ink, "rm")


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
