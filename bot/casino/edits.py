"""Reading and changing settings one by one, so that a change leaves all the others alone.

A setting's key is a field of `Casino`, a rule option, or `field.entry` for one entry of a mapping.
"""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from bot.casino.settings import Casino
from bot.engine.rules import OPTIONS

PER_CHANNEL = ("channel_books", "channel_kinds", "channel_limits")


def value_of(casino: Casino, key: str, channel: int = 0) -> Any:
    """None for an entry that is not set."""
    if key in OPTIONS:
        return getattr(casino.rules, key)
    field, _, entry = key.partition(".")
    value = getattr(casino, field)
    if field in PER_CHANNEL:
        value = value.get(str(channel))
    return (value or {}).get(entry) if entry else value


def with_values(casino: Casino, values: Mapping[str, Any]) -> Casino:
    """Naming a book drops the earlier options, except the limits.

    >>> with_values(Casino(), {"decks": 2, "leader_roles.skill": 7}).leader_roles
    {'skill': 7}
    """
    if "book" in values:
        casino = replace(casino, options=casino.limits)
    for key, value in values.items():
        field, _, entry = key.partition(".")
        if key in OPTIONS:
            field, value = "options", casino.options | {key: value}
        elif entry:
            value = _with_entry(getattr(casino, field), entry, value)
        casino = replace(casino, **{field: value})
    return casino


def with_channel_values(
    casino: Casino, values: Mapping[str, Any], channel: int, parent: int
) -> Casino:
    """An empty value has the channel follow the server again."""
    where = str(channel)
    if "channel_books" in values:
        books = _with_entry(casino.channel_books, where, values["channel_books"])
        casino = replace(casino, channel_books=books)
    kind = values.get("channel_kinds", casino.channel_kinds.get(where))
    limits = casino.channel_limits.get(where, {})
    for key, value in values.items():
        if entry := key.partition(".")[2]:
            limits = _with_entry(limits, entry, value)
    return casino.with_table(channel, parent, kind, limits)


def _with_entry(entries: dict[str, Any], entry: str, value: object) -> dict[str, Any]:
    return {name: each for name, each in (entries | {entry: value}).items() if each}
