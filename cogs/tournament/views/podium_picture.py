"""Draws a contest's podium. It holds no words of its own, so it suits any language."""

from collections.abc import Sequence

from bot.pictures.canvas import Canvas, text_width
from bot.pictures.names import legible

WIDTH, HEIGHT, MARGIN, GAP = 900, 540, 24, 12
STEP_WIDTH = (WIDTH - 2 * MARGIN - 2 * GAP) // 3
NAME, SMALL, LINE = 36, 28, 46
GROUND, MUTED, BRIGHT = "#1e1f22", "#b5bac1", "#f2f3f5"
MEDALS = {1: ("#f1c40f", 250), 2: ("#c3c9d1", 195), 3: ("#d8955b", 145)}
"""Each place's colour and height."""


def draw(title: str, steps: Sequence[tuple[int, Sequence[str], str]], stand_in: str) -> bytes:
    """Draw up to three steps, best first. `stand_in` replaces a name that the font lacks."""
    canvas = Canvas(WIDTH, HEIGHT, GROUND)
    _fit(canvas, (WIDTH / 2, 52), title, WIDTH - 2 * MARGIN, MUTED)
    row = [*steps[1:2], *steps[:1], *steps[2:3]]
    left = (WIDTH + GAP - len(row) * (STEP_WIDTH + GAP)) / 2
    for place, names, stack in row:
        colour, height = MEDALS[place]
        middle, top = left + STEP_WIDTH / 2, HEIGHT - MARGIN - height
        canvas.box((left, top, left + STEP_WIDTH, HEIGHT - MARGIN), colour, 14)
        canvas.text((middle, top + 50), str(place), 68, GROUND)
        _fit(canvas, (middle, top + 112), stack, STEP_WIDTH - GAP, GROUND)
        for line, name in enumerate(reversed(names)):
            at = middle, top - 32 - line * LINE
            _fit(canvas, at, legible(name) or stand_in, STEP_WIDTH - GAP, BRIGHT)
        left += STEP_WIDTH + GAP
    return canvas.png()


def _fit(canvas: Canvas, at: tuple[float, float], text: str, room: int, colour: str) -> None:
    size = NAME if text_width(text, NAME) <= room else SMALL
    while text_width(text, size) > room:
        text = text.removesuffix("…")[:-1].rstrip() + "…"
    canvas.text(at, text, size, colour)
