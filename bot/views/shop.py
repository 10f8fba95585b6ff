"""The shop as a player sees it: the shelf, an offer, a receipt, and their titles."""

from collections.abc import Sequence
from enum import StrEnum

from bot.casino import Casino
from bot.casino.wares import Ware
from bot.engine import Message
from bot.store.players import Player
from bot.store.purchases import Purchase
from bot.views import wares, words
from bot.views.screen import ActionRow, Colour, Component, Screen, Style, button, menu, page, route

ROUTE = "shop"

_A_MENU = 25
_MENUS = 4


class Step(StrEnum):
    BROWSE = "browse"
    PICK = "pick"
    BUY = "buy"
    TITLES = "titles"
    WEAR = "wear"


def _back() -> Component:
    return button(Message("Back to the shop"), route(ROUTE, Step.BROWSE))


def shelf(
    casino: Casino,
    player: Player,
    listed: Sequence[Ware],
    roles: wares.RoleNames,
    bought: Sequence[Purchase],
) -> Screen:
    rows: list[ActionRow] = []
    if on_sale := [ware for ware in listed if not ware.role or ware.role in roles]:
        wallet = Message("You have {chips}.", chips=words.chips(casino, player.balance))
        lines = [*map(wares.line, on_sale), "", wallet]
        prompt = Message("Pick something…")
        rows.append([wares.picker(route(ROUTE, Step.PICK), on_sale, roles, prompt)])
    else:
        lines = [
            Message(
                "Nothing is for sale yet. Owners list roles and titles on the Shop page of "
                "`/casino settings`."
            )
        ]
    if any(each.title for each in bought):
        rows.append([button(Message("My titles"), route(ROUTE, Step.TITLES))])
    return page(Message("Shop"), lines, *rows)


def offer(casino: Casino, player: Player, ware: Ware, until: int | None, seen: int) -> Screen:
    """`until` ends the time that they have of this role. `seen` counts their purchases so far."""
    lines = [
        Message(
            "Buy {ware}? It costs {price}, which leaves you {left:chips}.",
            ware=wares.shown(ware),
            price=words.chips(casino, ware.price),
            left=player.balance - ware.price,
        )
    ]
    if ware.title:
        lines.append(Message("It shows beside your name in `/stats` and on the leaderboards."))
    elif until and ware.days:
        lines.append(Message("It is yours until {until:date}, and this adds to that.", until=until))
    buy = button(Message("Buy"), route(ROUTE, Step.BUY, ware.id, seen), Style.GREEN)
    return page(Message("Shop"), lines, [buy, _back()])


def receipt(casino: Casino, ware: Ware, until: int | None) -> Screen:
    paid = words.chips(casino, ware.price)
    lines = [Message("You bought {ware}, and paid {paid}.", ware=wares.shown(ware), paid=paid)]
    if ware.title:
        lines.append(Message("You are wearing it now."))
    elif until and ware.days:
        lines.append(Message("It is yours until {until:date}.", until=until))
    return page(Message("Shop"), lines, [_back()], colour=Colour.WIN)


def refund(casino: Casino, ware: Ware) -> Screen:
    line = Message(
        "I could not give you <@&{role}>, so you have your {chips} back. Try again later.",
        role=ware.role,
        chips=words.chips(casino, ware.price),
    )
    return page(Message("Shop"), [line], [_back()], colour=Colour.WARNING)


def titles(bought: Sequence[Purchase]) -> Screen:
    owned = [each for each in reversed(bought) if each.title][: _MENUS * _A_MENU]
    worn = next((each for each in bought if each.worn), None)
    line = Message("You are wearing no title.")
    if worn:
        line = Message("You are wearing “{title}”.", title=words.plain(worn.title))
    rows: list[ActionRow] = []
    for start in range(0, len(owned), _A_MENU):
        choices = {str(each.key): each.title for each in owned[start : start + _A_MENU]}
        id = route(ROUTE, Step.WEAR, "menu", start)
        rows.append([menu(id, choices, str(worn.key) if worn else None, Message("Wear a title…"))])
    none = button(Message("Wear none"), route(ROUTE, Step.WEAR), enabled=bool(worn))
    return page(Message("My titles"), [line], *rows, [none, _back()])
