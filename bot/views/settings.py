"""A server's settings, as its owners see them."""

from bot.casino import LIMITS, LONGEST_STREAK, Casino
from bot.casino.books import rules_of
from bot.engine import CHIP, Rules, figure
from bot.engine.rules import OPTIONS
from bot.views import words
from bot.views.rules import edge_in_words
from bot.views.screen import Colour, Screen, page

COUNTERS = "⚠️ Players who count cards can beat a lasting shoe."
_LIMITS = {"min_bet": "minimum", "max_bet": "maximum"}


def settings(casino: Casino) -> Screen:
    gifts = f"{casino.gift_cap:,} a day, from accounts {casino.gift_age_days} days old or more"
    daily = f"{casino.daily_chips:,}, rising to {figure(casino.daily(LONGEST_STREAK))}"
    own_books = ", ".join(f"<#{channel}> {book}" for channel, book in casino.channel_books.items())
    lines = [
        f"**Season** {casino.season}",
        f"**Book** {casino.book}" + (f"; {own_books}" if own_books else ""),
        f"**Options** {', '.join(_changed_options(casino)) or 'as in the book'}",
        f"**Limits** {casino.rules.min_bet:,} to {casino.rules.max_bet:,}",
        *[_own_table(casino, channel) for channel in casino.own_tables],
        f"**Timers** betting {casino.betting_seconds} s, turn {casino.turn_seconds} s, "
        f"solo {casino.solo_seconds} s",
        f"**Shoe** lasts until three quarters are dealt\n{COUNTERS}"
        if casino.lasting_shoe
        else "**Shoe** fresh for every round",
        f"**Start** {words.chips(casino, casino.starting_chips * CHIP)}",
        f"**Daily** {daily if casino.daily_chips else 'off'}",
        f"**Gifts** {gifts if casino.gift_cap else 'off'}",
        f"**Hints** {'on' if casino.hints else 'off'}",
        f"**Channels** {' '.join(f'<#{channel}>' for channel in casino.channels) or 'all'}",
        f"**Roles** {' '.join(f'<@&{role}>' for role in casino.roles) or 'everyone'}",
    ]
    return page("Casino settings", lines)


def _own_table(casino: Casino, channel: str) -> str:
    limits = casino.channel_limits.get(channel, {})
    parts = [casino.channel_kinds[channel]] if channel in casino.channel_kinds else []
    parts += [f"{word} {limits[name]:,}" for name, word in _LIMITS.items() if name in limits]
    return f"- <#{channel}> {', '.join(parts)}"


def channel_table(casino: Casino, channel: int, parent: int) -> Screen:
    rules = casino.rules_in(channel, parent)
    lines = [
        f"In <#{channel}>, from the next round on:",
        f"**Kind** {casino.kind_in(channel, parent) or 'players choose'}",
        f"**Limits** {rules.min_bet:,} to {rules.max_bet:,}",
    ]
    if str(parent) in casino.own_tables:
        lines.append(f"Whatever this thread does not set follows <#{parent}>.")
    if rules.min_bet > casino.starting_chips:
        lines.append(f"⚠️ Newcomers start with {casino.starting_chips:,}, so cannot bet there.")
    return page("Channel table", lines)


def _changed_options(casino: Casino) -> list[str]:
    """Where the server departs from its book, apart from the limits."""
    printed = rules_of(casino.book)
    return [
        f"`{name}`: {_value(casino.rules, name)}"
        for name in OPTIONS
        if name not in LIMITS and getattr(casino.rules, name) != getattr(printed, name)
    ]


def rules_changed(old: Rules, new: Rules, book: str, edges: tuple[float, float]) -> Screen:
    before, after = edges
    lines = [
        f"`{name}`: {_value(old, name)} → **{_value(new, name)}**"
        if getattr(old, name) != getattr(new, name)
        else f"`{name}`: {_value(new, name)}"
        for name in OPTIONS
    ]
    if old == new:
        lines += ["", edge_in_words(after)]
    else:
        lines += ["", f"House edge: {before:.2%} → **{after:.2%}**, from the next round on."]
    if after < 0:
        lines.append("⚠️ **Players have the advantage.** Good play gains chips in the long run.")
    return page(f"Rule book: {book}", lines, colour=Colour.WARNING if after < 0 else Colour.FELT)


def _value(rules: Rules, option: str) -> str:
    return str(getattr(rules, option)).lower().replace("_", "\\_")
