"""Words for people, kept as a template and its values so that any language can show them."""

from collections.abc import Mapping
from contextvars import ContextVar
from functools import lru_cache
from string import Formatter
from typing import Any, NamedTuple

from bot.engine.chips import figure, signed

_CURRENCY = "{currency}"


class Language:
    """English. The others read their catalogues, in `bot.text.languages`."""

    def translate(self, template: str, plural: str | None = None, count: Any = 1) -> str:
        return plural if plural and count != 1 else template

    def number(self, english: str) -> str:
        return english


class Reader(NamedTuple):
    language: Language = Language()
    currency: str = ""
    """What the casino calls its chips, if it has renamed them."""


ENGLISH = Reader()
READER = ContextVar("reader", default=ENGLISH)
"""Whom the current task is writing for."""


class Message:
    """A template and its values. `str` or an f-string words it, for the task's reader just then.

    Beside Python's own formats, a value may be `chips` or `signed`, or a time that each reader sees
    in their own zone: `date` for a moment, or `from_now`. `{currency}` needs no value. Apart from
    that, a template with no values is taken as it stands.

    >>> str(Message("{bet:chips} is over {most:,} {currency}.", bet=150_050, most=1000))
    '1,500.5 is over 1,000 chips.'
    >>> [str(Message("one box", "{count} boxes", count=count)) for count in (1, 2)]
    ['one box', '2 boxes']
    """

    __slots__ = ("plural", "template", "values")

    def __init__(self, template: str, plural: str | None = None, /, **values: object) -> None:
        """`plural` is the template for a `count` other than one."""
        self.template, self.plural, self.values = template, plural, values

    def to(self, reader: Reader) -> str:
        return _worded(reader, self.template, self.plural, self.values)

    def __str__(self) -> str:
        return _worded(READER.get(), self.template, self.plural, self.values)

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)

    def __repr__(self) -> str:
        return f"Message({self.to(ENGLISH)!r})"

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Message):
            return NotImplemented
        return (self.template, self.values) == (other.template, other.values)

    def __hash__(self) -> int:
        return hash(self.template)


Text = Message | str
"""Words to be shown: a message, or text that is worded already or needs no translation."""


def _worded(reader: Reader, template: str, plural: str | None, values: Mapping[str, Any]) -> str:
    text = reader.language.translate(template, plural, values.get("count", 1))
    if not values:
        return text.replace(_CURRENCY, _currency(reader)) if _CURRENCY in text else text
    pieces = []
    for literal, name, spec, conversion in _parts(text):
        pieces.append(literal)
        if name == "currency":
            pieces.append(_currency(reader))
        elif name and conversion == "r":
            pieces.append(repr(values[name]))
        elif name:
            pieces.append(_shown(reader, values[name], spec or ""))
    return "".join(pieces)


@lru_cache(maxsize=4096)
def _parts(template: str) -> list[tuple[str, str | None, str | None, str | None]]:
    return list(Formatter().parse(template))


def _currency(reader: Reader) -> str:
    return reader.currency or reader.language.translate("chips")


def _shown(reader: Reader, value: Any, spec: str) -> str:
    match spec:
        case "chips":
            return reader.language.number(figure(value))
        case "signed":
            return reader.language.number(signed(value))
        case "date":
            return f"<t:{int(value)}:f>"
        case "from_now":
            return f"<t:{int(value)}:R>"
    if isinstance(value, Message):
        return value.to(reader)
    text = format(value, spec)
    return reader.language.number(text) if isinstance(value, int | float) else text
