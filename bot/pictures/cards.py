"""The 52 faces and the hole card, as emojis. Discord shows them 48 or 22 px high."""

from itertools import product

from bot.engine import DECK, Card, Refusal
from bot.pictures.canvas import Area, Canvas, Outline, circle, mirrored, placed

SIZE = 128
LEFT, RIGHT, TOP, BOTTOM = 8, 120, 2, 126
"""The margins keep neighbouring cards, and rows, apart."""
PAPER, CREAM, EDGE, BLACK, RED = "#ffffff", "#fff4d6", "#80848e", "#16181d", "#d3122a"
NAVY, BLUE, GOLD, SKIN = "#1b2f6e", "#4767c4", "#e5a91a", "#f2bf94"


def face(card: Card) -> bytes:
    """Draw a card: its rank at the top left, its suit at the bottom right, and any figure."""
    if card not in DECK:
        raise Refusal(f"{card!r} is not a card. Write a rank and a suit, such as Kh.")
    rank, suit = card[0], card[1]
    ink = RED if suit in "dh" else BLACK
    canvas = _blank(CREAM if rank in FIGURES else PAPER)
    for colour, outline in FIGURES.get(rank, ()):
        canvas.polygon(placed(outline, (41, 99), 24), colour or (RED if ink == RED else NAVY))
    canvas.lettering(RANK_AREAS.get(rank, DIGIT_AREA), rank.replace("T", "10"), ink)
    for outline in PIPS[suit]:
        canvas.polygon(placed(outline, (88, 93), 24), ink)
    return canvas.png()


def back() -> bytes:
    """Draw the hole card."""
    return _back().png()


def turning() -> bytes:
    """Draw the hole card half turned, with its near edge lifted."""
    canvas = _back()
    canvas.turn(width=0.55, far_side=0.66)
    return canvas.png()


def _back() -> Canvas:
    canvas = _blank(PAPER)
    canvas.box((LEFT + 8, TOP + 8, RIGHT - 8, BOTTOM - 8), NAVY, radius=8)
    for x, y in product(range(32, 97, 16), range(28, 101, 18)):
        canvas.polygon(placed(DIAMOND, (x, y), 8.5), BLUE)
    for size, colour in ((37, NAVY), (31, GOLD), (25, NAVY), (13, GOLD)):
        canvas.polygon(placed(DIAMOND, (64, 64), size), colour)
    return canvas


def _blank(paper: str) -> Canvas:
    canvas = Canvas(SIZE, SIZE, zoom=4)
    # Without the edge, a white card is lost on the light theme.
    canvas.box((LEFT, TOP, RIGHT, BOTTOM), EDGE, radius=15)
    canvas.box((LEFT + 3, TOP + 3, RIGHT - 3, BOTTOM - 3), paper, radius=12)
    return canvas


def _heart(reach: float, lobes: float, tip: float) -> list[Outline]:
    """Two lobes centred at one height, drawn to a tip at another. A spade is one upside down."""
    radius = reach * 0.53
    x = reach - radius
    shoulder_x = x + radius * 0.78
    shoulder_y = lobes + radius * (0.63 if tip > lobes else -0.63)
    body = [(0, lobes), (shoulder_x, shoulder_y), (0, tip), (-shoulder_x, shoulder_y)]
    return [circle(-x, lobes, radius), circle(x, lobes, radius), body]


# Each rank is as large as it can be without touching the suit.
DIGIT_AREA: Area = (20, 14, 67, 76)
RANK_AREAS: dict[str, Area] = {
    "A": (17, 13, 75, 67),
    "T": (19, 14, 95, 66),
    "J": (22, 13, 48, 67),
    "Q": (19, 12, 71, 69),
    "K": (21, 13, 72, 65),
}

DIAMOND: Outline = [(0, -1.08), (0.84, 0), (0, 1.08), (-0.84, 0)]
STEM: Outline = mirrored([(0.08, -0.3), (0.12, 0.65), (0.4, 1)])
PIPS: dict[str, list[Outline]] = {
    # A club's leaves stand further apart than in print: at 22 px they would blur into a spade.
    "c": [
        circle(0, -0.6, 0.43),
        circle(-0.58, 0.24, 0.43),
        circle(0.58, 0.24, 0.43),
        [(-0.6, 0.2), (0, -0.12), (0.6, 0.2), (0, 0.28)],
        STEM,
    ],
    "d": [DIAMOND],
    "h": _heart(0.95, lobes=-0.35, tip=1),
    "s": [*_heart(0.9, lobes=0.22, tip=-1.12), STEM],
}

_SHOULDERS = None, mirrored([(0.3, 0.5), (0.7, 0.65), (0.85, 1)])
_HEAD = [
    (SKIN, circle(0, 0.08, 0.48)),
    (BLACK, circle(-0.18, 0.04, 0.065)),
    (BLACK, circle(0.18, 0.04, 0.065)),
]
FIGURES: dict[str, list[tuple[str | None, Outline]]] = {
    "J": [
        _SHOULDERS,
        *_HEAD,
        (GOLD, [(0.1, -0.5), (0.4, -1), (1, -1.15), (0.8, -0.7)]),
        (None, [(-0.75, -0.15), (-0.55, -0.55), (0, -0.72), (0.5, -0.58), (0.6, -0.2)]),
    ],
    "Q": [
        ("#8a4a1f", circle(0, 0.05, 0.62)),
        ("#8a4a1f", mirrored([(0.62, 0.05), (0.74, 0.7)])),
        _SHOULDERS,
        *_HEAD,
        (RED, circle(0, 0.33, 0.09)),
        (GOLD, mirrored([(0, -0.95), (0.22, -0.58), (0.55, -0.75), (0.45, -0.28)])),
        (None, circle(0, -0.95, 0.12)),
    ],
    "K": [
        _SHOULDERS,
        *_HEAD,
        ("#b9bdc6", mirrored([(0, 0.2), (0.3, 0.26), (0.5, 0.1), (0.42, 0.6), (0, 0.95)])),
        (GOLD, mirrored([(0, -1.1), (0.28, -0.62), (0.68, -1), (0.52, -0.2)])),
        (None, circle(0, -0.45, 0.11)),
    ],
}
"""The court's parts, back to front. Those with no colour take their suit's."""
