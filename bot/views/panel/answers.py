"""What an owner is told of a change to the settings."""

from collections.abc import Iterable, Iterator, Sequence

from bot.casino import Casino
from bot.casino.edits import value_of
from bot.engine import Message
from bot.views import words
from bot.views.panel.game import CHANNEL, with_own_settings
from bot.views.panel.kinds import Setting
from bot.views.panel.topics import SETTINGS, TOPIC_OF
from bot.views.screen import Colour, Screen, joined, page

UNCHANGED = Message("Nothing was changed: it was set that way already.")
CHANGES_LISTED = 20


def changed(old: Casino, new: Casino) -> Screen:
    touched = [setting for setting, channel in _differing(old, new) if not channel]
    return page(Message("Casino settings"), [*changes(old, new), *notes(new, touched)])


def changes(old: Casino, new: Casino) -> list[Message]:
    """A line for each setting that differs, with its old value and its new one."""
    lines = [_change(setting, channel, old, new) for setting, channel in _differing(old, new)]
    if more := len(lines[CHANGES_LISTED:]):
        rest = Message("One more setting changed.", "{count} more settings changed.", count=more)
        return [*lines[:CHANGES_LISTED], rest]
    return lines or [UNCHANGED]


def headed(old: Casino, new: Casino, screen: Screen) -> Screen:
    """A page about how things stand, under what has just changed, if a change was asked for."""
    if screen.embed and old is not new:
        screen.embed.description = joined([*changes(old, new), "", screen.embed.description or ""])
    return screen


def cannot_post(missing: Sequence[str]) -> Message | None:
    warning = Message(
        "⚠️ I cannot post there until I have **{permissions}**. "
        "Allow that under Edit Channel → Permissions.",
        permissions=words.listed(list(missing)),
    )
    return warning if missing else None


def notes(casino: Casino, settings: Iterable[Setting]) -> list[Message]:
    return list(dict.fromkeys(note for setting in settings if (note := setting.note(casino))))


def rules_changed(lines: Sequence[str], book: str, edges: tuple[float, float]) -> Screen:
    colour = Colour.WARNING if edges[1] < 0 else Colour.FELT
    title = Message("Rule book: {book}", book=book)
    return page(title, [*lines, "", *house_edge(*edges)], colour=colour)


def house_edge(before: float, after: float) -> list[Message]:
    lines = [
        Message("House edge: **{edge:.2%}**.", edge=after)
        if before == after
        else Message(
            "House edge: {before:.2%} → **{after:.2%}**, from the next round on.",
            before=before,
            after=after,
        )
    ]
    if after < 0:
        lines.append(
            Message("⚠️ **Players have the advantage.** Good play gains {currency} in the long run.")
        )
    return lines


def channel_table(old: Casino, new: Casino, channel: int, parent: int) -> Screen:
    return headed(old, new, page(Message("Channel table"), in_force(new, channel, parent)))


def in_force(casino: Casino, channel: int, parent: int) -> list[Message]:
    """What a channel's own settings and those that it inherits come to."""
    rules = casino.rules_in(channel, parent)
    lines = [
        Message(
            "From the next round on, <#{channel}> deals {book} with bets of {least:,} to {most:,}.",
            channel=channel,
            book=casino.book_in(channel, parent),
            least=rules.min_bet,
            most=rules.max_bet,
        ),
        {
            None: Message("Players choose the kind of table."),
            "seats": Message("Its table always has six boxes."),
            "crowd": Message("Its table is always a crowd table."),
        }[casino.kind_in(channel, parent)],
    ]
    if parent in with_own_settings(casino):
        lines.append(
            Message("Whatever this thread does not set follows <#{parent}>.", parent=parent)
        )
    if rules.min_bet > casino.starting_chips:
        lines.append(
            Message(
                "⚠️ Newcomers start with {start:,}, so cannot bet there.",
                start=casino.starting_chips,
            )
        )
    return lines


def _differing(old: Casino, new: Casino) -> Iterator[tuple[Setting, int]]:
    channels = sorted({*with_own_settings(old), *with_own_settings(new)})
    for key, setting in SETTINGS.items():
        for channel in channels if TOPIC_OF[key] is CHANNEL else [0]:
            if value_of(old, key, channel) != value_of(new, key, channel):
                yield setting, channel


def _change(setting: Setting, channel: int, old: Casino, new: Casino) -> Message:
    before, after = (setting.kind.shown(value_of(c, setting.key, channel)) for c in (old, new))
    values = {"setting": setting.name, "before": before, "after": after}
    if channel:
        return Message(
            "✅ {setting} in <#{channel}>: {before} → **{after}**", channel=channel, **values
        )
    return Message("✅ {setting}: {before} → **{after}**", **values)
