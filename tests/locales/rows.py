"""Estimates how wide a row of buttons is on a phone, calibrated against a 390 px screenshot."""

import re
from functools import cache
from importlib.resources import files

from PIL import ImageFont

from tests.loopback.limits import BUTTON

ROOM = 302
GAP, PADDING, LEAST, EMOJI = 8, 24, 32, 20
# Our font is wider than Discord's: at 11.9 px it matches their 14 px labels to about a pixel.
FONT = ImageFont.truetype(str(files("data") / "fonts" / "DejaVuSans-Bold.ttf"), 119)


def width(buttons):
    widths = (_width(each.get("label") or "", bool(each.get("emoji"))) for each in buttons)
    return round(sum(widths) + GAP * (len(buttons) - 1))


@cache
def _width(label, has_emoji):
    emoji = has_emoji * (EMOJI + GAP * bool(label))
    return max(LEAST, PADDING + emoji + FONT.getlength(label) / 10)


def wrapping(bodies):
    """One line for each row that wraps. Rows that differ only in their figures count as one."""
    found = {}
    for buttons in sorted(_rows(bodies), key=width):
        if width(buttons) > ROOM:
            labels = " | ".join(each.get("label") or "" for each in buttons)
            found[re.sub(r"\d+", "", labels)] = f"{width(buttons)} px of {ROOM}: {labels}"
    return list(found.values())


def _rows(part):
    if isinstance(part, dict):
        part = list(part.values())
    if isinstance(part, list) and part:
        if all(isinstance(each, dict) and _is_button(each) for each in part):
            yield part
        else:
            for inner in part:
                yield from _rows(inner)


def _is_button(part):
    return part.get("type") == BUTTON and "style" in part
