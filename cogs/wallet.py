"""Chips away from the table."""

import discord
from discord import app_commands

from bot.casino import gifts
from bot.casino.amounts import read_amount
from bot.chat.visit import Visit
from bot.chat.wording import aloud
from bot.client import Holecard
from bot.store import players, wallets
from bot.store.players import Player
from bot.views import wallet
from cogs.base import PUBLIC, Feature


async def claim_free_chips(bot: Holecard, visit: Visit) -> wallets.Claim:
    visit.check_may_play()
    await wallets.due(bot.db, visit.casino, visit.player, visit.now)  # or else no wallet
    player = await bot.player(visit.guild, visit.reply.interaction.user)
    return await wallets.claim(bot.db, visit.casino, player, visit.cause, visit.now)


class Wallet(Feature):
    @app_commands.command(description="See how many chips you have.")
    async def balance(self, interaction: discord.Interaction) -> None:
        visit = await self.bot.look(interaction)
        await visit.reply.say(wallet.balance(visit.casino, visit.player, visit.now))

    @app_commands.command(description="Collect today's free chips, or a top-up if you are broke.")
    async def daily(self, interaction: discord.Interaction) -> None:
        visit = await self.bot.look(interaction)
        claim = await claim_free_chips(self.bot, visit)
        await visit.reply.say(wallet.claimed(visit.casino, claim, visit.now))

    @app_commands.command(description="Give a friend some of your chips.", extras=PUBLIC)
    @app_commands.describe(user="Who gets them", amount="Such as 100, 1.5k or half")
    @app_commands.guild_only()
    async def give(
        self, interaction: discord.Interaction, user: discord.User | discord.Member, amount: str
    ) -> None:
        visit = await self.bot.look(interaction)
        visit.check_may_play()
        casino, giver = visit.casino, visit.player
        gifts.check_giver(casino, interaction.user.created_at.timestamp(), visit.now)
        gifts.check_taker(visit.user, user.id, is_member=isinstance(user, discord.Member))
        given = await wallets.given_today(self.bot.db, giver, visit.now, casino)
        bounds = gifts.bounds(casino, giver.balance, given, visit.now)
        chips = read_amount(amount, bounds, casino.chip_name)
        await self._check_may_take(visit, await self.bot.look_up(visit.guild, user), chips)
        visit.reply.check_alive()
        giver = await self.bot.player(visit.guild, interaction.user)
        taker = await self.bot.player(visit.guild, user)
        await wallets.give(self.bot.db, casino, giver, taker, chips, visit.cause, visit.now)
        with aloud(casino):
            await visit.reply.say(wallet.gift(casino, giver, taker, chips), public=True)

    async def _check_may_take(self, visit: Visit, taker: Player, chips: int) -> None:
        is_erased = await players.is_erased(self.bot.db, taker)
        gifts.check_taker_is_playing(taker.break_until, visit.now, is_erased=is_erased)
        received = await wallets.received_today(self.bot.db, taker, visit.now, visit.casino)
        gifts.check_takers_cap(visit.casino, received, chips, visit.now)


async def setup(bot: Holecard) -> None:
    await bot.add_cog(Wallet(bot))
