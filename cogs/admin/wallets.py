"""The `/casino` commands that change wallets: grant, take, set and season."""

import discord
from discord import app_commands

from bot.casino import owners, players
from bot.casino.players import NOBODY, Player
from bot.chat.feature import Feature, Handler
from bot.chat.reply import Reply
from bot.chat.screen import Screen, joined
from bot.chat.visit import Visit
from bot.client import Holecard
from bot.engine import Message, Refusal
from bot.text import words
from bot.text.amounts import Bounds, read_amount
from cogs.admin.hooks import admit_owner
from cogs.admin.views import wallets as view
from cogs.calendar.seasons import Seasons
from cogs.wallet.rules import NOT_IN_SERVER

ANY_AMOUNT = Bounds(least=1, step=1, off_step=Message("Use at most two decimals."))


class Wallets(Feature):
    def routes(self) -> dict[str, Handler]:
        return super().routes() | {view.SEASON_ROUTE: self.season_confirmed}

    @app_commands.command(description="Add chips to a player's wallet.")
    @app_commands.describe(user="Whose wallet", amount="Such as 100 or 1.5k")
    async def grant(
        self, interaction: discord.Interaction, user: discord.User, amount: str
    ) -> None:
        visit, actor = await admit_owner(self.bot, interaction)
        chips = read_amount(amount, ANY_AMOUNT, visit.casino.chip_name)
        player = await recipient(self.bot, visit, user)
        await report(visit, await owners.grant(self.bot.db, actor, player, chips))

    @app_commands.command(description="Take chips from a player's wallet.")
    @app_commands.describe(user="Whose wallet", amount="Such as 100, half or all")
    async def take(self, interaction: discord.Interaction, user: discord.User, amount: str) -> None:
        visit, actor = await admit_owner(self.bot, interaction)
        player = await self._imported_bot(visit, user) or await self.bot.look_up(visit.guild, user)
        if player.id == NOBODY:
            raise Refusal("They have no wallet here. `/casino set` opens one.")
        chips = read_take(visit, player, amount)
        await report(visit, await owners.take(self.bot.db, actor, player, chips))

    @app_commands.command(name="set", description="Set a player's balance.")
    @app_commands.describe(user="Whose wallet", amount="Such as 0 or 1.5k")
    async def set_balance(
        self, interaction: discord.Interaction, user: discord.User, amount: str
    ) -> None:
        visit, actor = await admit_owner(self.bot, interaction)
        chips = read_amount(amount, ANY_AMOUNT._replace(least=0), visit.casino.chip_name)
        player = await self._imported_bot(visit, user) or await recipient(self.bot, visit, user)
        was_entered = await self.bot.pit.return_deposits(visit.guild, {user.id})
        notes = [Message("They were removed from their tournament or duel.")] if was_entered else []
        await report(visit, await owners.set_balance(self.bot.db, actor, player, chips), *notes)

    async def _imported_bot(self, visit: Visit, user: discord.User) -> Player | None:
        """Find a bot's wallet. Bots do not play, but an import can give one chips."""
        return await players.find(self.bot.db, visit.guild, user.id) if user.bot else None

    @app_commands.command(description="End the season and reset every wallet.")
    async def season(self, interaction: discord.Interaction) -> None:
        visit, _ = await admit_owner(self.bot, interaction)
        await visit.reply.send(view.new_season(visit.casino))

    async def season_confirmed(self, reply: Reply, ending: str) -> None:
        visit, actor = await admit_owner(self.bot, reply.interaction)
        season = int(ending)
        start = await self.bot.feature(Seasons).end(actor, season)
        self.bot.outbox.wake()
        text = Message(
            "Season {season} has begun. Everyone has {chips}.",
            season=season + 1,
            chips=words.chips(visit.casino, start),
        )
        await reply.update(Screen(text=text))


async def recipient(bot: Holecard, visit: Visit, user: discord.User) -> Player:
    """Find the wallet that is to change. Only a member who was never erased gets a new one."""
    player = await bot.look_up(visit.guild, user)
    if player.id == NOBODY and not isinstance(user, discord.Member):
        raise Refusal(NOT_IN_SERVER)
    if await players.is_erased(bot.db, player):
        raise Refusal("They have no wallet here. They must play or use `/daily` first.")
    return await bot.player(visit.guild, user)


def read_take(visit: Visit, player: Player, typed: str) -> int:
    """Read an amount to take, which the wallet must hold."""
    if not player.balance:
        raise Refusal("Their wallet is empty.")
    return read_amount(typed, ANY_AMOUNT._replace(wallet=player.balance), visit.casino.chip_name)


async def report(visit: Visit, player: Player, *notes: Message) -> None:
    text = view.balance(visit.casino, player, staked=player.staked)
    await visit.reply.say(joined([text, *notes], " "))
