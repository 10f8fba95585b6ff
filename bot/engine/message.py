"""Words for people, kept as a template and its values so that any language can show them."""

from collections.abc import Mapping
from contextvars import ContextVar
from functools import lru_cache
from string import Formatter
from typing import Any, NamedTuple, Self

from bot.engine.chips import figure, signed

_CURRENCY = "{currency}"


class Language:
    """English. The others read their catalogues, in `bot.runtime.languages`."""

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


class Message(str):
    """As a string it is in its reader's language, which is English unless the task says otherwise.

    Beside Python's own formats, a value may be `chips` or `signed`, or a time that each reader sees
    in their own zone: `date` for a moment, or `from_now`. `{currency}` needs no value. Apart from
    that, a template with no values is taken as it stands.

    >>> message = Message("{bet:chips} is over {most:,} {currency}.", bet=150_050, most=1000)
    >>> message, message.values
    ('1,500.5 is over 1,000 chips.', {'bet': 150050, 'most': 1000})
    >>> [Message("one box", "{count} boxes", count=count) for count in (1, 2)]
    ['one box', '2 boxes']
    """

    __slots__ = ("_reader", "plural", "template", "values")

    template: str
    plural: str | None
    """The template for a `count` other than one."""
    values: Mapping[str, object]
    _reader: Reader

    def __new__(cls, template: str, plural: str | None = None, /, **values: object) -> Self:
        if values or plural:
            return cls._made(READER.get(), template, plural, values)
        return cls._constant(READER.get(), template)

    @classmethod
    @lru_cache(maxsize=4096)  # most of a screen is labels
    def _constant(cls, reader: Reader, template: str) -> Self:
        return cls._made(reader, template, None, {})

    @classmethod
    def _made(
        cls, reader: Reader, template: str, plural: str | None, values: Mapping[str, object]
    ) -> Self:
        message = str.__new__(cls, _worded(reader, template, plural, values))
        message.template, message.plural, message.values = template, plural, values
        message._reader = reader
        return message

    def to(self, reader: Reader) -> str:
        if reader == self._reader:
            return str.__str__(self)
        return _worded(reader, self.template, self.plural, self.values)

    def __str__(self) -> str:
        """A constant was made before it had a reader, so `str` and f-strings word it afresh."""
        return self.to(READER.get())

    def __format__(self, spec: str) -> str:
        return format(self.to(READER.get()), spec)

    def __getnewargs_ex__(self) -> tuple[tuple[str, str | None], dict[str, object]]:
        return (self.template, self.plural), dict(self.values)

    def __getstate__(self) -> None:
        """Its reader stays behind."""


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
