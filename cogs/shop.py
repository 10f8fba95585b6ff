"""`/shop`: spending chips on roles and titles."""

import discord
from discord import app_commands

from bot.chat.reply import Reply
from bot.chat.roles import names_in
from bot.chat.router import Handler
from bot.chat.visit import Visit
from bot.client import Holecard
from bot.store import purchases, wares
from bot.views import shop as view
from bot.views.screen import Screen
from bot.views.shop import Step
from cogs.base import Feature


class Shop(Feature):
    def routes(self) -> dict[str, Handler]:
        return {view.ROUTE: self.pressed}

    @app_commands.command(description="Spend chips on this server's roles and titles.")
    @app_commands.guild_only()
    async def shop(self, interaction: discord.Interaction) -> None:
        visit = await self.bot.look(interaction)
        visit.check_may_play()
        await visit.reply.send(await self._shelf(visit))

    async def pressed(self, reply: Reply, step: str, *values: str) -> None:
        reply.scope.check_in_server()
        visit, db = await self.bot.look(reply.interaction), self.bot.db
        visit.check_may_play()
        if step == Step.WEAR:
            await purchases.wear(db, visit.player.id, int(reply.chosen) if values else 0)
        match step:
            case Step.PICK:
                screen = await self._offer(visit, int(reply.chosen))
            case Step.BUY:
                screen = await self._buy(visit, *map(int, values))
            case Step.TITLES | Step.WEAR:
                screen = view.titles(await purchases.of_player(db, visit.player.id))
            case _:
                screen = await self._shelf(visit)
        await reply.update(screen)

    async def _shelf(self, visit: Visit) -> Screen:
        listed = await wares.in_server(self.bot.db, visit.guild)
        bought = await purchases.of_player(self.bot.db, visit.player.id)
        roles = names_in(self.bot.get_guild(visit.guild))
        return view.shelf(visit.casino, visit.player, listed, roles, bought)

    async def _offer(self, visit: Visit, id: int) -> Screen:
        # Counted before the checks, so that any purchase that they miss spoils the offer.
        seen = len(await purchases.of_player(self.bot.db, visit.player.id))
        ware = await wares.get(self.bot.db, visit.guild, id)
        await self.bot.shopkeeper.check(visit, ware)
        until = await self.bot.shopkeeper.held_until(visit, ware.role)
        return view.offer(visit.casino, visit.player, ware, until, seen)

    async def _buy(self, visit: Visit, id: int, seen: int) -> Screen:
        db, shopkeeper = self.bot.db, self.bot.shopkeeper
        ware = await wares.get(db, visit.guild, id)
        await shopkeeper.check(visit, ware)
        visit.reply.check_alive()
        player = await self.bot.player(visit.guild, visit.reply.interaction.user)
        purchase = await purchases.buy(db, ware, player.id, seen, visit.cause, visit.now)
        if ware.role and not await shopkeeper.deliver(purchase):
            return view.refund(visit.casino, ware)
        return view.receipt(visit.casino, ware, await shopkeeper.held_until(visit, ware.role))


async def setup(bot: Holecard) -> None:
    await bot.add_cog(Shop(bot))
