"""What every picture shares: the font, and smooth drawing in the picture's own pixels."""

from collections.abc import Iterable
from functools import lru_cache
from importlib.resources import files
from io import BytesIO
from math import cos, sin, tau

from PIL import Image, ImageDraw, ImageFont

Point = tuple[float, float]
Area = tuple[float, float, float, float]
"""Left, top, right, bottom."""
Outline = list[Point]
"""A shape in a square that runs from -1 to 1, with y downwards."""


def circle(x: float, y: float, radius: float) -> Outline:
    angles = (tau * step / 96 for step in range(96))
    return [(x + radius * cos(angle), y + radius * sin(angle)) for angle in angles]


def mirrored(right: Outline) -> Outline:
    """Complete a shape from its right half."""
    return [*right, *[(-x, y) for x, y in reversed(right)]]


def placed(outline: Outline, centre: Point, size: float) -> list[Point]:
    return [(centre[0] + size * x, centre[1] + size * y) for x, y in outline]


@lru_cache(maxsize=32)
def _font(size: int) -> ImageFont.FreeTypeFont:
    file = BytesIO((files("data") / "fonts" / "DejaVuSans-Bold.ttf").read_bytes())
    # The basic layout is in every build of Pillow, so every host spaces text alike.
    return ImageFont.truetype(file, size, layout_engine=ImageFont.Layout.BASIC)


def text_width(text: str, size: int) -> float:
    return _font(size).getlength(text)


def size_to_fit(text: str, size: int, room: float) -> int:
    """The largest size, up to `size`, at which text is no wider than `room`."""
    while size > 1 and text_width(text, size) > room:
        size -= 1
    return size


def has_glyph(character: str) -> bool:
    """Whether the font has a character. It draws the same box for all that it lacks."""
    font = _font(24)
    return bytes(font.getmask(character)) != bytes(font.getmask("\uffff"))


class Canvas:
    """A picture that is drawn `zoom` times too big and shrunk, as Pillow leaves edges jagged."""

    def __init__(self, width: int, height: int, ground: str | None = None, zoom: int = 2) -> None:
        self._zoom = zoom
        self._image = Image.new("RGB" if ground else "RGBA", (width * zoom, height * zoom), ground)
        self._draw = ImageDraw.Draw(self._image)

    def box(self, area: Area, colour: str, radius: int = 0) -> None:
        left, top, right, bottom = self._zoomed(area)
        self._draw.rounded_rectangle(
            (left, top, right - 1, bottom - 1), radius * self._zoom, fill=colour
        )

    def disc(self, centre: Point, radius: float, colour: str) -> None:
        self._draw.circle(self._zoomed(centre), radius * self._zoom, fill=colour)

    def polygon(self, corners: Iterable[Point], colour: str) -> None:
        self._draw.polygon([self._zoomed(corner) for corner in corners], fill=colour)

    def line(self, points: Iterable[Point], colour: str, width: int) -> None:
        zoomed = [self._zoomed(point) for point in points]
        self._draw.line(zoomed, fill=colour, width=width * self._zoom, joint="curve")

    def text(self, at: Point, text: str, size: int, colour: str, anchor: str = "mm") -> None:
        x, y = self._zoomed(at)
        self._draw.text((x, y), text, fill=colour, font=_font(size * self._zoom), anchor=anchor)

    def lettering(self, area: Area, text: str, colour: str) -> None:
        """Text stretched until its ink fills an area."""
        font = _font(400)
        stencil = Image.new("L", (400 * len(text), 600))
        ImageDraw.Draw(stencil).text((50, 0), text, fill=255, font=font)
        left, top, right, bottom = self._zoomed(area)
        stencil = stencil.crop(stencil.getbbox()).resize((right - left, bottom - top))
        self._image.paste(colour, (left, top), stencil)

    def turn(self, width: float, far_side: float) -> None:
        """Swing the picture about its upright axis, to these shares of its width and height."""
        across, down = self._image.size
        side, above = across * (1 / width - 1) / 2, down * (1 / far_side - 1) / 2
        corners = (-side, -above, -side, down + above, across + side, down, across + side, 0)
        self._image = self._image.transform((across, down), Image.Transform.QUAD, corners)

    def png(self) -> bytes:
        file = BytesIO()
        self._image.reduce(self._zoom).save(file, "PNG")
        return file.getvalue()

    def _zoomed(self, lengths: Iterable[float]) -> list[int]:
        return [round(length * self._zoom) for length in lengths]
