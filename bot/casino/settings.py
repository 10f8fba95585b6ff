"""What a server's owners can set, and which settings make no sense together."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

from bot.casino.books import rules_of
from bot.engine import CHIP, Refusal, Rules

LIMITS = ("min_bet", "max_bet")
LONGEST_LIST = 25
LONGEST_STREAK = 7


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

    @cached_property
    def rules(self) -> Rules:
        return rules_of(self.book, self.options)

    @property
    def limits(self) -> dict[str, object]:
        """The owners' own table limits, which hold under any book."""
        return {name: value for name, value in self.options.items() if name in LIMITS}

    def book_in(self, channel: int, parent: int = 0) -> str:
        return self._own_book(channel, parent) or self.book

    def rules_in(self, channel: int, parent: int = 0) -> Rules:
        book = self._own_book(channel, parent)
        return rules_of(book, self.limits) if book else self.rules

    def kind_in(self, channel: int, parent: int = 0) -> str | None:
        """The kind of table that the owners have fixed for a channel, if they have."""
        return self.channel_kinds.get(str(channel)) or self.channel_kinds.get(str(parent))

    def _own_book(self, channel: int, parent: int) -> str | None:
        """A thread with no book of its own follows its parent."""
        return self.channel_books.get(str(channel)) or self.channel_books.get(str(parent))

    def without(self, deleted: Collection[int]) -> Self:
        """These settings, with no mention of some channels and roles."""
        books = {id: book for id, book in self.channel_books.items() if int(id) not in deleted}
        return replace(
            self,
            channel_books=books,
            channels=[channel for channel in self.channels if channel not in deleted],
            roles=[role for role in self.roles if role not in deleted],
        )

    def daily(self, streak: int) -> int:
        """The daily chips on a streak's nth day: a sixth more each day, so double on day 7."""
        extra_days = min(streak, LONGEST_STREAK) - 1
        return (self.daily_chips + self.daily_chips * extra_days // (LONGEST_STREAK - 1)) * CHIP

    @property
    def top_up(self) -> int:
        """What a broke player is brought back up to."""
        return max(self.rules.min_bet, self.daily_chips // 4) * CHIP

    def check(self) -> None:
        if self.starting_chips < self.rules.min_bet:
            raise Refusal(
                "Newcomers would start with {starting_chips:,} and could not afford the "
                "minimum bet of {least:,}. Raise the starting chips with "
                "`/casino chips`, or keep the minimum lower.",
                starting_chips=self.starting_chips,
                least=self.rules.min_bet,
            )
        if max(len(self.channels), len(self.roles), len(self.channel_books)) > LONGEST_LIST:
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
