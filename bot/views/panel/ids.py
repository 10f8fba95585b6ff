"""What the panel's ids carry: one setting and one value at most, never a copy of the rest."""

from enum import StrEnum
from typing import NamedTuple, Self
from zlib import crc32

from bot.views.screen import route

ROUTE = "panel"
OVERVIEW = "overview"


class Step(StrEnum):
    TURN = "turn"
    VISIT = "visit"
    OPEN = "open"
    CHOOSE = "choose"
    TYPE = "type"
    ADD = "add"
    REMOVE = "remove"
    CLEAR = "clear"


class Spot(NamedTuple):
    """The channel that a page is about, under discord.py's names. It is 0 for the server."""

    id: int = 0
    parent_id: int = 0
    category_id: int = 0

    @classmethod
    def unpack(cls, text: str) -> Self:
        return cls(*(int(part, 16) for part in text.split(",")))

    def pack(self) -> str:
        return ",".join(f"{id:x}" for id in self)


SERVER = Spot()


def id_of(step: Step, spot: Spot, *rest: str) -> str:
    """A menu's id lacks the last part that a button's has, since its choice supplies that."""
    return route(ROUTE, step, spot.pack(), *rest)


def box_id(key: str, text: str) -> str:
    """It marks what the box held at first, so that a box that is left alone changes nothing."""
    return route(key, f"{crc32(text.encode()):x}")


def edited(boxes: dict[str, str]) -> dict[str, str]:
    """What was typed, by setting, in the boxes whose text has changed.

    >>> edited({box_id("a", "1"): "1", box_id("b", "1"): "2 "})
    {'b': '2'}
    """
    typed = {id: (id.partition(":")[0], text.strip()) for id, text in boxes.items()}
    return {key: text for id, (key, text) in typed.items() if id != box_id(key, text)}
