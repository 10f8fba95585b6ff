"""A picture of the discard tray, which holds a whole shoe, beside one deck for scale."""

from bot.engine import DECK
from bot.pictures.canvas import Canvas

WIDTH, HEIGHT, FLOOR, FULL = 480, 300, 268, 240
FELT, GLASS, RIM, INK = "#17603c", "#114a2e", "#b9d3c6", "#ffffff"
PAPER, SHADE, BACK = "#f6f2e8", "#c4bdae", "#c62a3a"


def tray(decks: int, left: float, caption: str) -> bytes:
    canvas, deck = Canvas(WIDTH, HEIGHT, FELT), FULL / decks
    canvas.box((50, FLOOR - FULL, 270, FLOOR), GLASS)
    _draw_pile(canvas, 70, 250, (decks - left) * deck, deck)
    top = FLOOR - FULL
    canvas.line([(50, top), (50, FLOOR + 3), (270, FLOOR + 3), (270, top)], RIM, 6)
    _draw_pile(canvas, 320, 440, deck, deck)
    canvas.text((380, FLOOR + 16), caption, 18, INK)
    return canvas.png()


def _draw_pile(canvas: Canvas, left: int, right: int, height: float, deck: float) -> None:
    if height < 1:
        return
    canvas.box((left, FLOOR - height, right, FLOOR), PAPER)
    for edge in range(0, int(height), max(round(deck / len(DECK)), 3)):
        canvas.line([(left, FLOOR - edge), (right - 1, FLOOR - edge)], SHADE, 1)
    canvas.line([(left, FLOOR - height), (right - 1, FLOOR - height)], BACK, 2)
