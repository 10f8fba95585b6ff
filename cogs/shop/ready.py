"""The panel's offer of ready titles and monthly seasons, which an owner accepts in one tap."""

from dataclasses import replace
from typing import NamedTuple
from zlib import crc32

from bot.casino import Casino, log
from bot.casino.log import Action, Actor
from bot.chat.reply import Reply
from bot.chat.screen import Screen, Style, button, page, route
from bot.chat.visit import Visit
from bot.chat.wording import reader
from bot.client import Holecard
from bot.engine import CHIP, Message, Text
from bot.text import languages, words
from cogs.admin.hooks import admit_owner
from cogs.admin.views.panel import back
from cogs.calendar.store import next_reset
from cogs.shop import panel, store
from cogs.shop.rules import MOST_ITEMS, READY_TITLES, Item, ready_price
from cogs.shop.views import READY_ROUTE


class ReadyTitle(NamedTuple):
    name: str
    price: int
    days: int
    """How many days of `/daily` it takes a newcomer."""


class Offer(NamedTuple):
    titles: list[ReadyTitle]
    left_out: int
    """How many more there is no room for."""
    has_seasons: bool
    """Whether monthly seasons are offered: they are off, and no owner turned them off."""
    reset: int
    start: int
    times_accepted: int
    """So that an old button cannot put back what an owner has since removed."""

    @property
    def mark(self) -> str:
        """Goes in its buttons, which then work only while the offer is as it was shown."""
        return f"{crc32(repr(self).encode()):x}"


async def pressed(bot: Holecard, reply: Reply, step: str, mark: str = "") -> None:
    visit, actor = await admit_owner(bot, reply.interaction)
    offer = await _read_offer(bot, visit)
    if step == "show":
        await reply.update(_draw(visit.casino, offer))
    elif mark != offer.mark:
        news = Message("⚠️ That offer was out of date, so I changed nothing. This one is current.")
        await reply.update(_draw(visit.casino, offer, news))
    else:
        reply.check_alive()
        news_lines = await _accept(bot, actor, offer, monthly=step == "all")
        await reply.update(await panel.draw(bot, visit, *news_lines))


async def _read_offer(bot: Holecard, visit: Visit) -> Offer:
    db, guild, casino = bot.db, visit.guild, visit.casino
    listed = await store.shelf(db, guild)
    on_sale = {item.title.casefold() for item in listed}
    # In any language, since the server's may have changed.
    readers = [reader(language) for language in languages.own_names()]
    missing = [
        ReadyTitle(name.to(reader(casino.language)), ready_price(casino, days), days)
        for days, name in READY_TITLES.items()
        if on_sale.isdisjoint(name.to(each).casefold() for each in readers)
    ]
    room = MOST_ITEMS - len(listed)
    is_chosen = casino.monthly_seasons or await store.times_logged(db, guild, "monthly_seasons")
    return Offer(
        missing[:room],
        len(missing[room:]),
        not is_chosen,
        await next_reset(db, guild, casino, visit.now),
        casino.starting_chips * CHIP,
        await store.times_logged(db, guild, store.READY),
    )


async def _accept(bot: Holecard, actor: Actor, offer: Offer, *, monthly: bool) -> list[Message]:
    """List the titles and perhaps turn on the seasons, in one transaction. Returns the news."""
    sponsor = await log.player_of(bot.db, actor)
    items = [
        Item(actor.key + place, actor.guild, 0, title.name, 0, title.price, sponsor)
        for place, title in enumerate(offer.titles)
    ]

    def edit(old: Casino) -> Casino:
        return replace(old, monthly_seasons=True) if monthly else old

    prices = {item.title: item.price for item in items}
    action = Action.of(store.READY, prices=prices, monthly=monthly)
    await bot.casinos.change(actor, edit, action, store.adding_titles(items))
    listed = Message("✅ The titles are for sale.")
    seasons = Message(
        "✅ Seasons are monthly, and wallets first reset {at:date}. **Calendar** turns that off.",
        at=offer.reset,
    )
    return ([listed] if items else []) + ([seasons] if monthly else [])


def _draw(casino: Casino, offer: Offer, *news: Message) -> Screen:
    lines = [*_titles(casino, offer), "", *_seasons(casino, offer)]
    lines += ["", *news] if news else []
    row = []
    if offer.has_seasons:
        label = Message("Titles and seasons") if offer.titles else Message("Seasons only")
        row.append(button(label, route(READY_ROUTE, "all", offer.mark), Style.GREEN))
    if offer.titles:
        label = Message("Titles only") if offer.has_seasons else Message("Add the titles")
        style = Style.GREY if offer.has_seasons else Style.GREEN
        row.append(button(label, route(READY_ROUTE, "titles", offer.mark), style))
    footer = Message("To undo, use the Shop and Calendar pages.") if row else None
    return page(Message("Ready titles"), lines, row, [back(panel.PAGE.key)], footer=footer)


def _titles(casino: Casino, offer: Offer) -> list[Text]:
    lines: list[Text] = [Message("**Titles** to add to the shop:")] if offer.titles else []
    for name, price, days in offer.titles:
        line = Message("“{title}” at {price:chips}", title=words.plain(name), price=price)
        takes = Message("{days} days of `/daily`", days=days)
        lines.append(f"- {line} · {takes}" if casino.daily_chips else f"- {line}")
    if offer.titles and not casino.daily_chips:
        lines.insert(0, Message("`/daily` is off, so players must win the {currency} for these."))
    if offer.left_out:
        full = Message(
            "The shop holds {most} items, so one ready title does not fit.",
            "The shop holds {most} items, so {count} ready titles do not fit.",
            most=MOST_ITEMS,
            count=offer.left_out,
        )
        lines.append(full)
    return lines or [Message("Those titles are in the shop already.")]


def _seasons(casino: Casino, offer: Offer) -> list[Text]:
    if casino.monthly_seasons:
        return [Message("Seasons are monthly already. Wallets reset {at:date}.", at=offer.reset)]
    if not offer.has_seasons:
        return [Message("Monthly seasons were turned off, and stay off. See **Calendar**.")]
    effects = [
        Message("Every table closes."),
        Message("Every wallet resets to {chips}.", chips=words.chips(casino, offer.start)),
        Message("Leaderboards and records restart."),
        Message("Players keep what they bought, but not what they saved."),
    ]
    heading = Message(
        "**Monthly seasons** reset nothing now. On {at:date}, and then each month:", at=offer.reset
    )
    return [heading, *(f"- {effect}" for effect in effects)]
