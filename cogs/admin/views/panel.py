"""The panel's screens: the overview, a page, one setting, and a form.

An id carries one setting and one value at most, never a copy of the rest.
"""

from collections.abc import Mapping, Sequence
from enum import StrEnum
from zlib import crc32

import discord
from discord import ChannelType, ComponentType

from bot.casino import Casino
from bot.casino.declaring import Setting
from bot.casino.kinds import Choice, FreeText, Mention, Number, Typed
from bot.chat import screen
from bot.chat.screen import ActionRow, Component, Screen, Style, button, joined, menu, unescaped
from bot.engine import Message, Text
from cogs.admin.channels import OPEN_TO_PLAY, SERVER, WITH_CHAT, ChannelRef
from cogs.admin.hooks import Page
from cogs.admin.pages import CHANNEL, departures, every_page, form_of, settings_on
from cogs.admin.views import answers

ROUTE = "panel"
OVERVIEW = "overview"
MOST_BUTTONS = 2
"""In a row. More would wrap on a phone."""
CHANNELS_LISTED = 15
LONGEST_LABEL = 45
LONGEST_ABOUT = 100


class Press(StrEnum):
    TURN = "turn"
    VISIT = "visit"
    OPEN = "open"
    CHOOSE = "choose"
    TYPE = "type"
    ADD = "add"
    REMOVE = "remove"
    CLEAR = "clear"


def id_of(press: Press, where: ChannelRef, *rest: str) -> str:
    """Make a control's id. A menu's lacks the last part, which its choice supplies."""
    return screen.route(ROUTE, press, where.pack(), *rest)


def box_id(key: str, text: str) -> str:
    """Make an id that marks what a box held at first, so that one left alone changes nothing."""
    return screen.route(key, f"{crc32(text.encode()):x}")


def edited(boxes: dict[str, str]) -> dict[str, str]:
    """Give what was typed, by setting, in the boxes whose text has changed.

    >>> edited({box_id("a", "1"): "1", box_id("b", "1"): "2 "})
    {'b': '2'}
    """
    typed = {id: (id.partition(":")[0], text.strip()) for id, text in boxes.items()}
    return {key: text for id, (key, text) in typed.items() if id != box_id(key, text)}


def overview(casino: Casino) -> Screen:
    lines = [f"{p.emoji} {p.name}: **{p.summary(casino)}**" for p in every_page().values()]
    footer = Message("Season {season}", season=casino.season)
    return screen.page(Message("Casino settings"), lines, page_menu(None), footer=footer)


def settings_page(
    casino: Casino, page: Page, where: ChannelRef = SERVER, news: Sequence[Text] = ()
) -> Screen:
    """Show a page's settings, and then `news` of what has just changed, next to the thumb."""
    if page is CHANNEL and not where.id:
        return _channels(casino)
    settings = settings_on(page.key)
    lines: list[Text] = [_line(casino, setting, where) for setting in settings]
    notes = answers.notes(casino, settings)
    rows = _controls(settings, where)
    if where.id:
        lines.insert(0, f"<#{where.id}>")
        notes = answers.in_force(casino, where.id, where.parent_id)
        rows.append([_channel_picker()])
    parts = [joined(part) for part in (lines, notes, news) if part]
    return screen.page(page.name, ["\n\n".join(parts)], *rows, page_menu(page))


def one_setting(
    casino: Casino, setting: Setting, where: ChannelRef, news: Sequence[Text] = ()
) -> Screen:
    kind, key = setting.kind, setting.key
    value = casino.value(key, where.id)
    lines: list[Text] = [f"<#{where.id}>"] if where.id else []
    lines += [setting.about, "", Message("Now: **{value}**", value=kind.shown(value)), *news]
    last = [back(setting.page, where)]
    if isinstance(kind, Choice):
        labels = {str(choice): label for choice, label in kind.labels.items()}
        rows = [_offer(id_of(Press.CHOOSE, where, key), labels, str(value), setting.name)]
    else:
        assert isinstance(kind, Mention)
        rows = _pickers(kind, key, bool(value))
        last.append(button(Message("Clear"), id_of(Press.CLEAR, where, key), enabled=bool(value)))
    return screen.page(setting.name, lines, *rows, last)


def form(casino: Casino, first: Setting, where: ChannelRef) -> discord.ui.Modal:
    modal = discord.ui.Modal(
        title=unescaped(first.title)[:LONGEST_LABEL], custom_id=id_of(Press.TYPE, where, first.key)
    )
    for setting in form_of(first):
        kind, value = setting.kind, casino.value(setting.key, where.id)
        assert isinstance(kind, Typed)
        text = "" if value is None else str(value)
        if isinstance(kind, FreeText):
            text = kind.label(text)
        box: discord.ui.TextInput[discord.ui.Modal] = discord.ui.TextInput(
            custom_id=box_id(setting.key, text),
            default=text or None,
            required=not kind.empty,
            max_length=kind.longest,
        )
        label = setting.name
        if isinstance(kind, Number):
            label = Message(
                "{name} ({least} to {most})", name=label, least=kind.least, most=kind.most
            )
        modal.add_item(labelled(box, label, setting.about))
    modal.stop()  # a dismissed form would otherwise be kept for ever
    return modal


