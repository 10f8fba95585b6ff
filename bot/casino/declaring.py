"""How a setting is declared. Its stored value, control, log line and command all come from that.

The core's are in `core_settings`. A feature declares its own in a class of the same kind,
which its cog imports, and reads one as `casino.of(Jackpots).jackpots`:

    @declared
    class Jackpots:
        jackpots: bool = Setting(Message("Jackpots"), SWITCH, Message("…"), "chips").starts_as(True)
"""

from collections.abc import Callable, Hashable, Sequence
from copy import copy
from dataclasses import dataclass, field, fields
from typing import Any, NamedTuple, TypeVar, dataclass_transform

from bot.casino.kinds import Kind
from bot.engine import Message

T = TypeVar("T")
Note = Callable[[Any], Message | None]
"""Given the casino, says what follows from a setting's present value."""


class Command(NamedTuple):
    """A `/casino` command. It exists because settings name it, and has their options."""

    name: str
    about: str


class Option(NamedTuple):
    """The option of a command that sets a setting."""

    command: Command
    name: str
    about: str = ""
    """By default, the setting's own."""
    required: bool = False
    choices: dict[str, str] | None = None
    """Labels by value, if not the panel's."""


class Setting(NamedTuple):
    name: Message
    kind: Kind
    about: Message
    page: str
    """The key of its page in the panel."""
    options: Sequence[Option] = ()
    form: Message | None = None
    """Typed settings with the same title share a form, which holds five."""
    note: Note | None = None
    after: str = ""
    """The key of the setting that it follows. By default it goes last."""
    key: str = ""
    """A field's name, a rule option, or `field.entry` for one entry of a mapping."""
    default: Any = None

    @property
    def title(self) -> Message:
        return self.form or self.name

    def starts_as(self, default: T) -> T:
        """Make the field that holds this setting, with its default."""
        metadata = {"settings": [self._replace(default=default)]}
        if isinstance(default, Hashable):
            return field(default=default, metadata=metadata)
        return field(default_factory=lambda: copy(default), metadata=metadata)


SETTINGS: dict[str, Setting] = {}
"""Every setting that has been declared, by key and in order."""


def entries(*settings: Setting) -> dict[str, Any]:
    """Declare a field that is a mapping, and holds these settings."""
    return field(default_factory=dict, metadata={"settings": settings})


@dataclass_transform(frozen_default=True)
def declared(group: type[T]) -> type[T]:
    """Make a frozen dataclass of some settings, and add them to `SETTINGS`."""
    made: Any = dataclass(frozen=True)(group)
    for each in fields(made):
        for one in each.metadata.get("settings", ()):
            add(one._replace(key=one.key or each.name))
    return group


def add(new: Setting) -> None:
    keys = list(SETTINGS)
    SETTINGS[new.key] = new
    for key in keys[keys.index(new.after) + 1 :] if new.after else ():
        SETTINGS[key] = SETTINGS.pop(key)
