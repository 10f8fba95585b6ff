"""Owners stocking the shop, from its page of the panel."""

from bot.casino import typed
from bot.casino.wares import Ware, read_days, read_title
from bot.chat import roles
from bot.chat.reply import Reply
from bot.chat.router import Handler
from bot.chat.visit import Visit
from bot.engine import CHIP, Message, Refusal
from bot.store import owners, wares
from bot.store.owners import Deed
from bot.views.panel import stock
from bot.views.panel.stock import Step
from bot.views.screen import Screen
from bot.views.wares import shown
from cogs.admin.owner import OwnersOnly


class Stocking(OwnersOnly):
    def routes(self) -> dict[str, Handler]:
        return super().routes() | {stock.ROUTE: self.stock_pressed}

    async def shop_page(self, guild: int, *news: str) -> Screen:
        listed = await wares.in_server(self.bot.db, guild)
        return stock.shop_page(listed, roles.names_in(self.bot.get_guild(guild)), *news)

    async def stock_pressed(self, reply: Reply, step: str, role: str = "0") -> None:
        visit, deed = await self.owner(reply.interaction)
        match step:
            case Step.PICK_ROLE:
                self._check_for_sale(visit, int(reply.chosen))
                await reply.update(stock.role_page(int(reply.chosen)))
            case Step.ASK:
                await reply.ask(stock.form(int(role)))
            case Step.LIST:
                await reply.update(await self._list_ware(visit, deed, int(role)))
            case Step.REMOVE:
                await reply.update(await self._remove_ware(visit, deed, int(reply.chosen)))

    async def _list_ware(self, visit: Visit, deed: Deed, role: int) -> Screen:
        boxes = visit.reply.typed
        if role:
            self._check_for_sale(visit, role)
        title = "" if role else read_title(boxes["title"])
        price = typed.whole_chips(boxes["price"], 1, visit.casino.chip_name) * CHIP
        days = read_days(boxes.get("days", ""))
        sponsor = await owners.actor_of(self.bot.db, deed)
        ware = Ware(deed.key, visit.guild, role, title, days, price, sponsor)
        await wares.put_up(self.bot.db, deed, ware)
        news = Message("You listed {ware} at {price:chips}.", ware=shown(ware), price=price)
        return await self.shop_page(visit.guild, news)

    async def _remove_ware(self, visit: Visit, deed: Deed, id: int) -> Screen:
        ware = await wares.get(self.bot.db, visit.guild, id)
        await wares.take_down(self.bot.db, deed, ware)
        return await self.shop_page(visit.guild, Message("You removed {ware}.", ware=shown(ware)))

    def _check_for_sale(self, visit: Visit, role: int) -> None:
        """A prize can wait for the bot's permission, but what is sold is given at once."""
        server = self.bot.get_guild(visit.guild)
        if not server:
            raise Refusal(
                "I am not a member of this server, so I cannot give roles. Invite me first."
            )
        if roles.check(server, visit.casino, role, visit.reply.interaction.user):
            raise Refusal(
                "I cannot sell <@&{role}> until I have **Manage Roles** and a role above it, in "
                "Server Settings → Roles.",
                role=role,
            )
