"""The 52 faces and the back, as emoji. Discord shows them 22 px high, so nothing is small."""

from itertools import product
from math import cos, sin, tau

from bot.engine import DECK, Card, Refusal
from bot.pictures.canvas import Area, Canvas, Point

SIZE = 128
PAPER, EDGE, BLACK, RED = "#ffffff", "#80848e", "#111214", "#d0101c"
NAVY, BLUE = "#1f3f99", "#7f9ff0"

Outline = list[Point]
"""A shape in a square that runs from -1 to 1, with y downwards."""


def face(card: Card) -> bytes:
    """A card, with its rank at the top left and its suit at the bottom right."""
    if card not in DECK:
        raise Refusal(f"{card!r} is not a card. Write a rank and a suit, such as Kh.")
    rank, suit = card[0], card[1]
    ink = RED if suit in "dh" else BLACK
    canvas = _blank()
    canvas.lettering(RANK_AREAS.get(rank, DIGIT_AREA), rank.replace("T", "10"), ink)
    for outline in PIPS[suit]:
        canvas.polygon([(92 + 26 * x, 93 + 26 * y) for x, y in outline], ink)
    return canvas.png()


def back() -> bytes:
    """The hole card."""
    canvas = _blank()
    canvas.box((12, 10, SIZE - 12, SIZE - 10), NAVY, radius=9)
    for x, y in product((35, 64, 93), (33, 64, 95)):
        canvas.polygon([(x, y - 16), (x + 15, y), (x, y + 16), (x - 15, y)], BLUE)
    return canvas.png()


def _blank() -> Canvas:
    canvas = Canvas(SIZE, SIZE, zoom=4)
    # Without the edge, a white card is lost on the light theme.
    canvas.box((2, 0, SIZE - 2, SIZE), EDGE, radius=16)
    canvas.box((6, 4, SIZE - 6, SIZE - 4), PAPER, radius=12)
    return canvas


def _circle(x: float, y: float, radius: float) -> Outline:
    angles = (tau * step / 96 for step in range(96))
    return [(x + radius * cos(angle), y + radius * sin(angle)) for angle in angles]


def _heart(reach: float, lobes: float, tip: float) -> list[Outline]:
    """Two lobes centred at one height, drawn to a tip at another. A spade is one upside down."""
    radius = reach * 0.53
    x = reach - radius
    shoulder_x = x + radius * 0.78
    shoulder_y = lobes + radius * (0.63 if tip > lobes else -0.63)
    body = [(0, lobes), (shoulder_x, shoulder_y), (0, tip), (-shoulder_x, shoulder_y)]
    return [_circle(-x, lobes, radius), _circle(x, lobes, radius), body]


# Each rank is as large as it can be without touching the suit.
DIGIT_AREA: Area = (13, 12, 66, 80)
RANK_AREAS: dict[str, Area] = {
    "A": (10, 12, 72, 72),
    "T": (12, 12, 84, 68),
    "J": (18, 12, 50, 88),
    "Q": (11, 11, 70, 76),
    "K": (14, 12, 70, 73),
}

STEM: Outline = [(-0.08, -0.3), (0.08, -0.3), (0.12, 0.65), (0.4, 1), (-0.4, 1), (-0.12, 0.65)]
PIPS: dict[str, list[Outline]] = {
    # A club's leaves stand further apart than in print: at 22 px they would blur into a spade.
    "c": [
        _circle(0, -0.6, 0.42),
        _circle(-0.6, 0.24, 0.42),
        _circle(0.6, 0.24, 0.42),
        [(-0.6, 0.2), (0, -0.08), (0.6, 0.2), (0, 0.28)],
        STEM,
    ],
    "d": [[(0, -1.08), (0.84, 0), (0, 1.04), (-0.84, 0)]],
    "h": _heart(0.95, lobes=-0.3, tip=1),
    "s": [*_heart(0.9, lobes=0.22, tip=-1.12), STEM],
}