def labelled(
    box: discord.ui.TextInput[discord.ui.Modal], label: Message, about: Message
) -> discord.ui.Label[discord.ui.Modal]:
    """Label a form's box, cutting the words to fit, since a currency's name may be long."""
    return discord.ui.Label(
        text=unescaped(label)[:LONGEST_LABEL],
        description=unescaped(about)[:LONGEST_ABOUT],
        component=box,
    )


def _line(casino: Casino, setting: Setting, where: ChannelRef) -> Message:
    line = answers.stated(setting, casino.value(setting.key, where.id))
    if (printed := departures(casino).get(setting.key)) is not None:
        return Message("{line} (book: {printed})", line=line, printed=setting.kind.shown(printed))
    return line


def _channels(casino: Casino) -> Screen:
    lines: list[Text] = [Message("Give a channel its own rules and limits.")]
    channels = casino.own_channels
    for channel in channels[:CHANNELS_LISTED]:
        own = [each for each in settings_on(CHANNEL.key) if casino.value(each.key, channel)]
        lines += ["", f"<#{channel}>", *[_line(casino, each, ChannelRef(channel)) for each in own]]
    if others := channels[CHANNELS_LISTED:]:
        mentions = Mention(is_channel=True).shown(others)
        lines += ["", Message("Also: {channels}", channels=mentions)]
    return screen.page(CHANNEL.name, lines, [_channel_picker()], page_menu(CHANNEL))


def page_menu(shown: Page | None) -> ActionRow:
    choices: dict[str, Text] = {OVERVIEW: Message("Overview")} if shown else {}
    choices |= {key: f"{page.emoji} {page.name}" for key, page in every_page().items()}
    return [menu(id_of(Press.TURN, SERVER), choices, None, Message("Pick a page…"))]


def _controls(settings: Sequence[Setting], where: ChannelRef) -> list[ActionRow]:
    """Offer each setting. Forms get buttons: a menu stays on its choice if a form is dismissed."""
    forms: list[Component] = []
    others: dict[str, Text] = {}
    for setting in settings:
        if not isinstance(setting.kind, Typed):
            others[setting.key] = setting.name
        elif form_of(setting)[0] is setting:
            forms.append(button(setting.title, id_of(Press.OPEN, where, setting.key)))
    offer = _offer(id_of(Press.OPEN, where), others, None, Message("Pick a setting…"))
    rows = [forms[at : at + MOST_BUTTONS] for at in range(0, len(forms), MOST_BUTTONS)]
    return [row for row in (*rows, offer) if row]


def _offer(id: str, labels: Mapping[str, Text], chosen: str | None, prompt: Message) -> ActionRow:
    if len(labels) > MOST_BUTTONS:
        return [menu(id, dict(labels), chosen, prompt)]
    return [
        button(label, f"{id}:{value}", Style.BLUE if value == chosen else Style.GREY)
        for value, label in labels.items()
    ]


def _pickers(kind: Mention, key: str, is_set: bool) -> list[ActionRow]:
    """Offer roles or channels. A list changes one at a time, so an old panel undoes nothing."""
    channels = (OPEN_TO_PLAY if kind.is_list else WITH_CHAT) if kind.is_channel else ()
    if not kind.is_list:
        prompt = Message("Pick a channel…") if channels else Message("Pick a role…")
        return [[picker(id_of(Press.CHOOSE, SERVER, key), channels, prompt)]]
    add = picker(id_of(Press.ADD, SERVER, key), channels, Message("Add…"))
    remove = picker(id_of(Press.REMOVE, SERVER, key), channels, Message("Remove…"))
    return [[add], [remove | {"disabled": not is_set}]]


def back(key: str, where: ChannelRef = SERVER) -> Component:
    """Make a button that returns to a page."""
    return button(Message("Back"), id_of(Press.TURN, where, key))


def _channel_picker() -> Component:
    return picker(id_of(Press.VISIT, SERVER), WITH_CHAT, Message("Pick a channel…"))


def picker(id: str, channels: Sequence[ChannelType], prompt: Message) -> Component:
    picker = {"type": ComponentType.role_select.value, "custom_id": id, "placeholder": str(prompt)}
    if not channels:
        return picker
    kinds = [kind.value for kind in channels]
    return picker | {"type": ComponentType.channel_select.value, "channel_types": kinds}
