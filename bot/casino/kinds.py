"""The kinds of setting: how each is shown, and how what an owner types for it is read."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple

from bot.engine import CHIP, Message, Refusal, Text
from bot.engine.rules import HIGHEST_LIMIT
from bot.text import words
from bot.text.amounts import Bounds, read_amount

NONE = Message("none")

_CUSTOM_OR_KEYCAP = re.compile(r"<a?:\w{2,32}:\d{15,20}>|[\d#*]\ufe0f?\u20e3", re.ASCII)
_LONGEST_EMOJI = 10
_OTHER_PARTS_OF_EMOJI = re.compile(r"[‼⁉\u2139↔⤴⤵◻◼◽◾〰〽\u200d\ufe0f\U000e0020-\U000e007f]")
"""Emojis that Unicode files under punctuation, letters or sums; the joiners; and flags' tags."""


class Choice(NamedTuple):
    """One of a few values, each with its words."""

    labels: Mapping[Any, Message]

    def shown(self, value: Any) -> Text:
        return self.labels.get(value) or words.plain(str(value))


SWITCH = Choice({True: Message("on"), False: Message("off")})


def one_of(values: Iterable[object]) -> Choice:
    """Offer values that are the same in every language."""
    return Choice({value: Message("{value}", value=value) for value in values})


class Amount(NamedTuple):
    """Whole chips."""

    least: int = 1
    empty: Message | None = None
    """What it means to have none, if that is allowed."""
    longest: int = 40

    def shown(self, value: int | None) -> Text:
        return self.empty if self.empty and not value else Message("{chips:,}", chips=value)

    def read(self, text: str, unit: str) -> int:
        return 0 if self.empty and not text else whole_chips(text, self.least, unit)


class Number(NamedTuple):
    least: int
    most: int
    unit: Message
    """With a `count`."""
    empty: None = None
    longest: int = 10

    def shown(self, value: int) -> Text:
        return Message(self.unit.template, self.unit.plural, count=value)

    def read(self, text: str, unit: str) -> int:
        least, most = self.least, self.most
        if not text.isdecimal() or not least <= int(text) <= most:
            raise Refusal("Type a whole number from {least} to {most}.", least=least, most=most)
        return int(text)


class FreeText(NamedTuple):
    tidy: Callable[[str], str]
    """Refuses what will not do."""
    longest: int
    empty: Message | None = None
    escape: Callable[[str], str] = words.plain
    label: Callable[[str], str] = str
    """From what is stored to what one would type."""
    suggest: Callable[[str], list[str]] | None = None
    """Values to offer as a command's option is typed."""

    def shown(self, value: str) -> Text:
        return self.escape(self.label(value)) or self.empty or NONE

    def read(self, text: str, unit: str) -> str:
        return self.tidy(text.strip())


class Mention(NamedTuple):
    """A role or a channel, or a list of them. The bot must be able to post in a single channel."""

    is_channel: bool = False
    is_list: bool = False
    empty: Message = NONE

    def shown(self, value: int | list[int] | None) -> Text:
        mark = "#" if self.is_channel else "@&"
        return " ".join(f"<{mark}{id}>" for id in ids_in(value)) or self.empty


Typed = Amount | Number | FreeText
Kind = Choice | Typed | Mention


def ids_in(value: int | list[int] | None) -> list[int]:
    return value if isinstance(value, list) else [value] if value else []


def whole_chips(typed: str, least: int, unit: str) -> int:
    bounds = Bounds(least=least * CHIP, most=HIGHEST_LIMIT * CHIP)
    return read_amount(typed, bounds, unit) // CHIP


def chip_name(typed: str) -> str:
    if not typed.split():
        raise Refusal("Type a plural name, such as `coins`.")
    return " ".join(typed.split())


def one_emoji(text: str) -> str:
    if text.lower() in ("", "none"):
        return ""
    symbols = all(
        unicodedata.category(c) in ("So", "Sk", "Cn") or _OTHER_PARTS_OF_EMOJI.match(c)
        for c in text
    )
    is_visible = any(unicodedata.category(c) not in ("Cf", "Mn") for c in text)
    is_symbol = symbols and is_visible and len(text) <= _LONGEST_EMOJI and min(text) > "\x7f"
    if not is_symbol and not _CUSTOM_OR_KEYCAP.fullmatch(text):
        raise Refusal("That is not an emoji. Pick one, or type `none`.")
    return text
