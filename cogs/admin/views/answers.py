"""What an owner is told of a change to the settings."""

from collections.abc import Iterable, Sequence
from typing import Any

from bot.casino import Casino
from bot.casino.declaring import SETTINGS, Setting
from bot.casino.settings import Difference
from bot.chat.screen import Colour, Screen, joined, page
from bot.engine import Message, Text
from bot.text import words
from cogs.admin.pages import bet_limits, every_page, settings_on

UNCHANGED = Message("That is already set.")
CHANGES_LISTED = 20


def changed(old: Casino, new: Casino) -> Screen:
    touched = [SETTINGS[each.key] for each in _differences(old, new) if not each.channel]
    return page(Message("Casino settings"), [*changes(old, new), *notes(new, touched)])


def changes(old: Casino, new: Casino) -> list[Message]:
    """Word each setting that differs, with its old value and its new one."""
    lines = [_change(*each) for each in _differences(old, new)]
    if more := len(lines[CHANGES_LISTED:]):
        rest = Message("One more setting changed.", "{count} more settings changed.", count=more)
        return [*lines[:CHANGES_LISTED], rest]
    return lines or [UNCHANGED]


def headed(old: Casino, new: Casino, screen: Screen) -> Screen:
    """Put what has just changed above a page about how things stand, if a change was tried."""
    if screen.embed and old is not new:
        screen.embed.description = joined([*changes(old, new), "", screen.embed.description or ""])
    return screen


def not_a_member(invite: str) -> Message:
    return Message("I am not a member of this server. [Invite me]({invite}) first.", invite=invite)


def allow(permissions: Sequence[Text]) -> Message:
    names = words.listed([f"**{name}**" for name in permissions])
    return Message("Give me {permissions} in Edit Channel → Permissions.", permissions=names)


def cannot_post(missing: Sequence[Text]) -> Message | None:
    return Message("⚠️ I cannot post there. {cure}", cure=allow(missing)) if missing else None


def long_day(casino: Casino, now: float) -> Message | None:
    warning = Message(
        "⚠️ The next `/daily` is delayed until {ends:date}, {ends:from_now}. Streaks are safe.",
        ends=casino.day(now).ends,
    )
    return warning if casino.is_long_day(now) else None


def notes(casino: Casino, settings: Iterable[Setting]) -> list[Message]:
    found = (each.note(casino) for each in settings if each.note)
    return list(dict.fromkeys(filter(None, found)))


def rules_changed(lines: Sequence[Text], book: str, edges: Sequence[float]) -> Screen:
    colour = Colour.WARNING if edges[1] < 0 else Colour.FELT
    title = Message("Rule book: {book}", book=book)
    return page(title, [*lines, "", *house_edge(*edges)], colour=colour)


def house_edge(before: float, after: float) -> list[Message]:
    line = Message("House edge: **{edge:.2%}**.", edge=after)
    if before != after:
        edges = {"before": before, "after": after}
        line = Message("House edge: {before:.2%} → **{after:.2%}**, from the next round.", **edges)
    warning = Message("⚠️ **Players have the advantage** with these rules.")
    return [line, warning] if after < 0 else [line]


def in_force(casino: Casino, channel: int, parent: int) -> list[Message]:
    """Say what a channel's own settings and those that it inherits come to."""
    rules = casino.rules_in(channel, parent)
    table: list[Text] = [casino.book_in(channel, parent), bet_limits(rules)]
    kind: Any = casino.kind_in(channel, parent)
    if kind:
        table.append(SETTINGS["channel_kinds"].kind.shown(kind))
    lines = [
        Message("Next round in <#{channel}>: {table}", channel=channel, table=joined(table, " · "))
    ]
    if parent in casino.own_channels:
        follows = Message("Other settings follow <#{parent}>.", parent=parent)
        lines.append(follows)
    if rules.min_bet > (start := casino.starting_chips):
        lines.append(Message("⚠️ Newcomers get {start:,}, too little to bet there.", start=start))
    return lines


def staff(casino: Casino, missing: Sequence[Text]) -> Screen:
    """Show who the staff are. `missing` is what the bot lacks in the log channel."""
    lines = [stated(each, casino.value(each.key)) for each in settings_on("staff")]
    warning = cannot_post(missing)
    return page(Message("Staff"), [*lines, warning] if warning else lines)


def stated(setting: Setting, value: Any) -> Message:
    return Message("{setting}: **{value}**", setting=setting.name, value=setting.kind.shown(value))


def located(setting: Text, channel: int) -> Text:
    """Name a setting, with its channel if it is not the whole server's."""
    there = Message("{setting} in <#{channel}>", setting=setting, channel=channel)
    return there if channel else setting


def _differences(old: Casino, new: Casino) -> list[Difference]:
    """List what has changed, in the panel's order."""
    pages = list(every_page())
    return sorted(old.differences(new), key=lambda each: pages.index(SETTINGS[each.key].page))


def _change(key: str, channel: int, before: Any, after: Any) -> Message:
    name, shown = located(SETTINGS[key].name, channel), SETTINGS[key].kind.shown
    values = {"setting": name, "before": shown(before), "after": shown(after)}
    return Message("✅ {setting}: {before} → **{after}**", **values)
