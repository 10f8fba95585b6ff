"""Names, amounts and times as they are shown."""

import unicodedata
from collections import Counter
from collections.abc import Mapping
from functools import lru_cache

from discord.utils import escape_mentions

from bot.casino import Casino
from bot.engine import CHIP, Message
from bot.engine import chips as amounts
from bot.engine.message import READER

_MARKUP = "\\*_~`|<>[]#:-"
_CONTROLS = (*range(0x20), *range(0x7F, 0xA0), *range(0x2028, 0x202F), *range(0x2066, 0x206A))
_AS_TYPED = {ord(mark): f"\\{mark}" for mark in _MARKUP} | dict.fromkeys(_CONTROLS, " ")
_RIGHT_TO_LEFT = ("R", "AL", "AN")
_BLANK_LETTERS = "\u115f\u1160\u2800\u3164\uffa0\U0001d159"


def plain(text: str) -> str:
    r"""Someone's own words, made to show as typed: no markdown, link, emoji code or ping.

    >>> plain("**a** <@1> http://b")
    '\\*\\*a\\*\\* \\<@1\\> http\\://b'
    """
    text = text.translate(_AS_TYPED)
    if not text.isascii() and any(unicodedata.bidirectional(c) in _RIGHT_TO_LEFT for c in text):
        text = f"\u2068{text}\u2069"  # or it turns its line
    return escape_mentions(text) if "@" in text else text


def with_plain_values(message: Message) -> Message:
    r"""For a message that quotes someone's own words.

    >>> with_plain_values(Message("**{cell}** is odd.", cell="<@1>"))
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


@lru_cache(maxsize=1024)  # a table shows each name at every press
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
    times = Counter(map(looks, names.values()))
    return {
        player: f"{text.strip()} #{player}".strip() if times[looks(text)] > 1 else text
        for player, text in names.items()
    }


def titled(text: str, title: str) -> str:
    """A name, with the title that its player wears."""
    return Message("{name} “{title}”", name=name(text), title=plain(title)) if title else name(text)


def figure(amount: int) -> str:
    """With the reader's marks for groups and decimals."""
    return READER.get().language.number(amounts.figure(amount))


def signed(amount: int) -> str:
    return READER.get().language.number(amounts.signed(amount))


def chips(casino: Casino, amount: int) -> str:
    is_renamed = casino.chip_name != Casino.chip_name
    unit = Message("chip") if amount == CHIP else Message("chips")
    emoji = casino.chip_emoji.replace("*", r"\*")  # the asterisk's keycap would open italics
    return (
        f"{emoji} **{figure(amount)}** {plain(casino.chip_name) if is_renamed else unit}".lstrip()
    )


def cost(expected: float) -> str:
    return (
        figure(amount) if (amount := round(expected)) else Message("under {least:chips}", least=1)
    )


def when(at: float, style: str = "R") -> str:
    """A time that each reader sees in their own zone; by default, as a live countdown."""
    return f"<t:{int(at)}:{style}>"


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def listed(items: list[str]) -> str:
    if len(items) < 2:
        return "".join(map(str, items))
    return Message("{others} and {last}", others=", ".join(map(str, items[:-1])), last=items[-1])
