"""The `/casino` commands that change settings, built from the settings' declarations.

A command's setter gets its values. Most only store them and say what changed. One that was asked
nothing returns None, and the command then shows the panel's page.
"""

from collections.abc import Awaitable, Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from inspect import Parameter, Signature, signature
from typing import Any, Literal, cast

import discord
from discord import app_commands

from bot.casino import Casino
from bot.casino import core_settings as core
from bot.casino.declaring import SETTINGS, Command, Option, Setting
from bot.casino.kinds import Amount, Choice, FreeText, Kind, Mention, Number, Typed
from bot.chat.screen import Screen, page
from bot.client import Holecard
from bot.engine import Refusal
from bot.engine.message import ENGLISH
from cogs.admin.channels import AnyChannel, Channel, TableChannel, check_open
from cogs.admin.editor import Change, Editor, Values
from cogs.admin.hooks import admit_owner
from cogs.admin.pages import CHANNEL, every_page
from cogs.admin.views import answers
from cogs.calendar import views as calendar
from cogs.calendar.store import agenda

_NO_TABLE = dict.fromkeys(["channel_kinds", "channel_limits.min_bet", "channel_limits.max_bet"])


async def set_and_tell(editor: Editor, values: Values) -> Screen | None:
    old, new, _ = await editor.set(values)
    return answers.changed(old, new) if values else None


async def _rules(editor: Editor, values: Values) -> Screen | None:
    return await _new_edge(editor, await editor.set(values), 0, 0) if values else None


async def _channel_book(
    editor: Editor, values: Values, channel: Channel | None, clear: bool | None
) -> Screen:
    where, parent = _place(editor, channel, values)

    def edit(old: Casino) -> Casino:
        books = ({} if clear else old.channel_books) | {str(where): values.get("channel_books", "")}
        return replace(old, channel_books={id: book for id, book in books.items() if book})

    return await _new_edge(editor, await editor.edit(edit), where, parent)


async def _new_edge(editor: Editor, change: Change, channel: int, parent: int) -> Screen:
    edges = await editor.edges((change.old, change.new), channel, parent)
    return answers.rules_changed(change.lines, change.new.book_in(channel, parent), edges)


async def _channel_table(
    editor: Editor, values: Values, channel: Channel | None, clear: str | None
) -> Screen:
    if values.get("channel_kinds") == core.ANY_KIND:
        values["channel_kinds"] = None
    where, parent = _place(editor, channel, values)

    def edit(old: Casino) -> Casino:
        if clear == "all":
            old = replace(old, channel_kinds={}, channel_limits={})
        return old.with_channel_values((_NO_TABLE if clear else {}) | values, where, parent)

    old, new, _ = await (editor.edit(edit) if values or clear else editor.set({}))
    in_force = page(CHANNEL.name, answers.in_force(new, where, parent))
    return answers.headed(old, new, in_force)


def _place(editor: Editor, picked: Channel | None, values: Values) -> tuple[int, int]:
    """Give the channel picked, or else this one, and its parent. A closed one cannot be set."""
    visit = editor.visit
    where, parent = (picked.id, 0) if picked else (visit.scope.channel, visit.scope.parent)
    if isinstance(picked, app_commands.AppCommandThread):
        parent = picked.parent_id
    if any(values.values()):
        check_open(visit.casino, picked or visit.reply.interaction.channel, where)
    return where, parent


async def _list(
    key: str, editor: Editor, values: Values, remove: Any, clear: bool | None
) -> Screen | None:
    if not (values or remove or clear):
        return None
    old, new, _ = await editor.edit_list(key, values.get(key), remove and remove.id, bool(clear))
    return answers.changed(old, new)


async def _staff(editor: Editor, values: Values, clear: str | None) -> Screen:
    names = {"staff_role": "role", "log_channel": "log channel"}
    cleared = {key: 0 for key, name in names.items() if clear in (name, "both")}
    old, new, _ = await editor.set(cleared | values)
    missing = editor.bot.channels.missing_in(new.log_channel)
    return answers.headed(old, new, answers.staff(new, missing))


async def _timezone(editor: Editor, values: Values) -> Screen:
    old, new, _ = await editor.set(values)
    return answers.headed(old, new, calendar.zone(new, editor.visit.now))


async def _announcements(editor: Editor, values: Values, clear: bool | None) -> Screen:
    if clear and "announcements" in values:
        raise Refusal("Use `channel:` or `clear:`, not both.")
    old, new, _ = await editor.set((values | {"announcements": 0}) if clear else values)
    items = await agenda(editor.bot.db, editor.visit.guild)
    missing = editor.bot.channels.missing_in(new.announcements)
    return answers.headed(old, new, calendar.plans(new, items, missing))


