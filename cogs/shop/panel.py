"""The panel's Shop page, where owners list and remove roles and titles."""

import discord

from bot.casino import kinds, log
from bot.casino.log import Actor
from bot.chat.reply import Reply
from bot.chat.roles import guards
from bot.chat.screen import ActionRow, Screen, Style, button, page, route, unescaped
from bot.chat.visit import Visit
from bot.client import Holecard
from bot.engine import CHIP, Message, Refusal, Text
from cogs.admin.hooks import Page, admit_owner
from cogs.admin.views.panel import back, labelled, page_menu, picker
from cogs.shop import store, views
from cogs.shop.rules import LONGEST_TITLE, MOST_DAYS, Item, read_days, read_title

ROUTE = "stock"


async def pressed(bot: Holecard, reply: Reply, step: str, role: str = "0") -> None:
    visit, actor = await admit_owner(bot, reply.interaction)
    match step:
        case "role":
            _check_for_sale(bot, visit, int(reply.chosen))
            await reply.update(_role_page(int(reply.chosen)))
        case "ask":
            await reply.ask(form(int(role)))
        case "list":
            await reply.update(await _list(bot, visit, actor, int(role)))
        case "remove":
            item = await store.item(bot.db, visit.guild, int(reply.chosen))
            await store.take_down(bot.db, actor, item)
            news = Message("You removed {item}.", item=views.shown(item))
            await reply.update(await draw(bot, visit, news))


async def _list(bot: Holecard, visit: Visit, actor: Actor, role: int) -> Screen:
    boxes = visit.reply.typed
    if role:
        _check_for_sale(bot, visit, role)
    title = "" if role else read_title(boxes["title"])
    price = kinds.whole_chips(boxes["price"], 1, visit.casino.chip_name) * CHIP
    days = read_days(boxes.get("days", ""))
    sponsor = await log.player_of(bot.db, actor)
    item = Item(actor.key, visit.guild, role, title, days, price, sponsor)
    await store.put_up(bot.db, actor, item)
    news = Message("You listed {item} at {price:chips}.", item=views.shown(item), price=price)
    return await draw(bot, visit, news)


def _check_for_sale(bot: Holecard, visit: Visit, role: int) -> None:
    """Refuse a role that cannot be given at once. Only a prize can wait for permission."""
    server = bot.get_guild(visit.guild)
    if not server:
        raise Refusal("I am not a member of this server, so I cannot give roles. Invite me first.")
    if guards.check(server, visit.casino, role, visit.reply.interaction.user):
        raise Refusal(
            "To sell <@&{role}>, I need **Manage Roles** and a role above it. "
            "See Server Settings → Roles.",
            role=role,
        )


async def draw(bot: Holecard, visit: Visit, *news: Text) -> Screen:
    listed = await store.shelf(bot.db, visit.guild)
    lines: list[Text] = [*map(views.priced, listed)] or [Message("Nothing is for sale yet.")]
    ready = views.ready_button(Style.GREY if listed else Style.BLUE)
    rows: list[ActionRow] = [
        [button(Message("List a title"), route(ROUTE, "ask")), ready],
        [picker(route(ROUTE, "role"), (), Message("List a role…"))],
    ]
    if listed:
        roles = guards.names_in(bot.get_guild(visit.guild))
        rows.append([views.picker(route(ROUTE, "remove"), listed, roles, Message("Remove…"))])
    footer = Message("List an item again to change its price. Buyers keep removed items.")
    lines += ["", *news] if news else []
    return page(PAGE.name, lines, *rows, page_menu(PAGE), footer=footer)


PAGE = Page(
    "shop", "🛍️", Message("Shop"), lambda _: Message("Roles and titles for {currency}"), draw
)


def _role_page(role: int) -> Screen:
    """Draw a step between the menu and the form, as a menu sticks if its form is dismissed."""
    line = Message("Sell <@&{role}>?", role=role)
    ask = button(Message("Set its price"), route(ROUTE, "ask", role), Style.BLUE)
    return page(PAGE.name, [line], [ask, back(PAGE.key)])


def form(role: int) -> discord.ui.Modal:
    """Ask for the terms of a role, or of a title if `role` is 0."""
    title = Message("List a role") if role else Message("List a title")
    modal = discord.ui.Modal(title=unescaped(title), custom_id=route(ROUTE, "list", role))

    def ask(id: str, label: Message, about: Message, longest: int, required: bool = True) -> None:
        box: discord.ui.TextInput[discord.ui.Modal] = discord.ui.TextInput(
            custom_id=id, max_length=longest, required=required
        )
        modal.add_item(labelled(box, label, about))

    if not role:
        ask("title", Message("Title"), Message("Such as High Roller"), LONGEST_TITLE)
    ask("price", Message("Price"), Message("Such as 500 or 2k"), 40)
    if role:
        about = Message("1 to {most}, or empty for forever", most=MOST_DAYS)
        ask("days", Message("Days"), about, 10, required=False)
    modal.stop()  # a dismissed form would otherwise be kept for ever
    return modal
