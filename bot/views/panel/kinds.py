"""The kinds of setting: how each is shown, and how it is chosen or typed."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from discord import ChannelType

from bot.casino import Casino, typed
from bot.engine import Message
from bot.views import words

NONE = Message("none")
WITH_CHAT = (
    ChannelType.text,
    ChannelType.news,
    ChannelType.voice,
    ChannelType.stage_voice,
    ChannelType.public_thread,
    ChannelType.private_thread,
    ChannelType.news_thread,
)
OPEN_TO_PLAY = (*WITH_CHAT, ChannelType.forum, ChannelType.category)


@dataclass(frozen=True)
class Choice:
    """One of a few values, each with its words."""

    labels: Mapping[Any, Message]

    def shown(self, value: Any) -> str:
        return self.labels.get(value) or words.plain(str(value))


SWITCH = Choice({True: Message("on"), False: Message("off")})
YES_OR_NO = Choice({True: Message("yes"), False: Message("no")})


def one_of(numbers: Sequence[object]) -> Choice:
    return Choice({number: Message("{number}", number=number) for number in numbers})


@dataclass(frozen=True)
class Amount:
    """Whole chips."""

    least: int = 1
    empty: Message | None = None
    """What it means to have none, if that is allowed."""
    longest = 40

    def shown(self, value: int | None) -> str:
        return self.empty if self.empty and not value else Message("{chips:,}", chips=value)

    def read(self, text: str, casino: Casino) -> int:
        if self.empty and not text:
            return 0
        return typed.whole_chips(text, self.least, casino.chip_name)


@dataclass(frozen=True)
class Number:
    least: int
    most: int
    unit: Message
    """With a `count`."""
    empty = None
    longest = 10

    def shown(self, value: int) -> str:
        return Message(self.unit.template, self.unit.plural, count=value)

    def read(self, text: str, casino: Casino) -> int:
        return typed.whole_number(text, self.least, self.most)


@dataclass(frozen=True)
class Text:
    tidy: Callable[[str], str]
    """Refuses what will not do."""
    longest: int
    empty: Message | None = None
    escape: Callable[[str], str] = words.plain
    label: Callable[[str], str] = str
    """From what is stored to what one would type."""

    def shown(self, value: str) -> str:
        return self.escape(self.label(value)) or self.empty or NONE

    def read(self, text: str, casino: Casino) -> str:
        return self.tidy(text)


@dataclass(frozen=True)
class Mention:
    """A role or a channel, or a list of them."""

    channels: Sequence[ChannelType] = ()
    """The kinds of channel on offer. With none, it is a role."""
    empty: Message = NONE
    is_list: bool = False

    def shown(self, value: int | list[int] | None) -> str:
        if not value:
            return self.empty
        ids = value if isinstance(value, list) else [value]
        return " ".join(f"<#{id}>" if self.channels else f"<@&{id}>" for id in ids)


Typed = Amount | Number | Text


class Setting(NamedTuple):
    key: str
    """As `bot.casino.edits` knows it."""
    name: Message
    kind: Choice | Typed | Mention
    about: Message
    form: Message | None = None
    """Typed settings with the same title share a form, which holds five."""
    note: Callable[[Casino], Message | None] = lambda casino: None
    """What follows from its present value."""

    @property
    def title(self) -> Message:
        return self.form or self.name


class Topic(NamedTuple):
    key: str
    emoji: str
    name: Message
    summary: Callable[[Casino], Message]
    settings: Sequence[Setting]

    def form_of(self, setting: Setting) -> list[Setting]:
        return [each for each in self.settings if each.title == setting.title]
