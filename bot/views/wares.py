"""How the shop's wares are named, in text and in menus."""

from collections.abc import Mapping, Sequence

from bot.casino.wares import Ware
from bot.engine import Message
from bot.views import words
from bot.views.screen import Component, menu

RoleNames = Mapping[int, str]

_NAME_IN_A_MENU = 40


def name(role: int, title: str, days: int) -> Message:
    return _named(f"<@&{role}>" if role else "", words.plain(title), days)


def shown(ware: Ware) -> Message:
    return name(ware.role, ware.title, ware.days)


def line(ware: Ware) -> Message:
    return Message("**{price:chips}** · {ware}", price=ware.price, ware=shown(ware))


def picker(id: str, wares: Sequence[Ware], roles: RoleNames, prompt: Message) -> Component:
    """A menu shows neither mentions nor markdown, so it has the names as they are."""
    choices: dict[str, str] = {}
    for ware in wares:
        role = f"@{roles.get(ware.role, Message('deleted role'))}" if ware.role else ""
        named = _named(role[:_NAME_IN_A_MENU], ware.title, ware.days)
        choices[str(ware.id)] = Message("{price:chips} · {ware}", price=ware.price, ware=named)
    return menu(id, choices, None, prompt)


def _named(role: str, title: str, days: int) -> Message:
    if not role:
        return Message("the title “{title}”", title=title)
    if not days:
        return Message("{role} for good", role=role)
    return Message("{role} for {count} day", "{role} for {count} days", role=role, count=days)
