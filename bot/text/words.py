"""Names, amounts and times as they are shown."""

import re
import unicodedata
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Protocol

from bot.engine import CHIP, Message, Text
from bot.engine import chips as amounts
from bot.engine.message import READER

_MARKUP = "\\*_~`|<>[]#:-"
_CONTROLS = (*range(0x20), *range(0x7F, 0xA0), *range(0x2028, 0x202F), *range(0x2066, 0x206A))
_AS_TYPED = {ord(mark): f"\\{mark}" for mark in _MARKUP} | dict.fromkeys(_CONTROLS, " ")
_DOT_IN_ADDRESS = re.compile(r"\.(?=[\w.]+/)")
_MENTION = re.compile(r"@(everyone|here|[!&]?[0-9]{17,20})")
_RIGHT_TO_LEFT = ("R", "AL", "AN")
_BLANK_LETTERS = "\u115f\u1160\u2800\u3164\uffa0\U0001d159"


class Currency(Protocol):
    """What a casino calls its chips."""

    @property
    def chip_name(self) -> str: ...
    @property
    def chip_emoji(self) -> str: ...


def plain(text: str) -> str:
    r"""Someone's own words, made to show as typed: no markdown, link, emoji code or ping.

    >>> plain("**a** <@1> http://b")
    '\\*\\*a\\*\\* \\<@1\\> http\\://b'
    """
    if "/" in text:  # Discord links an invite with no "https://", and no escape stops it
        text = _DOT_IN_ADDRESS.sub(".\u200b", text)
    text = text.translate(_AS_TYPED)
    if not text.isascii() and any(unicodedata.bidirectional(c) in _RIGHT_TO_LEFT for c in text):
        text = f"\u2068{text}\u2069"  # or it turns its line
    return _MENTION.sub("@\u200b\\1", text) if "@" in text else text


def with_plain_values(message: Message) -> Message:
    r"""Escape the values of a message that quotes someone's own words.

    >>> str(with_plain_values(Message("**{cell}** is odd.", cell="<@1>")))
    '**\\<@1\\>** is odd.'
    """
    values = {key: _plain_value(value) for key, value in message.values.items()}
    return Message(message.template, message.plural, **values)


def _plain_value(value: object) -> object:
    if isinstance(value, Message):
        return with_plain_values(value)
    return plain(value) if isinstance(value, str) else value


def name(text: str) -> str:
    return _in_bold(text) or f"**{Message('Unnamed player')}**"


@lru_cache(maxsize=4096)  # a table shows each name at every press
def _in_bold(text: str) -> str:
    return f"**{plain(text).strip()}**" if looks(text) else ""


@lru_cache(maxsize=4096)
def looks(text: str) -> str:
    """What can be seen of a name. Two that look alike give the same, and a blank one nothing."""
    seen = (c for c in text if unicodedata.category(c)[0] not in "CZM" and c not in _BLANK_LETTERS)
    return unicodedata.normalize("NFKC", "".join(seen))


def told_apart(names: Mapping[int, str]) -> dict[int, str]:
    """Players' names, with each one's number where two look alike.

    >>> told_apart({7: "Sam", 8: "Ada", 12: "Sam "})
    {7: 'Sam #7', 8: 'Ada', 12: 'Sam #12'}
    """
    seen = list(map(looks, names.values()))
    if len(set(seen)) == len(seen):
        return dict(names)
    times = Counter(seen)
    return {
        player: f"{text.strip()} #{player}".strip() if times[looks(text)] > 1 else text
        for player, text in names.items()
    }


def titled(text: str, title: str) -> str:
    """A name, with the title that its player wears."""
    if not title:
        return name(text)
    return str(Message("{name} “{title}”", name=name(text), title=plain(title)))


def figure(amount: int) -> str:
    """An amount, with the reader's marks for groups and decimals."""
    return READER.get().language.number(amounts.figure(amount))


def signed(amount: int) -> str:
    return READER.get().language.number(amounts.signed(amount))


def chips(casino: Currency, amount: int) -> str:
    usual = Message("chip") if amount == CHIP else Message("chips")
    unit = usual if casino.chip_name == "chips" else plain(casino.chip_name)
    emoji = casino.chip_emoji.replace("*", r"\*")  # the asterisk's keycap would open italics
    return f"{emoji} **{figure(amount)}** {unit}".lstrip()


def cost(expected: float) -> str:
    amount = round(expected)
    return figure(amount) if amount else str(Message("under {least:chips}", least=1))


def when(at: float, style: str = "R") -> str:
    """A time that each reader sees in their own zone; by default, as a live countdown."""
    return f"<t:{int(at)}:{style}>"


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def listed(items: Sequence[Text]) -> str:
    if len(items) < 2:
        return "".join(map(str, items))
    others = ", ".join(map(str, items[:-1]))
    return str(Message("{others} and {last}", others=others, last=items[-1]))
