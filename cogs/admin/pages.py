"""The panel's pages, each with the line that sums it up. Settings name the page they are on."""

from typing import Any

from bot.casino import LIMITS, Casino
from bot.casino.books import rules_of
from bot.casino.declaring import SETTINGS, Setting, add
from bot.casino.kinds import NONE, Mention
from bot.engine import Message, Rules, Text
from bot.engine.rules import OPTIONS
from bot.text import zones
from cogs.admin.hooks import ADDED_PAGES, Page
from cogs.leaderboard.hooks import every_board

_LEADS = Message("Goes to the season's leader, unless tied")

for _board in every_board().values():
    if _label := _board.role_label:
        add(Setting(_label, Mention(), _LEADS, "leaders", key=f"leader_roles.{_board.name}"))


def departures(casino: Casino) -> dict[str, Any]:
    """Give the book's value for each rule that the server has changed, apart from the limits."""
    printed = {name: getattr(rules_of(casino.book), name) for name in OPTIONS if name not in LIMITS}
    return {name: value for name, value in printed.items() if value != getattr(casino.rules, name)}


def _book(casino: Casino) -> Text:
    if count := len(departures(casino)):
        return Message(
            "{book}, with one change", "{book}, with {count} changes", book=casino.book, count=count
        )
    return casino.book


def bet_limits(rules: Rules) -> Message:
    return Message("Bets of {least:,} to {most:,}", least=rules.min_bet, most=rules.max_bet)


def _chips(casino: Casino) -> Message:
    start, daily = casino.starting_chips, casino.daily_chips
    return Message("{start:,} to start, {daily:,} a day", start=start, daily=daily)


def _access(casino: Casino) -> Text:
    who = Message("Some roles") if casino.roles else Message("Everyone")
    where = Message("some channels") if casino.channels else Message("all channels")
    return f"{who} · {where}"


def _own_tables(casino: Casino) -> Message:
    count = len(casino.own_channels)
    return Message("{count} channel", "{count} channels", count=count) if count else NONE


def _staff(casino: Casino) -> Text:
    return SETTINGS["staff_role"].kind.shown(casino.value("staff_role"))


def _leaders(casino: Casino) -> Message:
    count = len(casino.leader_roles)
    return Message("{count} leaderboard", "{count} leaderboards", count=count) if count else NONE


def _calendar(casino: Casino) -> Text:
    return zones.label(casino.timezone)


def _language(casino: Casino) -> Text:
    return SETTINGS["language"].kind.shown(casino.value("language"))


RULES = Page("rules", "🃏", Message("Rules"), _book)
CHANNEL = Page("channel", "📍", Message("Channel tables"), _own_tables)
_PAGES = (
    RULES,
    Page("tables", "⏱️", Message("Limits and timers"), lambda casino: bet_limits(casino.rules)),
    Page("chips", "🪙", Message("Currency and gifts"), _chips),
    Page("access", "🚪", Message("Who may play"), _access),
    CHANNEL,
    Page("staff", "🛎️", Message("Staff"), _staff),
    Page("leaders", "👑", Message("Leader roles"), _leaders),
    Page("calendar", "📅", Message("Calendar"), _calendar),
    Page("language", "🌐", Message("Language"), _language),
)


def every_page() -> dict[str, Page]:
    return {page.key: page for page in _PAGES} | ADDED_PAGES


def settings_on(page: str) -> list[Setting]:
    return [each for each in SETTINGS.values() if each.page == page]


def form_of(setting: Setting) -> list[Setting]:
    """List the settings that are typed in one form with this one."""
    return [each for each in settings_on(setting.page) if each.title == setting.title]