SETTERS: dict[Command, Callable[..., Awaitable[Screen | None]]] = {
    core.RULES: _rules,
    core.CHANNEL_BOOK: _channel_book,
    core.CHANNEL_TABLE: _channel_table,
    core.CHANNELS: partial(_list, "channels"),
    core.ROLES: partial(_list, "roles"),
    core.STAFF: _staff,
    core.TIMEZONE: _timezone,
    core.ANNOUNCEMENTS: _announcements,
}

_WHERE = (TableChannel, "By default, this one")
_EMPTY = (bool, "Empty the list")
EXTRA_OPTIONS: dict[Command, dict[str, tuple[object, str]]] = {
    core.CHANNEL_BOOK: {
        "channel": _WHERE,
        "clear": (bool, "Clear other channels' rule books"),
    },
    core.CHANNEL_TABLE: {
        "channel": _WHERE,
        "clear": (
            Literal["channel", "all"],
            "Clear the table kind and limits first",
        ),
    },
    core.CHANNELS: {"remove": (AnyChannel, "One to remove"), "clear": _EMPTY},
    core.ROLES: {"remove": (discord.Role, "One to remove"), "clear": _EMPTY},
    core.STAFF: {"clear": (Literal["role", "log channel", "both"], "What to clear")},
    core.ANNOUNCEMENTS: {"clear": (bool, "Stop announcements")},
}
"""The type and description of each option that is no setting. Its setter gets it by name."""


MOST_CHOICES = 25

Built = app_commands.Command[Any, ..., None]


def setting_commands(bot: Holecard) -> Iterator[Built]:
    commands: dict[Command, list[tuple[Setting, Option]]] = {}
    for setting in SETTINGS.values():
        for option in setting.options:
            commands.setdefault(option.command, []).append((setting, option))
    return (_build(bot, command, options) for command, options in commands.items())


def _build(bot: Holecard, command: Command, options: Sequence[tuple[Setting, Option]]) -> Built:
    async def run(interaction: discord.Interaction, **given: Any) -> None:
        editor = Editor(bot, *await admit_owner(bot, interaction))
        values = {
            setting.key: _read(setting.kind, value, editor.visit.casino.chip_name)
            for setting, option in options
            if (value := given.pop(option.name)) is not None
        }
        screen = await SETTERS.get(command, set_and_tell)(editor, values, **given)
        await editor.visit.reply.send(screen or await editor.show(every_page()[options[0][0].page]))

    parameters, descriptions, choices = [], {}, {}
    for setting, option in options:
        annotation = _annotation(setting.kind)
        parameters.append(_parameter(option.name, annotation, required=option.required))
        descriptions[option.name] = option.about or setting.about.to(ENGLISH)
        if annotation is str and isinstance(setting.kind, Choice):
            choices[option.name] = _choices(setting.kind, option)
    for name, (annotation, about) in EXTRA_OPTIONS.get(command, {}).items():
        parameters.append(_parameter(name, annotation))
        descriptions[name] = about
    # discord.py reads a command's options from its callback's signature.
    first = signature(run).parameters["interaction"]
    cast(Any, run).__signature__ = Signature([first, *parameters])
    built: Built = app_commands.Command(name=command.name, description=command.about, callback=run)
    for setting, option in options:
        if isinstance(setting.kind, FreeText) and setting.kind.suggest:
            _suggest(built, option.name, setting.kind)
    return app_commands.describe(**descriptions)(app_commands.choices(**choices)(built))


def _parameter(name: str, annotation: object, *, required: bool = False) -> Parameter:
    default = Parameter.empty if required else None
    return Parameter(name, Parameter.KEYWORD_ONLY, default=default, annotation=annotation)


def _annotation(kind: Kind) -> object:
    between: Any = app_commands.Range
    match kind:
        case Amount():
            return str  # such as 5k
        case Number():
            return between[int, kind.least, kind.most]
        case FreeText():
            return between[str, 1, kind.longest]
        case Mention(is_channel=True):
            return AnyChannel if kind.is_list else TableChannel
        case Choice():
            *_, last = kind.labels
            return between[int, min(kind.labels), last] if type(last) is int else type(last)
    return discord.Role


def _choices(kind: Choice, option: Option) -> list[app_commands.Choice[str]]:
    """List choices in the panel's words, which can be translated as `any` or `free` cannot."""
    labels = {value: label.to(ENGLISH) for value, label in kind.labels.items() if value}
    offered = option.choices or labels
    return [app_commands.Choice(name=label, value=value) for value, label in offered.items()]


def _suggest(command: Built, option: str, kind: FreeText) -> None:
    @command.autocomplete(option)
    async def suggest(_: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
        assert kind.suggest
        found = kind.suggest(typed)[:MOST_CHOICES]
        return [app_commands.Choice(name=kind.label(value), value=value) for value in found]


def _read(kind: Kind, value: Any, unit: str) -> Any:
    if isinstance(kind, Mention):
        return value.id
    return kind.read(str(value), unit) if isinstance(kind, Typed) else value
