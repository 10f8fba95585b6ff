"""Words for people, kept as a template and its values so that any language can show them."""

from collections.abc import Mapping
from string import Formatter
from typing import Any, Self

from bot.engine.chips import figure


class Wording(Formatter):
    """Fills in a template. Beside Python's own formats, a value may be `chips`, or a time that
    each reader sees in their own zone: `date` for a moment, or `from_now`."""

    def format_field(self, value: Any, format_spec: str) -> str:
        match format_spec:
            case "chips":
                return figure(value)
            case "date":
                return f"<t:{int(value)}:f>"
            case "from_now":
                return f"<t:{int(value)}:R>"
        return format(value, format_spec)


_ENGLISH = Wording()


class Message(str):
    """As a string it is the English. A template with no values is taken as it stands.

    >>> message = Message("{bet:chips} is over {most:,}.", bet=150_050, most=1000)
    >>> message, message.template, message.values
    ('1,500.5 is over 1,000.', '{bet:chips} is over {most:,}.', {'bet': 150050, 'most': 1000})
    >>> [Message("one box", "{count} boxes", count=count) for count in (1, 2)]
    ['one box', '2 boxes']
    """

    template: str
    plural: str | None
    """The template for a `count` other than one."""
    values: Mapping[str, object]

    def __new__(cls, template: str, plural: str | None = None, /, **values: object) -> Self:
        english = plural if plural and values["count"] != 1 else template
        message = super().__new__(cls, _ENGLISH.format(english, **values) if values else english)
        message.template, message.plural, message.values = template, plural, values
        return message

    def __getnewargs_ex__(self) -> tuple[tuple[str, str | None], dict[str, object]]:
        return (self.template, self.plural), dict(self.values)
