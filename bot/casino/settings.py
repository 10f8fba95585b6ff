"""What a server's owners can set, and which settings make no sense together."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self, TypeVar

from bot.casino import days
from bot.casino.books import rules_of
from bot.casino.zones import read_zone
from bot.engine import CHIP, Refusal, Rules

T = TypeVar("T")

LIMITS = ("min_bet", "max_bet")
LONGEST_LIST = 25
LONGEST_STREAK = 7
DAILIES_IN_A_REWARD = 3


@dataclass(frozen=True)
class Casino:
    """One server's settings, with amounts in whole chips. DMs use the defaults."""

    season: int = 1
    book: str = "classic"
    options: dict[str, object] = field(default_factory=dict)
    channel_books: dict[str, str] = field(default_factory=dict)
    lasting_shoe: bool = False
    hints: bool = True
    betting_seconds: int = 20
    turn_seconds: int = 30
    solo_seconds: int = 120
    starting_chips: int = 1000
    daily_chips: int = 200
    gift_cap: int = 500
    gift_age_days: int = 30
    chip_name: str = "chips"
    chip_emoji: str = ""
    channels: list[int] = field(default_factory=list)
    roles: list[int] = field(default_factory=list)
    channel_kinds: dict[str, str] = field(default_factory=dict)
    channel_limits: dict[str, dict[str, int]] = field(default_factory=dict)
    staff_role: int = 0
    staff_cap: int = 5000
    """What each member of staff may grant, or add as prizes, in a day."""
    log_channel: int = 0
    leader_roles: dict[str, int] = field(default_factory=dict)
    """The role that each board's leader holds."""
    leader_sponsors: dict[str, int] = field(default_factory=dict)
    """The player who chose each of those roles, whose rank is checked whenever it is given."""
    language: str = "en"
    """Of shared messages."""
    timezone: str = "UTC"
    long_day: dict[str, int] = field(default_factory=dict)
    """A `days.LongDay`, once the zone has been changed. `in_zone` sets the two together."""
    announcements: int = 0
    monthly_seasons: bool = False
    rewards: bool = True
    challenge_chips: int = 0
    """What a full score earns. At 0 it follows the daily chips, and so suits any economy."""

    @cached_property
    def rules(self) -> Rules:
        return rules_of(self.book, self.options)

    @property
    def limits(self) -> dict[str, object]:
        """The owners' own table limits, which hold under any book."""
        return {name: value for name, value in self.options.items() if name in LIMITS}

    @property
    def own_tables(self) -> list[str]:
        """The channels whose kind of table or limits are fixed."""
        return list(self.channel_kinds | self.channel_limits)

    @property
    def named_channels(self) -> set[int]:
        """Every channel that these settings mention."""
        tables = map(int, [*self.channel_books, *self.own_tables])
        return {*self.channels, *tables, self.log_channel, self.announcements} - {0}

    @property
    def named_roles(self) -> set[int]:
        return {*self.roles, *self.leader_roles.values(), self.staff_role} - {0}

    def book_in(self, channel: int, parent: int = 0) -> str:
        return self._own_book(channel, parent) or self.book

    def rules_in(self, channel: int, parent: int = 0) -> Rules:
        book = self._own_book(channel, parent)
        rules = rules_of(book, self.limits) if book else self.rules
        for place in (parent, channel):
            if limits := self.channel_limits.get(str(place)):
                rules = _limited(rules, limits)
        return rules

    def with_table(
        self, channel: int, parent: int, kind: str | None, limits: Mapping[str, int]
    ) -> Self:
        """These settings, with a channel's own kind of table and limits replaced."""
        kinds = _omitting(self.channel_kinds, [channel])
        all_limits = _omitting(self.channel_limits, [channel])
        inherited = replace(self, channel_limits=all_limits).rules_in(channel, parent)
        inherited.with_options(limits)  # refuses a minimum above the maximum
        if kind:
            kinds[str(channel)] = kind
        if limits:
            all_limits[str(channel)] = dict(limits)
        return replace(self, channel_kinds=kinds, channel_limits=all_limits)

    def kind_in(self, channel: int, parent: int = 0) -> str | None:
        """The kind of table that the owners have fixed for a channel, if they have."""
        return self.channel_kinds.get(str(channel)) or self.channel_kinds.get(str(parent))

    def _own_book(self, channel: int, parent: int) -> str | None:
        """A thread with no book of its own follows its parent."""
        return self.channel_books.get(str(channel)) or self.channel_books.get(str(parent))

    def without(self, deleted: Collection[int]) -> Self:
        """These settings, with no mention of some channels and roles."""
        return replace(
            self,
            announcements=0 if self.announcements in deleted else self.announcements,
            channel_books=_omitting(self.channel_books, deleted),
            channel_kinds=_omitting(self.channel_kinds, deleted),
            channel_limits=_omitting(self.channel_limits, deleted),
            channels=[channel for channel in self.channels if channel not in deleted],
            roles=[role for role in self.roles if role not in deleted],
            staff_role=0 if self.staff_role in deleted else self.staff_role,
            log_channel=0 if self.log_channel in deleted else self.log_channel,
            leader_roles={
                board: role for board, role in self.leader_roles.items() if role not in deleted
            },
        )

    def day(self, now: float) -> days.Day:
        """The day that dailies and gift caps go by."""
        return days.day_at(now, self.timezone, self._long_day)

    def in_zone(self, typed: str, now: float) -> Self:
        """These settings in another time zone, which is refused if there is none of that name."""
        zone = read_zone(typed)
        if zone == self.timezone:
            return self
        long_day = days.lengthened(now, self.timezone, zone, self._long_day)
        return replace(self, timezone=zone, long_day=long_day._asdict())

    @property
    def _long_day(self) -> days.LongDay | None:
        return days.LongDay(**self.long_day) if self.long_day else None

    def daily(self, streak: int) -> int:
        """The daily chips on a streak's nth day: a sixth more each day, so double on day 7."""
        extra_days = min(streak, LONGEST_STREAK) - 1
        return (self.daily_chips + self.daily_chips * extra_days // (LONGEST_STREAK - 1)) * CHIP

    @property
    def full_reward(self) -> int:
        """What a full score in the daily challenge earns."""
        chips = self.challenge_chips or DAILIES_IN_A_REWARD * self.daily_chips
        return chips * CHIP if self.rewards else 0

    @property
    def top_up(self) -> int:
        """What a broke player is brought back up to."""
        return max(self.rules.min_bet, self.daily_chips // 4) * CHIP

    def check(self) -> None:
        if self.starting_chips < self.rules.min_bet:
            raise Refusal(
                "Newcomers would start with {starting_chips:,} and could not afford the "
                "minimum bet of {least:,}. Raise the starting {currency} with "
                "`/casino chips`, or keep the minimum lower.",
                starting_chips=self.starting_chips,
                least=self.rules.min_bet,
            )
        if self.staff_role in self.leader_roles.values():
            raise Refusal("The staff role cannot also be a leader's prize. Pick another role.")
        lists = (self.channels, self.roles, self.channel_books, self.own_tables)
        if max(map(len, lists)) > LONGEST_LIST:
            raise Refusal("That list holds {most} at most. Remove one first.", most=LONGEST_LIST)
        for channel, book in self.channel_books.items():
            try:
                rules_of(book, self.limits)
            except Refusal as refusal:
                raise Refusal(
                    "<#{channel}> deals {book}. {why} "
                    "Or clear its book with `/casino channel-book`.",
                    channel=channel,
                    book=book,
                    why=refusal.message,
                ) from None
        for channel, limits in self.channel_limits.items():
            own_book = self.channel_books.get(channel)
            rules = rules_of(own_book, self.limits) if own_book else self.rules
            least, most = limits.get("min_bet", rules.min_bet), limits.get("max_bet", rules.max_bet)
            if least > most:
                raise Refusal(
                    "In <#{channel}>, the minimum bet ({least:,}) would be above the maximum "
                    "({most:,}). Set both of its limits with `/casino channel-table`.",
                    channel=channel,
                    least=least,
                    most=most,
                )


def _limited(rules: Rules, limits: Mapping[str, int]) -> Rules:
    """An inherited limit gives way, since `check` cannot know which channel a thread is in."""
    most = limits.get("max_bet") or max(rules.max_bet, limits["min_bet"])
    least = limits.get("min_bet") or min(rules.min_bet, most)
    return replace(rules, min_bet=least, max_bet=most)


def _omitting(by_channel: Mapping[str, T], channels: Collection[int]) -> dict[str, T]:
    return {id: value for id, value in by_channel.items() if int(id) not in channels}
