"""The rules that a person practises under: their own choice, or else those of the table."""

from typing import NamedTuple, Self

from bot.casino.books import rules_of
from bot.casino.declaring import SETTINGS
from bot.chat.screen import Component, button, joined, route
from bot.chat.visit import Visit
from bot.client import Holecard
from bot.engine import Message, Rules
from bot.engine.rules import OPTIONS
from cogs.coach import store

ROUTE = "my-rules"
TITLE = Message("My rules")
_ABOUT_BETS = ("boxes_per_player", "min_bet", "max_bet", "side_bets")
CHOICES = tuple(name for name in OPTIONS if name not in _ABOUT_BETS)
"""The options that bear on how a hand is played."""


class Practice(NamedTuple):
    book: str
    rules: Rules
    is_own: bool = True

    @classmethod
    def of(cls, book: str, options: dict[str, object] | None = None) -> Self:
        return cls(book, rules_of(book, options))

    @property
    def options(self) -> dict[str, object]:
        """The choices that differ from the book's."""
        printed = rules_of(self.book)
        chosen = {name: getattr(self.rules, name) for name in CHOICES}
        return {name: value for name, value in chosen.items() if value != getattr(printed, name)}

    @property
    def name(self) -> str:
        return joined([self.book, *map(self.worded, self.options)], " · ")

    def worded(self, option: str) -> Message:
        setting = SETTINGS[option]
        value = setting.kind.shown(getattr(self.rules, option))
        return Message("{name}: {value}", name=setting.name, value=value)


async def rules_for(bot: Holecard, visit: Visit) -> Practice:
    if chosen := await store.practice_rules(bot.db, visit.user):
        return Practice.of(*chosen)
    casino, place = visit.casino, (visit.channel, visit.parent)
    return Practice(casino.book_in(*place), casino.rules_in(*place), is_own=False)


def rules_button(back: str) -> Component:
    """Make the button that opens the picker. `back` is the id of the picker's Done button."""
    return button(TITLE, route(ROUTE, "open", "", back))
