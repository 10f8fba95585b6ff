"""Selling: what may be sold to whom, and seeing that a role is either given or refunded."""

from collections.abc import Callable

import discord

from bot.casino.wares import Ware
from bot.chat.prize_roles import PrizeRoles
from bot.chat.visit import Visit, roles_of
from bot.engine import Refusal
from bot.runtime.shards import Shards
from bot.store import Database, holdings, purchases
from bot.store.holdings import Holding
from bot.store.purchases import Purchase
from bot.views import words


class Shopkeeper:
    def __init__(
        self,
        client: discord.Client,
        db: Database,
        served: Shards,
        roles: PrizeRoles,
        now: Callable[[], float],
    ) -> None:
        self._client, self._db, self._served = client, db, served
        self._roles, self._now = roles, now

    async def check(self, visit: Visit, ware: Ware) -> None:
        """Refuse what this player cannot buy."""
        if ware.role:
            await self._check_role(visit, ware)
        elif any(
            each.title == ware.title
            for each in await purchases.of_player(self._db, visit.player.id)
        ):
            raise Refusal(
                "You own “{title}” already. Wear it from **My titles** in `/shop`.",
                title=words.plain(ware.title),
            )
        if visit.player.balance < ware.price:
            raise Refusal(
                "That costs {price:chips}, and you have {wallet:chips}. Pick something else, "
                "or come back another day.",
                price=ware.price,
                wallet=visit.player.balance,
            )

    async def held_until(self, visit: Visit, role: int) -> int | None:
        """When the time that they have bought of a role ends, if it is running."""
        ends = [each.until or 0 for each in await self._bought(visit, role)]
        return max((end for end in ends if end > visit.now), default=None)

    async def deliver(self, purchase: Purchase) -> bool:
        """Try once to give a role that has been paid for. False if it was refunded instead."""
        await self._roles.settle(purchase.guild)
        return await purchases.conclude(self._db, purchase, self._now())

    async def sweep(self) -> None:
        """Finish the purchases that a crash or an outage cut short."""
        for purchase in await purchases.pending(self._db):
            if self._served.serve(purchase.guild):
                await self.deliver(purchase)

    async def _check_role(self, visit: Visit, ware: Ware) -> None:
        if ware.role in roles_of(visit.reply.interaction.user):
            bought = await self._bought(visit, ware.role)
            if not bought or any(each.until is None for each in bought):
                raise Refusal("You have <@&{role}> already. Pick something else.", role=ware.role)
        server = self._client.get_guild(visit.guild)
        if not server or await self._roles.obstacle(server, ware.role, ware.sponsor):
            raise Refusal(
                "I cannot give <@&{role}> just now, so you were not charged. Ask an admin to "
                "list it again, which either mends that or tells them why.",
                role=ware.role,
            )

    async def _bought(self, visit: Visit, role: int) -> list[Holding]:
        return [
            each
            for each in await holdings.of_user(self._db, visit.user)
            if each.role == role
            and each.source.startswith(purchases.SOURCE)
            and each.is_from_the_bot
        ]
