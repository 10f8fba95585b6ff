"""The shop as a player sees it: the shelf, an offer, a receipt, and their titles."""

from collections.abc import Container, Mapping, Sequence

from bot.casino import Casino
from bot.casino.players import Player
from bot.chat.screen import (
    ActionRow,
    Colour,
    Component,
    Screen,
    Style,
    button,
    joined,
    menu,
    page,
    route,
)
from bot.engine import Message, Text
from bot.text import words
from cogs.admin.hooks import Wording
from cogs.shop.rules import Item
from cogs.shop.store import LISTED, READY, REMOVED, TAKEN, Purchase

ROUTE = "shop"
READY_ROUTE = "ready-titles"

_A_MENU = 25
_MENUS = 4
_NAME_IN_A_MENU = 40

RoleNames = Mapping[int, str]


def name(role: int, title: str, days: int) -> Message:
    return _named(f"<@&{role}>" if role else "", words.plain(title), days)


def shown(item: Item) -> Message:
    return name(item.role, item.title, item.days)


def priced(item: Item) -> Message:
    return Message("**{price:chips}** · {item}", price=item.price, item=shown(item))


def picker(id: str, items: Sequence[Item], roles: RoleNames, prompt: Message) -> Component:
    """Build a menu of items. It shows neither mentions nor markdown, so names go in as they are."""
    choices: dict[str, Text] = {}
    for item in items:
        role = f"@{roles.get(item.role, Message('deleted role'))}" if item.role else ""
        named = _named(role[:_NAME_IN_A_MENU], item.title, item.days)
        choices[str(item.id)] = Message("{price:chips} · {item}", price=item.price, item=named)
    return menu(id, choices, None, prompt)


def _named(role: str, title: str, days: int) -> Message:
    if not role:
        return Message("the title “{title}”", title=title)
    if not days:
        return Message("{role} forever", role=role)
    return Message("{role} for {count} day", "{role} for {count} days", role=role, count=days)


def _listed(actor: Text, role: int, title: str, days: int, price: int, **_: object) -> Message:
    item = name(role, title, days)
    return Message(
        "{actor} listed {item} in the shop at {price:chips}", actor=actor, item=item, price=price
    )


def _removed(actor: Text, role: int, title: str, days: int, **_: object) -> Message:
    return Message(
        "{actor} removed {item} from the shop", actor=actor, item=name(role, title, days)
    )


def _readied(actor: Text, prices: dict[str, int], monthly: bool, **_: object) -> str:
    items = [
        Message("“{title}” at {price:chips}", title=words.plain(title), price=price)
        for title, price in prices.items()
    ]
    listed = Message("{actor} listed {titles} in the shop", actor=actor, titles=words.listed(items))
    seasons = Message("{actor} turned on monthly seasons", actor=actor)
    return joined(([listed] if prices else []) + ([seasons] if monthly else []))


def _taken(actor: Text, subject: str, title: str) -> Message:
    values = {"actor": actor, "subject": subject, "title": words.plain(title)}
    return Message("{actor} took the title “{title}” from {subject}", **values)


LOG_LINES: dict[str, Wording] = {LISTED: _listed, REMOVED: _removed, READY: _readied, TAKEN: _taken}


def ready_button(style: Style) -> Component:
    """Make the button that shows an owner the offer of ready titles."""
    return button(Message("Ready titles…"), route(READY_ROUTE, "show"), style)


def _back() -> Component:
    return button(Message("Back"), route(ROUTE, "browse"))


def shelf(
    casino: Casino,
    player: Player,
    listed: Sequence[Item],
    roles: RoleNames,
    bought: Sequence[Purchase],
    held: Container[int],
    *,
    reset: int | None,
    is_owner: bool,
) -> Screen:
    """List what is for sale, and mark what the player owns.

    `held` are the roles that they have, and `reset` is when a monthly season ends.
    """
    titles = {each.title for each in bought if each.is_owned_title}

    def line(item: Item) -> Message:
        is_owned = item.role in held if item.role else item.title in titles
        return Message("✅ {item} · yours", item=priced(item)) if is_owned else priced(item)

    rows: list[ActionRow] = []
    if on_sale := [item for item in listed if not item.role or item.role in roles]:
        wallet = Message("You have {chips}.", chips=words.chips(casino, player.balance))
        lines: list[Text] = [*map(line, on_sale), "", wallet]
        if reset:
            lines.append(Message("Wallets reset {at:date}. You keep what you buy.", at=reset))
        prompt = Message("Pick something…")
        rows.append([picker(route(ROUTE, "pick"), on_sale, roles, prompt)])
    else:
        empty = Message("Nothing is for sale. Owners add items in `/casino settings`.")
        lines = [empty]
        if is_owner:
            rows.append([ready_button(Style.BLUE)])
    if titles:
        rows.append([button(Message("My titles"), route(ROUTE, "titles"))])
    return page(Message("Shop"), lines, *rows)


def offer(casino: Casino, player: Player, item: Item, until: int | None, seen: int) -> Screen:
    """Ask for confirmation. `until` ends their time in this role; `seen` counts their store."""
    lines = [
        Message(
            "Buy {item}? It costs {price}, leaving you {left:chips}.",
            item=shown(item),
            price=words.chips(casino, item.price),
            left=player.balance - item.price,
        )
    ]
    if item.title:
        lines.append(Message("It shows in `/stats` and on leaderboards."))
    elif until and item.days:
        lines.append(Message("This adds to your time, which ends {until:date}.", until=until))
    buy = button(Message("Buy"), route(ROUTE, "buy", item.id, seen), Style.GREEN)
    return page(Message("Shop"), lines, [buy, _back()])


def receipt(casino: Casino, item: Item, until: int | None) -> Screen:
    paid = words.chips(casino, item.price)
    lines = [Message("You bought {item} · {paid}", item=shown(item), paid=paid)]
    if item.title:
        lines.append(Message("You are wearing it."))
    elif until and item.days:
        lines.append(Message("It is yours until {until:date}.", until=until))
    return page(Message("Shop"), lines, [_back()], colour=Colour.WIN)


def refund(casino: Casino, item: Item) -> Screen:
    line = Message(
        "I could not give you <@&{role}>, so I returned your {chips}. Try later.",
        role=item.role,
        chips=words.chips(casino, item.price),
    )
    return page(Message("Shop"), [line], [_back()], colour=Colour.WARNING)


def titles(bought: Sequence[Purchase]) -> Screen:
    worn = next((each for each in bought if each.worn), None)
    line = Message("You are wearing no title.")
    if worn:
        line = Message("You are wearing “{title}”.", title=words.plain(worn.title))
    id, chosen = route(ROUTE, "wear", "menu"), str(worn.key) if worn else None
    menus = title_menus(id, bought, chosen, Message("Wear a title…"))
    none = button(Message("Wear none"), route(ROUTE, "wear"), enabled=bool(worn))
    return page(Message("My titles"), [line], *menus, [none, _back()])


def title_menus(
    id: str, bought: Sequence[Purchase], chosen: str | None, prompt: Message
) -> list[ActionRow]:
    """Build menus of the titles that someone owns, newest first. Each id gains a last part."""
    owned = [each for each in reversed(bought) if each.is_owned_title][: _MENUS * _A_MENU]
    rows: list[ActionRow] = []
    for start in range(0, len(owned), _A_MENU):
        choices = {str(each.key): each.title for each in owned[start : start + _A_MENU]}
        rows.append([menu(route(id, start), choices, chosen, prompt)])
    return rows
