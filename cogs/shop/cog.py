"""`/shop`: sells roles and titles, and sees that a role is either given or refunded."""

from collections.abc import Collection
from functools import partial

import discord
from discord import app_commands

from bot.casino import Casino, players
from bot.casino.players import Player
from bot.chat.feature import Feature, Handler, Job
from bot.chat.reply import Reply
from bot.chat.roles import awards
from bot.chat.roles.awards import Award
from bot.chat.roles.guards import names_in
from bot.chat.screen import Component, Screen
from bot.chat.visit import Rank, Visit, roles_of
from bot.client import Holecard
from bot.engine import Refusal
from cogs.admin.hooks import add_log_lines, add_page
from cogs.calendar.store import next_reset
from cogs.guide.hooks import InHelp, Section
from cogs.leaderboard.hooks import Titles
from cogs.records.hooks import RecordSource
from cogs.shop import panel, ready, rules, staff, store, views
from cogs.shop.rules import Item
from cogs.shop.store import Purchase

SWEEP_SECONDS = 60

add_page(panel.PAGE)
add_log_lines(views.LOG_LINES)


class Shop(Feature, InHelp, Titles, RecordSource):
    def jobs(self) -> list[Job]:
        return [Job(SWEEP_SECONDS, self.sweep, needs_servers=True)]

    def help_commands(self, casino: Casino, *, in_server: bool) -> dict[Section, list[str]]:
        return {"wallet": ["/shop"]} if in_server else {}

    async def titles(self, players: Collection[int]) -> dict[int, str]:
        return await store.titles_worn(self.bot.db, players)

    async def staff_buttons(self, player: Player) -> list[Component]:
        return staff.buttons(player, await store.of_player(self.bot.db, player.id))

    def routes(self) -> dict[str, Handler]:
        return {
            views.ROUTE: self.pressed,
            panel.ROUTE: partial(panel.pressed, self.bot),
            views.READY_ROUTE: partial(ready.pressed, self.bot),
            staff.ROUTE: partial(staff.pressed, self.bot),
        }

    @app_commands.command(description="Spend chips on this server's roles and titles.")
    @app_commands.guild_only()
    async def shop(self, interaction: discord.Interaction) -> None:
        visit = await self.bot.look(interaction)
        visit.check_may_play()
        await self._give_back(visit)
        await visit.reply.send(await self._shelf(visit))

    async def pressed(self, reply: Reply, step: str, *values: str) -> None:
        reply.scope.check_in_server()
        visit, db = await self.bot.look(reply.interaction), self.bot.db
        visit.check_may_play()
        if step == "wear":
            await db.write(store.wearing(visit.player.id, int(reply.chosen) if values else 0))
        match step:
            case "pick":
                screen = await self._offer(visit, int(reply.chosen))
            case "buy":
                screen = await self._buy(visit, *map(int, values))
            case "titles" | "wear":
                screen = views.titles(await store.of_player(db, visit.player.id))
            case _:
                screen = await self._shelf(visit)
        await reply.update(screen)

    async def _shelf(self, visit: Visit) -> Screen:
        listed = await store.shelf(self.bot.db, visit.guild)
        bought = await store.of_player(self.bot.db, visit.player.id)
        roles = names_in(self.bot.get_guild(visit.guild))
        held = roles_of(visit.reply.interaction.user)
        casino, reset = visit.casino, None
        if casino.monthly_seasons:
            reset = await next_reset(self.bot.db, visit.guild, casino, visit.now)
        is_owner = visit.rank is Rank.OWNER
        return views.shelf(
            casino, visit.player, listed, roles, bought, held, reset=reset, is_owner=is_owner
        )

    async def _offer(self, visit: Visit, id: int) -> Screen:
        # Counted before the checks, so that any purchase that they miss spoils the offer.
        seen = len(await store.of_player(self.bot.db, visit.player.id))
        item = await self._buyable(visit, id)
        until = await self._held_until(visit, item.role)
        return views.offer(visit.casino, visit.player, item, until, seen)

    async def _buy(self, visit: Visit, id: int, seen: int) -> Screen:
        item = await self._buyable(visit, id)
        visit.reply.check_alive()
        player = await self.bot.player(visit.guild, visit.reply.interaction.user)
        purchase = await store.buy(self.bot.db, item, player.id, seen, visit.cause, visit.now)
        if item.role and not await self._deliver(purchase):
            return views.refund(visit.casino, item)
        return views.receipt(visit.casino, item, await self._held_until(visit, item.role))

    async def _buyable(self, visit: Visit, id: int) -> Item:
        """Find an item, or refuse what this player cannot buy."""
        item = await store.item(self.bot.db, visit.guild, id)
        if item.role:
            await self._check_role(visit, item)
        bought = await store.of_player(self.bot.db, visit.player.id) if item.title else []
        owned = {each.title for each in bought if each.is_owned_title}
        rules.check_buyer(item, visit.player.balance, owned)
        return item

    async def _held_until(self, visit: Visit, role: int) -> int | None:
        """Find when the time that they have bought of a role ends, if it is running."""
        ends = [each.until or 0 for each in await self._bought(visit) if each.role == role]
        return max(ends, default=0) or None

    async def _deliver(self, purchase: Purchase) -> bool:
        """Try once to give a role that has been paid for. False if it was refunded instead."""
        buyer = (await players.read(self.bot.db, [purchase.player]))[purchase.player]
        destination = awards.destination(purchase.role, buyer.user_id or 0)
        await self.bot.outbox.flush(purchase.guild, destination)
        is_given = await store.conclude(self.bot.db, purchase, self.bot.now())
        self.bot.outbox.wake()
        return is_given

    async def _give_back(self, visit: Visit) -> list[int]:
        """Return the roles that they have paid for and lost, as by leaving. Returns their ids."""
        has = roles_of(visit.reply.interaction.user)
        lost = [each for each in await self._bought(visit) if each.role not in has]
        for award in lost:
            await self.bot.db.write(*awards.giving_back(award))
            self.bot.outbox.wake()
        return sorted({award.role for award in lost})

    async def sweep(self, now: float) -> None:
        """Finish the purchases that a crash or an outage cut short."""
        for purchase in await store.pending(self.bot.db):
            if self.bot.served.serve(purchase.guild):
                await self._deliver(purchase)

    async def _check_role(self, visit: Visit, item: Item) -> None:
        if item.role in await self._give_back(visit):
            raise Refusal(
                "You already paid for <@&{role}>, so you get it back free.",
                role=item.role,
            )
        if item.role in roles_of(visit.reply.interaction.user):
            bought = [each for each in await self._bought(visit) if each.role == item.role]
            if not bought or any(each.until is None for each in bought):
                raise Refusal("You already have <@&{role}>.", role=item.role)
        server = self.bot.get_guild(visit.guild)
        if not server or await self.bot.prize_roles.obstacle(server, item.role, item.sponsor):
            raise Refusal(
                "I cannot give <@&{role}>, so you were not charged. Ask an owner to list it again.",
                role=item.role,
            )

    async def _bought(self, visit: Visit) -> list[Award]:
        """List their awards of bought roles here, whose time is running."""
        return [
            each
            for each in await awards.of_user(self.bot.db, visit.user)
            if each.guild == visit.guild
            and each.source.startswith(store.SOURCE)
            and each.is_from_the_bot
            and not each.has_ended(visit.now)
        ]


async def setup(bot: Holecard) -> None:
    await bot.add_cog(Shop(bot))
