"""`/balance`, `/daily` and `/give`."""

import discord
from discord import app_commands

from bot.casino import players
from bot.casino.players import Player
from bot.chat.feature import PUBLIC, Feature
from bot.chat.screen import joined
from bot.chat.visit import Visit
from bot.chat.wording import aloud
from bot.client import Holecard
from bot.engine import Refusal
from bot.text.amounts import read_amount
from cogs.wallet import rules, store, views
from cogs.wallet.deletions import Deletions
from cogs.wallet.hooks import DailyPointer


async def claim_free_chips(bot: Holecard, visit: Visit) -> store.Claim:
    visit.check_may_play()
    await store.due(bot.db, visit.casino, visit.player, visit.now)  # or else no wallet
    player = await bot.player(visit.guild, visit.reply.interaction.user)
    return await store.claim(bot.db, visit.casino, player, visit.cause, visit.now)


class Wallet(Feature):
    @app_commands.command(description="See how many chips you have.")
    async def balance(self, interaction: discord.Interaction) -> None:
        visit = await self.bot.look(interaction)
        await visit.reply.say(views.balance(visit.casino, visit.player, visit.now))

    @app_commands.command(description="Collect your free chips.")
    async def daily(self, interaction: discord.Interaction) -> None:
        visit = await self.bot.look(interaction)
        claim = await claim_free_chips(self.bot, visit)
        visit = visit._replace(player=claim.player)
        pointers = [await each.daily_line(visit) for each in self.bot.features(DailyPointer)]
        claimed = views.claimed(visit.casino, claim, visit.now)
        await visit.reply.say(joined([claimed, *filter(None, pointers)]))

    @app_commands.command(description="Give chips to a friend.", extras=PUBLIC)
    @app_commands.describe(user="Who gets them", amount="Such as 250, half or 1.5k")
    @app_commands.guild_only()
    async def give(
        self, interaction: discord.Interaction, user: discord.User | discord.Member, amount: str
    ) -> None:
        visit = await self.bot.look(interaction)
        visit.check_may_play()
        casino, giver = visit.casino, visit.player
        rules.check_giver(casino, interaction.user.created_at.timestamp(), visit.now)
        if user.id == visit.user:
            raise Refusal("Pick someone other than yourself.")
        if not isinstance(user, discord.Member):
            raise Refusal(rules.NOT_IN_SERVER)
        given = await store.gifts(self.bot.db, casino, giver, "payer", visit.now)
        bounds = rules.gift_bounds(casino, giver.balance, given, visit.now)
        chips = read_amount(amount, bounds, casino.chip_name)
        await self._check_may_take(visit, await self.bot.look_up(visit.guild, user), chips)
        visit.reply.check_alive()
        giver = await self.bot.player(visit.guild, interaction.user)
        taker = await self.bot.player(visit.guild, user)
        await store.give(self.bot.db, casino, giver, taker, chips, visit.cause, visit.now)
        with aloud(casino):
            await visit.reply.say(views.gift(casino, giver, taker, chips), public=True)

    async def _check_may_take(self, visit: Visit, taker: Player, chips: int) -> None:
        received = await store.gifts(self.bot.db, visit.casino, taker, "payee", visit.now)
        is_erased = received.was_erased or await players.is_erased(self.bot.db, taker)
        if visit.now < taker.break_until or is_erased:  # these are private, so no cause is given
            raise Refusal("They cannot be given {currency} now.")
        rules.check_takers_cap(visit.casino, received, chips, visit.now)


async def setup(bot: Holecard) -> None:
    await bot.add_cog(Wallet(bot))
    await bot.add_cog(Deletions(bot))
