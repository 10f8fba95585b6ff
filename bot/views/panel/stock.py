"""The panel's Shop page, where owners list and remove roles and titles."""

from collections.abc import Sequence
from enum import StrEnum

import discord

from bot.casino.wares import LONGEST_TITLE, MOST_DAYS, Ware
from bot.engine import Message
from bot.views import wares
from bot.views.panel import ids, pages
from bot.views.panel.topics import SHOP
from bot.views.screen import ActionRow, Screen, Style, button, page, route

ROUTE = "stock"


class Step(StrEnum):
    PICK_ROLE = "role"
    ASK = "ask"
    LIST = "list"
    REMOVE = "remove"


def shop_page(listed: Sequence[Ware], roles: wares.RoleNames, *news: str) -> Screen:
    lines: list[str] = [*map(wares.line, listed)] or [Message("Nothing is for sale yet.")]
    rows: list[ActionRow] = [
        [button(Message("List a title"), route(ROUTE, Step.ASK))],
        [pages.picker(route(ROUTE, Step.PICK_ROLE), (), Message("List a role…"))],
    ]
    if listed:
        rows.append([wares.picker(route(ROUTE, Step.REMOVE), listed, roles, Message("Remove…"))])
    footer = Message("To change a price, list the item again. Buyers keep what you remove.")
    lines += ["", *news] if news else []
    return page(SHOP.name, lines, *rows, pages.topic_menu(SHOP), footer=footer)


def role_page(role: int) -> Screen:
    """A step between the menu and the form: a menu stays on its choice if a form is dismissed."""
    line = Message("<@&{role}> can be sold for a number of days, or for good.", role=role)
    ask = button(Message("Set its price"), route(ROUTE, Step.ASK, role), Style.BLUE)
    back = button(Message("Back"), ids.id_of(ids.Step.TURN, ids.SERVER, SHOP.key))
    return page(SHOP.name, [line], [ask, back])


def form(role: int) -> discord.ui.Modal:
    """For a title if there is no role."""
    title = Message("List a role") if role else Message("List a title")
    modal = discord.ui.Modal(title=title, custom_id=route(ROUTE, Step.LIST, role))

    def ask(id: str, label: Message, about: Message, longest: int, required: bool = True) -> None:
        box: discord.ui.TextInput[discord.ui.Modal] = discord.ui.TextInput(
            custom_id=id, max_length=longest, required=required
        )
        modal.add_item(pages.labelled(box, label, about))

    if not role:
        ask("title", Message("Title"), Message("Plain text, such as High Roller"), LONGEST_TITLE)
    ask("price", Message("Price"), Message("In whole {currency}, such as 500 or 2k"), 40)
    if role:
        about = Message("1 to {most}. Leave it empty to sell the role for good", most=MOST_DAYS)
        ask("days", Message("Days"), about, 10, required=False)
    modal.stop()  # a dismissed form would otherwise be kept for ever
    return modal
