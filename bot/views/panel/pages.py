"""The panel's screens: the overview, a topic, one setting, and a form."""

from collections.abc import Mapping, Sequence

import discord
from discord import ChannelType, ComponentType

from bot.casino import Casino
from bot.casino.edits import value_of
from bot.engine import Message
from bot.views.panel import answers
from bot.views.panel.game import CHANNEL, departures, with_own_settings
from bot.views.panel.ids import OVERVIEW, SERVER, Spot, Step, box_id, id_of
from bot.views.panel.kinds import WITH_CHAT, Choice, Mention, Number, Setting, Text, Topic, Typed
from bot.views.panel.topics import TOPIC_OF, TOPICS
from bot.views.screen import ActionRow, Component, Screen, Style, button, joined, menu, page

MOST_BUTTONS = 3
"""Any more choices are easier to read in a menu."""
CHANNELS_LISTED = 15
LONGEST_LABEL = 45
LONGEST_ABOUT = 100


def overview(casino: Casino) -> Screen:
    lines = [
        f"{topic.emoji} **{topic.name}**\n{topic.summary(casino)}" for topic in TOPICS.values()
    ]
    footer = Message(
        "Season {season}. Every change is listed in /casino log.", season=casino.season
    )
    return page(Message("Casino settings"), lines, topic_menu(None), footer=footer)


def topic_page(
    casino: Casino, topic: Topic, spot: Spot = SERVER, news: Sequence[str] = ()
) -> Screen:
    """`news` is what a press has just changed. It goes last, next to the thumb."""
    if topic is CHANNEL and not spot.id:
        return _channels(casino)
    lines: list[str] = [_line(casino, setting, spot) for setting in topic.settings]
    notes = answers.notes(casino, topic.settings)
    rows = _controls(topic, spot)
    if spot.id:
        lines.insert(0, f"<#{spot.id}>")
        notes = answers.in_force(casino, spot.id, spot.parent_id)
        rows.append([_channel_picker(Message("Pick another channel…"))])
    parts = [joined(part) for part in (lines, notes, news) if part]
    return page(topic.name, ["\n\n".join(parts)], *rows, topic_menu(topic))


def setting_page(casino: Casino, setting: Setting, spot: Spot, news: Sequence[str] = ()) -> Screen:
    kind, key = setting.kind, setting.key
    value = value_of(casino, key, spot.id)
    lines = [f"<#{spot.id}>"] if spot.id else []
    lines += [setting.about, "", Message("Now: **{value}**", value=kind.shown(value)), *news]
    last = [button(Message("Back"), id_of(Step.TURN, spot, TOPIC_OF[key].key))]
    if isinstance(kind, Choice):
        labels = {str(choice): label for choice, label in kind.labels.items()}
        rows = [_offer(id_of(Step.CHOOSE, spot, key), labels, str(value), setting.name)]
    else:
        assert isinstance(kind, Mention)
        rows = _pickers(kind, key, bool(value))
        last.append(button(Message("Clear"), id_of(Step.CLEAR, spot, key), enabled=bool(value)))
    return page(setting.name, lines, *rows, last)


def form(casino: Casino, first: Setting, spot: Spot) -> discord.ui.Modal:
    modal = discord.ui.Modal(
        title=str(first.title)[:LONGEST_LABEL], custom_id=id_of(Step.TYPE, spot, first.key)
    )
    for setting in TOPIC_OF[first.key].form_of(first):
        kind, value = setting.kind, value_of(casino, setting.key, spot.id)
        assert isinstance(kind, Typed)
        text = "" if value is None else str(value)
        if isinstance(kind, Text):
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
    """Cut to fit, since a currency's name may be long."""
    return discord.ui.Label(
        text=str(label)[:LONGEST_LABEL], description=str(about)[:LONGEST_ABOUT], component=box
    )


def _line(casino: Casino, setting: Setting, spot: Spot) -> Message:
    value = setting.kind.shown(value_of(casino, setting.key, spot.id))
    if (printed := departures(casino).get(setting.key)) is not None:
        return Message(
            "{setting}: **{value}** (book: {printed})",
            setting=setting.name,
            value=value,
            printed=setting.kind.shown(printed),
        )
    return Message("{setting}: **{value}**", setting=setting.name, value=value)


def _channels(casino: Casino) -> Screen:
    lines: list[str] = [
        Message("A channel can have its own rule book, kind of table and bet limits.")
    ]
    channels = with_own_settings(casino)
    for channel in channels[:CHANNELS_LISTED]:
        own = [each for each in CHANNEL.settings if value_of(casino, each.key, channel)]
        lines += ["", f"<#{channel}>", *[_line(casino, each, Spot(channel)) for each in own]]
    if others := channels[CHANNELS_LISTED:]:
        mentions = Mention(WITH_CHAT).shown(others)
        lines += ["", Message("These have their own too: {channels}", channels=mentions)]
    return page(
        CHANNEL.name, lines, [_channel_picker(Message("Pick a channel…"))], topic_menu(CHANNEL)
    )


def topic_menu(shown: Topic | None) -> ActionRow:
    choices: dict[str, str] = {OVERVIEW: Message("Overview")} if shown else {}
    choices |= {key: f"{topic.emoji} {topic.name}" for key, topic in TOPICS.items()}
    prompt = Message("Go to another page…") if shown else Message("Pick a page…")
    return [menu(id_of(Step.TURN, SERVER), choices, None, prompt)]


def _controls(topic: Topic, spot: Spot) -> list[ActionRow]:
    """Forms open from buttons: a menu would stay on the choice if its form were dismissed."""
    forms: list[Component] = []
    others: dict[str, str] = {}
    for setting in topic.settings:
        if not isinstance(setting.kind, Typed):
            others[setting.key] = setting.name
        elif topic.form_of(setting)[0] is setting:
            forms.append(button(setting.title, id_of(Step.OPEN, spot, setting.key)))
    offer = _offer(id_of(Step.OPEN, spot), others, None, Message("Change a setting…"))
    return [row for row in (forms, offer) if row]


def _offer(id: str, labels: Mapping[str, str], chosen: str | None, prompt: str) -> ActionRow:
    if len(labels) > MOST_BUTTONS:
        return [menu(id, dict(labels), chosen, prompt)]
    return [
        button(label, f"{id}:{value}", Style.BLUE if value == chosen else Style.GREY)
        for value, label in labels.items()
    ]


def _pickers(kind: Mention, key: str, is_set: bool) -> list[ActionRow]:
    """A list changes by one entry at a time, so an old panel cannot undo what others added."""
    if not kind.is_list:
        prompt = Message("Pick a channel…") if kind.channels else Message("Pick a role…")
        return [[picker(id_of(Step.CHOOSE, SERVER, key), kind.channels, prompt)]]
    add = picker(id_of(Step.ADD, SERVER, key), kind.channels, Message("Add to the list…"))
    remove = picker(id_of(Step.REMOVE, SERVER, key), kind.channels, Message("Take off the list…"))
    return [[add], [remove | {"disabled": not is_set}]]


def _channel_picker(prompt: Message) -> Component:
    return picker(id_of(Step.VISIT, SERVER), WITH_CHAT, prompt)


def picker(id: str, channels: Sequence[ChannelType], prompt: Message) -> Component:
    picker = {"type": ComponentType.role_select.value, "custom_id": id, "placeholder": str(prompt)}
    if not channels:
        return picker
    kinds = [kind.value for kind in channels]
    return picker | {"type": ComponentType.channel_select.value, "channel_types": kinds}
