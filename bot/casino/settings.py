"""A server's casino: its settings, what follows from them, and which make no sense together."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from typing import Any, NamedTuple, Self, TypeVar, cast

from bot.casino import days
from bot.casino.books import rules_of
from bot.casino.core_settings import GameSettings, ServerSettings
from bot.casino.declaring import SETTINGS
from bot.casino.kinds import Mention, ids_in
from bot.engine import CHIP, Refusal, Rules
from bot.engine.rules import OPTIONS
from bot.text.zones import read_zone

T = TypeVar("T")

LIMITS = ("min_bet", "max_bet")
LONGEST_LIST = 25
_PER_CHANNEL = ("channel_books", "channel_kinds", "channel_limits")


class Difference(NamedTuple):
    key: str
    channel: int
    """0 for a setting of the whole server."""
    before: Any
    after: Any


@dataclass(frozen=True, kw_only=True)
class Casino(GameSettings, ServerSettings):
    """One server's settings, with amounts in whole chips. DMs use the defaults."""

    season: int = 1
    leader_sponsors: dict[str, int] = field(default_factory=dict)
    """The player who chose each leader's role, whose rank is checked whenever it is given."""
    long_day: dict[str, int] = field(default_factory=dict)
    """A `days.LongDay`, once the zone has been changed. `in_zone` sets the two together."""
    extras: dict[str, Any] = field(default_factory=dict)
    """The settings that features declare. They are kept even if their feature is removed."""

    def of(self, group: type[T]) -> T:
        """Read the settings that a feature has declared."""
        return group(**{each.name: self.value(each.name) for each in fields(cast(Any, group))})

    def value(self, key: str, channel: int = 0) -> Any:
        """Read a setting by its key. An entry that is not set is None."""
        if key in OPTIONS:
            return getattr(self.rules, key)
        name, _, entry = key.partition(".")
        if name not in FIELDS:
            return self.extras.get(key, SETTINGS[key].default)
        value = getattr(self, name)
        if name in _PER_CHANNEL:
            value = value.get(str(channel))
        return (value or {}).get(entry) if entry else value

    def with_values(self, values: Mapping[str, Any]) -> Self:
        """Change settings by their keys. Naming a book drops the options, except the limits.

        >>> Casino().with_values({"decks": 2, "leader_roles.skill": 7}).leader_roles
        {'skill': 7}
        """
        casino = replace(self, options=self.limits) if "book" in values else self
        for key, value in values.items():
            name, _, entry = key.partition(".")
            if name not in FIELDS:
                name = "options" if key in OPTIONS else "extras"
                value = getattr(casino, name) | {key: value}
            elif entry:
                value = _with_entry(getattr(casino, name), entry, value)
            casino = replace(casino, **{name: value})
        return casino

    def with_channel_values(self, values: Mapping[str, Any], channel: int, parent: int) -> Self:
        """Change one channel's settings. An empty value has it follow the server again."""
        where = str(channel)
        book = values.get("channel_books", self.channel_books.get(where))
        kind = values.get("channel_kinds", self.channel_kinds.get(where))
        limits = self.channel_limits.get(where, {})
        for limit in LIMITS:
            amount = values.get(f"channel_limits.{limit}", limits.get(limit))
            limits = _with_entry(limits, limit, amount)
        inheriting = replace(
            self,
            channel_books=_with_entry(self.channel_books, where, book),
            channel_kinds=_with_entry(self.channel_kinds, where, kind),
            channel_limits=_omitting(self.channel_limits, [channel]),
        )
        inheriting.rules_in(channel, parent).with_options(limits)  # refuses a minimum too high
        return replace(inheriting, channel_limits=_with_entry(self.channel_limits, where, limits))

    def differences(self, new: "Casino") -> Iterator[Difference]:
        """Find each setting that has another value in `new`."""
        channels = sorted({*self.own_channels, *new.own_channels})
        for key in SETTINGS:
            for channel in channels if key.startswith(_PER_CHANNEL) else [0]:
                before, after = self.value(key, channel), new.value(key, channel)
                if before != after:
                    yield Difference(key, channel, before, after)

    @cached_property
    def rules(self) -> Rules:
        return rules_of(self.book, self.options)

    @property
    def limits(self) -> dict[str, object]:
        """The owners' own table limits, which hold under any book."""
        return {name: value for name, value in self.options.items() if name in LIMITS}

    @property
    def own_channels(self) -> list[int]:
        """The channels that have a book, a kind of table or limits of their own."""
        return sorted(map(int, {*self.channel_books, *self.channel_kinds, *self.channel_limits}))

    @cached_property
    def named_channels(self) -> set[int]:
        """Every channel that these settings mention."""
        return {*self._mentioned(channels=True), *self.own_channels}

    @cached_property
    def named_roles(self) -> set[int]:
        return {*self._mentioned(channels=False), *self.leader_roles.values()}

    def _mentioned(self, *, channels: bool) -> Iterator[int]:
        for key, each in SETTINGS.items():
            if isinstance(each.kind, Mention) and each.kind.is_channel == channels:
                yield from ids_in(self.value(key))

    def book_in(self, channel: int, parent: int = 0) -> str:
        return self._own_book(channel, parent) or self.book

    def rules_in(self, channel: int, parent: int = 0) -> Rules:
        rules = self._book_rules(channel, parent)
        for place in (parent, channel):
            if limits := self.channel_limits.get(str(place)):
                rules = _limited(rules, limits)
        return rules

    def kind_in(self, channel: int, parent: int = 0) -> str | None:
        """The kind of table that the owners have fixed for a channel, if they have."""
        return self.channel_kinds.get(str(channel)) or self.channel_kinds.get(str(parent))

    def _book_rules(self, channel: int, parent: int = 0) -> Rules:
        book = self._own_book(channel, parent)
        return rules_of(book, self.limits) if book else self.rules

    def _own_book(self, channel: int, parent: int) -> str | None:
        """Find a channel's own book. A thread with none follows its parent."""
        return self.channel_books.get(str(channel)) or self.channel_books.get(str(parent))

    def without(self, deleted: Collection[int]) -> Self:
        """Remove every mention of some channels and roles."""
        values: dict[str, Any] = {
            key: _omitting(getattr(self, key), deleted) for key in _PER_CHANNEL
        }
        values["leader_roles"] = {
            board: role for board, role in self.leader_roles.items() if role not in deleted
        }
        for key, each in SETTINGS.items():
            if isinstance(each.kind, Mention) and {*ids_in(self.value(key))} & {*deleted}:
                kept = [id for id in ids_in(self.value(key)) if id not in deleted]
                values[key] = kept if each.kind.is_list else 0
        return self.with_values(values)

    def day(self, now: float) -> days.Day:
        """The day that dailies and gift caps go by."""
        return days.day_at(now, self.timezone, self._long_day)

    def is_long_day(self, now: float) -> bool:
        """Whether a change of time zone makes today's dailies last past midnight."""
        return self.day(now).ends > days.next_day(now, self.timezone)

    def in_zone(self, typed: str, now: float) -> Self:
        """Change the time zone, or refuse if there is none of that name."""
        zone = read_zone(typed)
        if zone == self.timezone:
            return self
        long_day = days.lengthened(now, self.timezone, zone, self._long_day)
        return replace(self, timezone=zone, long_day=long_day._asdict())

    @property
    def _long_day(self) -> days.LongDay | None:
        return days.LongDay(**self.long_day) if self.long_day else None

    @property
    def top_up(self) -> int:
        """What a broke player is brought back up to."""
        return max(self.rules.min_bet, self.daily_chips // 4) * CHIP

    def check(self) -> None:
        if self.starting_chips < self.rules.min_bet:
            raise Refusal(
                "Newcomers would get only {starting_chips:,}, below the minimum bet of "
                "{least:,}. Change `/casino chips` or `/casino limits`.",
                starting_chips=self.starting_chips,
                least=self.rules.min_bet,
            )
        if self.staff_role in self.leader_roles.values():
            raise Refusal("The staff role cannot be a leader role. Pick another.")
        own_tables = self.channel_kinds | self.channel_limits
        lists = (self.channels, self.roles, self.channel_books, own_tables)
        if max(map(len, lists)) > LONGEST_LIST:
            raise Refusal("That list holds {most} at most. Remove one first.", most=LONGEST_LIST)
        for channel, book in self.channel_books.items():
            try:
                rules_of(book, self.limits)
            except Refusal as refusal:
                raise Refusal(
                    "<#{channel}> uses {book}. {why} Or change `/casino channel-book`.",
                    channel=channel,
                    book=book,
                    why=refusal.message,
                ) from None
        for channel, limits in self.channel_limits.items():
            rules = self._book_rules(int(channel))
            least, most = limits.get("min_bet", rules.min_bet), limits.get("max_bet", rules.max_bet)
            if least > most:
                raise Refusal(
                    "In <#{channel}>, the minimum bet ({least:,}) would exceed the maximum "
                    "({most:,}). Set both with `/casino channel-table`.",
                    channel=channel,
                    least=least,
                    most=most,
                )


FIELDS = {each.name for each in fields(Casino)}


def _limited(rules: Rules, limits: Mapping[str, int]) -> Rules:
    """Apply limits. An inherited one gives way, as `check` cannot know a thread's channel."""
    most = limits.get("max_bet") or max(rules.max_bet, limits["min_bet"])
    least = limits.get("min_bet") or min(rules.min_bet, most)
    return replace(rules, min_bet=least, max_bet=most)


def _omitting(by_channel: Mapping[str, T], channels: Collection[int]) -> dict[str, T]:
    return {id: value for id, value in by_channel.items() if int(id) not in channels}


def _with_entry(entries: dict[str, Any], entry: str, value: object) -> dict[str, Any]:
    return {name: each for name, each in (entries | {entry: value}).items() if each}
