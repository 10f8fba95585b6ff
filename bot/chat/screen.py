"""What a view returns, and the parts that it is made of."""

import io
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from enum import IntEnum
from typing import Any, NamedTuple

import discord

from bot.engine.message import READER, Text

Component = dict[str, Any]
ActionRow = Sequence[Component]

DESCRIPTION_LIMIT = 4096
MOST_PIECES = 100
"""Discord's apps are reported to stop drawing a description after 100 to 200 formatted pieces."""
CANCEL_ROUTE = "cancel"

_PIECE = re.compile(r"<[^<>\s]+>|`[^`]+`|\*\*.+?\*\*|^#+ ", re.MULTILINE)
_ESCAPE = re.compile(r"\\(.)")
_EMPHASIS = re.compile(r"(\\.)|`|\*\*")


class Colour(IntEnum):
    FELT = 0x1F7A4D
    TURN = 0x5865F2
    WIN = 0x3BA55D
    LOSS = 0xED4245
    EVEN = 0x95A5A6
    WARNING = 0xF0B232
    GOLD = 0xF1C40F


class Style(IntEnum):
    BLUE = 1
    GREY = 2
    GREEN = 3
    RED = 4


class Screen(NamedTuple):
    """All that one message shows."""

    embed: discord.Embed | None = None
    rows: Sequence[ActionRow] = ()
    text: Text | None = None
    file: tuple[str, bytes] | None = None
    more_files: Sequence[tuple[str, bytes]] = ()
    """These follow `file`, and are sent only with it."""
    drops_files: bool = False
    """Whether an edit removes the message's old files. One with an embed otherwise keeps them."""

    def to_send(self) -> dict[str, Any]:
        embeds = [] if self.embed is None else [self.embed]
        parts: dict[str, Any] = {"content": self._text, "embeds": embeds}
        if self.rows:
            parts["view"] = _Rows(self.rows)
        if self.file:
            parts["files"] = self._files()
        return parts

    def to_edit(self) -> dict[str, Any]:
        parts: dict[str, Any] = {"content": self._text, "embed": self.embed}
        parts["view"] = _Rows(self.rows) if self.rows else None
        if self.file or self.drops_files or self.embed is None:  # a plain notice replaces all
            parts["attachments"] = self._files()
        return parts

    def to_update(self) -> dict[str, Any]:
        """What `to_edit` comes to in Discord's own terms, for a screen with no file."""
        parts: dict[str, Any] = {"content": self._text, "components": _action_rows(self.rows)}
        if self.embed is None:
            return parts | {"embeds": [], "attachments": []}
        if self.drops_files:
            parts["attachments"] = []
        return parts | {"embeds": [self.embed.to_dict()]}

    @property
    def _text(self) -> str | None:
        return None if self.text is None else str(self.text)

    def _files(self) -> list[discord.File]:
        files = [self.file, *self.more_files] if self.file else []
        return [discord.File(io.BytesIO(data), name) for name, data in files]


def _action_rows(rows: Sequence[ActionRow]) -> list[Component]:
    return [{"type": 1, "components": list(row)} for row in rows if row]


class _Rows(discord.ui.View):
    """Ready-made components. Presses are routed by id, so discord.py need not keep the view."""

    def __init__(self, rows: Sequence[ActionRow]) -> None:
        super().__init__(timeout=None)
        self._ready = _action_rows(rows)
        self.stop()

    def to_components(self) -> list[dict[str, Any]]:
        return self._ready


def joined(parts: Iterable[Text], between: str = "\n") -> str:
    """Word each part, and join them."""
    return between.join(map(str, parts))


def unescaped(text: Text) -> str:
    """Word text for a button, menu, footer or form, where a currency's escapes would show."""
    text, currency = str(text), READER.get().currency
    return text.replace(currency, _ESCAPE.sub(r"\1", currency)) if "\\" in currency else text


def page(
    title: Text,
    lines: Iterable[Text],
    *rows: ActionRow,
    footer: Text | None = None,
    colour: Colour = Colour.FELT,
    picture: tuple[str, bytes] | None = None,
) -> Screen:
    embed = discord.Embed(title=str(title), description=joined(lines), colour=colour.value)
    if footer:
        embed.set_footer(text=unescaped(footer))
    if picture:
        embed.set_image(url=f"attachment://{picture[0]}")
    return Screen(embed, rows, file=picture)


def fitted(lines: Callable[[Mapping[str, str]], Iterable[Text]], faces: Mapping[str, str]) -> str:
    """A description with cards as pictures if Discord can draw it all, or else as plainer text."""
    for pictures in (faces, {}):
        text = joined(lines(pictures))
        if len(text) <= DESCRIPTION_LIMIT and _has_few_pieces(text):
            return text
    return _EMPHASIS.sub(r"\1", text)[:DESCRIPTION_LIMIT]  # escapes in names stay


def _has_few_pieces(text: str) -> bool:
    at_most = text.count("<") + text.count("#") + (text.count("`") + text.count("**")) // 2
    return at_most <= MOST_PIECES or len(_PIECE.findall(text)) <= MOST_PIECES


def greyed(rows: Sequence[ActionRow]) -> list[ActionRow]:
    return [[part | {"disabled": True} for part in row] for row in rows]


def route(*parts: object) -> str:
    """A `custom_id`. Its first part picks the handler, which is given the rest."""
    return ":".join(map(str, parts))


def button(label: Text, id: str, style: Style = Style.GREY, *, enabled: bool = True) -> Component:
    return {
        "type": 2,
        "label": unescaped(label),
        "custom_id": id,
        "style": style.value,
        "disabled": not enabled,
    }


def menu(id: str, choices: Mapping[str, Text], chosen: str | None, prompt: Text) -> Component:
    options = [
        {"value": value, "label": unescaped(label), "default": value == chosen}
        for value, label in choices.items()
    ]
    return {"type": 3, "custom_id": id, "options": options, "placeholder": unescaped(prompt)}


def pager(prefix: str, at: int, has_next: bool, back: Text, forward: Text) -> list[Component]:
    """Buttons whose ids end in the page that they lead to."""
    return [
        button(back, route(prefix, at - 1), enabled=at > 0),
        button(forward, route(prefix, at + 1), enabled=has_next),
    ]


def amount_form(
    title: Text, id: str, label: Text, hint: Text, default: str = ""
) -> discord.ui.Modal:
    form = discord.ui.Modal(title=unescaped(title), custom_id=id)
    box: discord.ui.TextInput[discord.ui.Modal] = discord.ui.TextInput(
        custom_id="amount", placeholder=unescaped(hint), default=default or None, max_length=40
    )
    form.add_item(discord.ui.Label(text=unescaped(label), component=box))
    form.stop()  # as for _Rows: a dismissed form would otherwise be kept for ever
    return form
