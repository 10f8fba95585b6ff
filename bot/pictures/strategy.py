"""The strategy chart. Each move has its own letter and its own tone, so colour is never needed."""

from collections.abc import Mapping, Sequence
from itertools import groupby

from bot.engine import Move
from bot.engine.chart import Cell, Chart, Row
from bot.pictures.canvas import Canvas, size_to_fit, text_width

WIDTH, MARGIN, LABELS, COLUMN, ROW, GAP = 780, 16, 128, 62, 38, 14
LETTER, SMALL = 29, 25  # about 11 and 10 px in a picture 300 px wide
GROUND, BRIGHT, MUTED, INK = "#1e1f22", "#ffffff", "#b5bac1", "#111214"
UP_CARDS = (*"23456789", "10", "A")
CAPTION_LINES = 5

LOOKS = {
    Move.HIT: ("H", "#ffffff", INK),
    Move.DOUBLE: ("D", "#fbcb52", INK),
    Move.SPLIT: ("P", "#62aef0", INK),
    Move.SURRENDER: ("R", "#d12f3f", BRIGHT),
    Move.STAND: ("S", "#16432f", BRIGHT),
}
"""Each move's letter, ground and ink, from light to dark."""

Line = tuple[str, Sequence[Cell]]


def strategy(chart: Chart, caption: str, words: Mapping[str, str]) -> bytes:
    """Hard totals, soft totals and pairs under a caption, with a legend of the codes in use.

    `words` has `up`, each kind of hand, each pair's rank, and each `move/fallback`.
    """
    tables = merged(chart, words)
    cells = {cell for _, lines in tables for _, row in lines for cell in row}
    legend = sorted(cells, key=lambda cell: (cell.fallback != cell.move, code(cell)))
    depth = (len(legend) + 1) // 2
    heading = wrapped(caption)
    rows = len(heading) + 1 + sum(len(lines) + 1 for _, lines in tables) + depth
    canvas = Canvas(WIDTH, 2 * MARGIN + rows * ROW + len(tables) * GAP, GROUND)

    y = MARGIN
    for line in heading:
        canvas.text((WIDTH / 2, y + ROW / 2), line, LETTER, BRIGHT)
        y += ROW
    canvas.text((MARGIN + LABELS + 5 * COLUMN, y + ROW / 2), words["up"], SMALL, MUTED)
    y += ROW
    for title, lines in tables:
        _draw_table(canvas, y, title, lines)
        y += (len(lines) + 1) * ROW + GAP
    for place, cell in enumerate(legend):
        left, top = MARGIN + place // depth * (WIDTH // 2), y + place % depth * ROW
        _draw_cell(canvas, left, top, cell)
        meaning = words[f"{cell.move}/{cell.fallback}"]
        size = size_to_fit(meaning, SMALL, WIDTH // 2 - MARGIN - COLUMN - 12)
        canvas.text((left + COLUMN + 8, top + ROW / 2), meaning, size, BRIGHT, "lm")
    return canvas.png()


def merged(chart: Chart, words: Mapping[str, str]) -> list[tuple[str, list[Line]]]:
    """The chart's three tables, titled, with neighbouring rows that play alike made one."""
    pairs = {row.label: words[row.label[0]] for row in chart.pairs}
    return [
        (words["hard"], _merged(chart.hard, {}, open_ended=True)),
        (words["soft"], _merged(chart.soft, {})),
        (words["pair"], _merged(chart.pairs, pairs)),
    ]


def draw_label(canvas: Canvas, middle: float, text: str, colour: str) -> None:
    """Draw a label to the left of a row."""
    right = MARGIN + LABELS - 12
    canvas.text((right, middle), text, size_to_fit(text, LETTER, right - 4), colour, "rm")


def code(cell: Cell) -> str:
    """A move's letter, then a small one for what to do if it is not allowed, unless that is hit."""
    letter = LOOKS[cell.move][0]
    if cell.fallback in (cell.move, Move.HIT):
        return letter
    return letter + LOOKS[cell.fallback][0].lower()


def _merged(rows: Sequence[Row], names: dict[str, str], open_ended: bool = False) -> list[Line]:
    lines: list[Line] = []
    for cells, alike in groupby(rows, key=lambda row: row.cells):
        first, *rest = (names.get(row.label, row.label) for row in alike)
        if not rest:
            label = first
        elif open_ended and rest[-1] == rows[-1].label:
            label = f"{first}+"
        else:
            label = f"{first}–{rest[-1]}"
        lines.append((label, cells))
    return lines


def wrapped(caption: str) -> list[str]:
    def fits(line: str) -> bool:
        return text_width(line, LETTER) <= WIDTH - 2 * MARGIN - LETTER

    lines: list[str] = []
    for word in caption[:500].split():
        if lines and fits(f"{lines[-1]} {word}"):
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    if len(lines) > CAPTION_LINES:
        lines[CAPTION_LINES - 1 :] = [lines[CAPTION_LINES - 1] + "…"]
    return lines


def _draw_table(canvas: Canvas, top: int, title: str, lines: Sequence[Line]) -> None:
    columns = range(MARGIN + LABELS, WIDTH - MARGIN, COLUMN)
    draw_label(canvas, top + ROW / 2, title, MUTED)
    for left, up in zip(columns, UP_CARDS, strict=True):
        canvas.text((left + COLUMN / 2, top + ROW / 2), up, LETTER, MUTED)
    for label, cells in lines:
        top += ROW
        draw_label(canvas, top + ROW / 2, label, BRIGHT)
        for left, cell in zip(columns, cells, strict=True):
            _draw_cell(canvas, left, top, cell)


def _draw_cell(canvas: Canvas, left: int, top: int, cell: Cell) -> None:
    _, ground, ink = LOOKS[cell.move]
    canvas.box((left + 1, top + 1, left + COLUMN - 1, top + ROW - 1), ground, radius=4)
    canvas.text((left + COLUMN / 2, top + ROW / 2), code(cell), LETTER, ink)
