"""Chips away from the table."""

import discord
from discord import app_commands

from bot.casino.amounts import Bounds, read_amount
from bot.chat.visit import Visit
from bot.client import Holecard
from bot.engine import CHIP, Refusal
from bot.store import players, wallets
from bot.store.players import Player
from bot.views import wallet, words
from cogs.base import PUBLIC, Feature


class Wallet(Feature):
    @app_commands.command(description="See how many chips you have.")
    async def balance(self, interaction: discord.Interaction) -> None:
        visit = await self.bot.look(interaction)
        await visit.reply.say(wallet.balance(visit.casino, visit.player, visit.now))

    @app_commands.command(description="Collect today's free chips, or a top-up if you are broke.")
    async def daily(self, interaction: discord.Interaction) -> None:
        visit = await self.bot.look(interaction)
        visit.check_may_play()
        await wallets.due(self.bot.db, visit.casino, visit.player, visit.now)  # or else no wallet
        player = await self.bot.player(visit.guild, interaction.user)
        claim = await wallets.claim(self.bot.db, visit.casino, player, visit.cause, visit.now)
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
        old_enough = interaction.user.created_at.timestamp() + casino.gift_age_days * wallets.DAY
        if not casino.gift_cap:
            raise Refusal("This server's owners have turned gifts off.")
        if visit.now < old_enough:
            raise Refusal(
                f"Your account is too new to give chips. It can {words.when(old_enough)}."
            )
        if user.id == visit.user:
            raise Refusal("Those chips are yours already. Pick someone else.")
        if not isinstance(user, discord.Member):
            raise Refusal("They are not in this server. Pick someone who is.")
        room = await wallets.room_to_give(self.bot.db, casino, giver, visit.now)
        if room < CHIP:
            midnight = words.when(wallets.next_day(visit.now))
            raise Refusal(f"You have reached today's gift cap. It starts afresh {midnight}.")
        bounds = Bounds(giver.balance, most=room, limit="today's remaining gift cap")
        chips = read_amount(amount, bounds, casino.chip_name)
        await self._check_may_take(visit, await self.bot.look_up(visit.guild, user), chips)
        visit.reply.check_alive()
        giver = await self.bot.player(visit.guild, interaction.user)
        taker = await self.bot.player(visit.guild, user)
        await wallets.give(self.bot.db, casino, giver, taker, chips, visit.cause, visit.now)
        await visit.reply.say(wallet.gift(casino, giver, taker, chips), public=True)

    async def _check_may_take(self, visit: Visit, taker: Player, chips: int) -> None:
        # Breaks and erasures are private, so the cause is not given.
        if visit.now < taker.break_until or await players.is_erased(self.bot.db, taker):
            raise Refusal("They cannot be given chips at the moment.")
        room = await wallets.room_to_take(self.bot.db, visit.casino, taker, visit.now)
        if chips > room:
            raise Refusal(wallet.over_their_cap(visit.casino, room, visit.now))


async def setup(bot: Holecard) -> None:
    await bot.add_cog(Wallet(bot))
