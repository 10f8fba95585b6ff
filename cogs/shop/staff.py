"""How staff take back a member's title, from a button under `/staff history`."""

from collections.abc import Sequence

from bot.casino import players
from bot.casino.players import Player
from bot.chat.reply import Reply
from bot.chat.screen import Colour, Component, Screen, Style, button, page, route
from bot.client import Holecard
from bot.engine import Message, Refusal, Text
from bot.text import words
from cogs.admin.hooks import acting
from cogs.admin.staff import Staff
from cogs.admin.views.wallets import HISTORY_ROUTE
from cogs.shop import store, views
from cogs.shop.store import Purchase

ROUTE = "take-title"

_HEADING = Message("Take back a title")


def buttons(player: Player, bought: Sequence[Purchase]) -> list[Component]:
    has_title = any(each.is_owned_title for each in bought)
    return [button(_HEADING, route(ROUTE, player.user_id, "list"))] if has_title else []


async def pressed(bot: Holecard, reply: Reply, user: str, step: str, key: str = "") -> None:
    staff = bot.feature(Staff)
    visit = await staff.admit(reply.interaction)
    await staff.check_may_act_on(visit, int(user))
    player = await players.find(bot.db, visit.guild, int(user))
    if player is None:
        raise Refusal("They have no history here.")
    bought = await store.of_player(bot.db, player.id)
    match step:
        case "pick":
            screen = _question(player, _owned(bought, int(reply.chosen)))
        case "take":
            title = _owned(bought, int(key))
            reply.check_alive()
            await store.take_back(bot.db, acting(bot, visit), title)
            news = Message("✅ You took back “{title}”.", title=words.plain(title.title))
            screen = _titles(player, [each for each in bought if each is not title], news)
        case _:
            screen = _titles(player, bought)
    await reply.update(screen)


def _owned(bought: Sequence[Purchase], key: int) -> Purchase:
    for each in bought:
        if each.key == key and each.is_owned_title:
            return each
    raise Refusal(store.NOT_THEIRS)


def _titles(player: Player, bought: Sequence[Purchase], *news: Message) -> Screen:
    name = words.name(player.name)
    line = Message("{name} wears no title.", name=name)
    if worn := next((each for each in bought if each.worn), None):
        line = Message("{name} wears “{title}”.", name=name, title=words.plain(worn.title))
    id = route(ROUTE, player.user_id, "pick")
    menus = views.title_menus(id, bought, None, Message("Pick a title…"))
    back = button(Message("Back"), route(HISTORY_ROUTE, player.user_id, "rounds", 0))
    return page(_HEADING, [*news, line], *menus, [back])


def _question(player: Player, title: Purchase) -> Screen:
    name = words.name(player.name)
    lines: list[Text] = [
        Message("Take “{title}” from {name}?", title=words.plain(title.title), name=name),
        Message(
            "They paid {price:chips}, which is not returned. They can buy it again while it is "
            "for sale.",
            price=title.price,
        ),
    ]
    take = button(Message("Take it"), route(ROUTE, player.user_id, "take", title.key), Style.RED)
    back = button(Message("Back"), route(ROUTE, player.user_id, "list"))
    return page(_HEADING, lines, [take, back], colour=Colour.WARNING)
