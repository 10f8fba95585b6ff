"""Names, amounts and times as they are shown."""

from discord.utils import escape_mentions

from bot.casino import Casino
from bot.engine import CHIP, Message, figure

_MARKUP = "\\*_~`|<>[]#:-"
_CONTROLS = (*range(0x20), *range(0x7F, 0xA0), *range(0x2028, 0x202F), *range(0x2066, 0x206A))
_AS_TYPED = {ord(mark): f"\\{mark}" for mark in _MARKUP} | dict.fromkeys(_CONTROLS, " ")


def plain(text: str) -> str:
    r"""Someone's own words, made to show as typed: no markdown, link, emoji code or ping.

    >>> plain("**a** <@1> http://b")
    '\\*\\*a\\*\\* \\<@1\\> http\\://b'
    """
    text = text.translate(_AS_TYPED)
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
    return f"**{plain(text).strip() or 'Unnamed player'}**"


def titled(text: str, title: str) -> str:
    """A name, with the title that its player wears."""
    return Message("{name} “{title}”", name=name(text), title=plain(title)) if title else name(text)


def chips(casino: Casino, amount: int) -> str:
    is_renamed = casino.chip_name != Casino.chip_name
    unit = "chip" if amount == CHIP and not is_renamed else plain(casino.chip_name)
    emoji = casino.chip_emoji.replace("*", r"\*")  # the asterisk's keycap would open italics
    return f"{emoji} **{figure(amount)}** {unit}".lstrip()


def cost(expected: float) -> str:
    return figure(amount) if (amount := round(expected)) else "under 0.01"


def when(at: float, style: str = "R") -> str:
    """A time that each reader sees in their own zone; by default, as a live countdown."""
    return f"<t:{int(at)}:{style}>"


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def listed(items: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))
