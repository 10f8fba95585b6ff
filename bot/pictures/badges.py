"""The emojis at the ends of a row of cards: a disc says whose it is, and a plate its total."""

from math import cos, sin, tau
from string import digits

from bot.pictures.canvas import Canvas, Outline, circle, mirrored, placed
from bot.pictures.cards import BLACK, GOLD, RED, SIZE

WHITE, SLATE, TEAL, FELT, BLURPLE = "#ffffff", "#4e5461", "#0b7f9e", "#1f7a4d", "#5865f2"
CENTRE, RADIUS = (60, 64), 50
"""Of a disc. It leans away from its cards, as a plate does."""
PLATE = (16, 24, 122, 104)


def badge(name: str) -> bytes:
    """Draw a badge, such as `dealer`, `box3`, `total20`, `soft17`, `blackjack` or `bust`."""
    canvas, kind = Canvas(SIZE, SIZE, zoom=4), name.rstrip(digits)
    number = name.removeprefix(kind)
    match kind:
        case "total":
            canvas.box(PLATE, SLATE, radius=26)
            canvas.text((69, 64), number, 62, WHITE)
        case "soft":  # both ways to count the ace, as a dealer calls them
            canvas.box((16, 14, 122, 114), TEAL, radius=32)
            canvas.text((69, 37), f"{int(number) - 10}/", 33, WHITE)
            canvas.text((69, 81), number, 58, WHITE)
        case "blackjack":
            canvas.polygon(placed(_star(12, 0.8), (67, 64), 60), GOLD)
            canvas.text((67, 64), "21", 54, BLACK)
        case "bust":
            canvas.box(PLATE, RED, radius=26)
            canvas.line([(48, 43), (90, 85)], WHITE, 14)
            canvas.line([(48, 85), (90, 43)], WHITE, 14)
        case "box":
            _chip(canvas, number)
        case _:
            colour, outlines = SIGNS[kind]
            canvas.disc(CENTRE, RADIUS, colour)
            for outline in outlines:
                canvas.polygon(placed(outline, CENTRE, 33), WHITE)
    return canvas.png()


def _chip(canvas: Canvas, number: str) -> None:
    canvas.disc(CENTRE, RADIUS, BLURPLE)
    for x, y in circle(0, 0, 1)[6::12]:
        canvas.line(placed([(0.82 * x, 0.82 * y), (x, y)], CENTRE, RADIUS - 1), WHITE, 11)
    canvas.text(CENTRE, number, 70, WHITE)


def _star(points: int, waist: float) -> Outline:
    turns = [(tau * step / (2 * points), waist if step % 2 else 1) for step in range(2 * points)]
    return [(reach * sin(angle), reach * cos(angle)) for angle, reach in turns]


def _person(x: float, y: float, size: float) -> list[Outline]:
    shoulders = [(across, down) for across, down in circle(0, 0.88, 0.78) if down <= 0.89]
    return [placed(part, (x, y), size) for part in (circle(0, -0.48, 0.45), shoulders)]


_TOP_HAT = mirrored([(0.6, -0.98), (0.52, -0.12)]), mirrored([(0.95, 0.02), (0.95, 0.24)])
_BOW_TIE = [(-0.55, 0.42), (0.55, 1.02), (0.55, 0.42), (-0.55, 1.02)], circle(0, 0.72, 0.14)
SIGNS: dict[str, tuple[str, list[Outline]]] = {
    "dealer": (FELT, [*_TOP_HAT, *_BOW_TIE]),
    "player": (BLURPLE, _person(0, -0.04, 1)),
    "crowd": (BLURPLE, [*_person(-0.58, 0, 0.7), *_person(0.58, 0, 0.7)]),
    "playing": ("#e67e22", [[(-0.5, -0.85), (0.95, 0), (-0.5, 0.85)]]),
}
