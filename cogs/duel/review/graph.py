"""A picture of the chance of winning through a duel. It suits either theme."""

from collections.abc import Sequence

from bot.pictures.canvas import Canvas, Point, size_to_fit

WIDTH, HEIGHT, MARGIN = 900, 560, 28
LEFT, TOP, RIGHT, BOTTOM = 150, 112, WIDTH - 48, HEIGHT - 92
LABEL = 34  # about 12 px on a phone
GROUND, GRID, MUTED, BRIGHT = "#1e1f22", "#43464d", "#b5bac1", "#f2f3f5"
AHEAD, BEHIND, MISTAKE = "#21382d", "#3d282c", "#f0b232"


def graph(
    line: Sequence[Point], marked: Sequence[Point], title: str, levels: Sequence[str], rounds: str
) -> bytes:
    """Draw a line through pairs of rounds played and chance, and number the `marked` points.

    `levels` are the words for no chance, an even one and certainty. `rounds` names the other axis.
    """
    played = round(line[-1][0])

    def at(time: float, chance: float) -> Point:
        return LEFT + (RIGHT - LEFT) * time / played, BOTTOM - (BOTTOM - TOP) * chance

    canvas = Canvas(WIDTH, HEIGHT, GROUND)
    canvas.text((MARGIN, 58), title, size_to_fit(title, 38, WIDTH - 2 * MARGIN), BRIGHT, "ls")
    canvas.box((*at(0, 1), *at(played, 0.5)), AHEAD)
    canvas.box((*at(0, 0.5), *at(played, 0)), BEHIND)
    for chance, level in zip((0, 0.5, 1), levels, strict=True):
        canvas.text((LEFT - 14, at(0, chance)[1]), level, LABEL, MUTED, "rm")
    foot = HEIGHT - MARGIN
    canvas.text((MARGIN, foot), rounds, size_to_fit(rounds, LABEL, LEFT - MARGIN), MUTED, "ls")
    for number in range(1, played + 1):
        canvas.line([at(number, 0), at(number, 1)], GRID, 3)
        canvas.text((at(number - 0.5, 0)[0], foot), str(number), LABEL, MUTED, "ms")
    canvas.line([at(*point) for point in line], BRIGHT, 7)
    canvas.disc(at(*line[-1]), 12, BRIGHT)
    for number, point in reversed(list(enumerate(marked, 1))):  # the costliest lies on top
        canvas.disc(at(*point), 28, GROUND)
        canvas.disc(at(*point), 24, MISTAKE)
        canvas.text(at(*point), str(number), LABEL, GROUND)
    return canvas.png()
