"""Owners running the economy: free chips, gifts, wallets and seasons."""

import discord
from discord import app_commands
from discord.app_commands import Range

from bot.casino.amounts import read_amount
from bot.casino.typed import chip_name, one_emoji
from bot.chat.reply import Reply
from bot.chat.router import Handler
from bot.chat.visit import Visit
from bot.engine import Message, Refusal
from bot.store import owners, players
from bot.store.players import NOBODY, Player
from bot.views import owners as view
from bot.views import words
from bot.views.screen import Screen
from cogs.admin.owner import OwnersOnly, whole_chips
from cogs.duties import ANY_AMOUNT, recipient


class Economy(OwnersOnly):
    def routes(self) -> dict[str, Handler]:
        return super().routes() | {view.SEASON_ROUTE: self.season_confirmed}

    @app_commands.command(description="Set the starting and daily chips, and what they are called.")
    @app_commands.describe(
        starting="What a newcomer gets",
        daily="What /daily gives on a streak's first day; 0 for nothing",
        name="What chips are called, in the plural",
        emoji="An emoji to show beside amounts, or: none",
    )
    async def chips(
        self,
        interaction: discord.Interaction,
        starting: str | None = None,
        daily: str | None = None,
        name: Range[str, 1, 20] | None = None,
        emoji: Range[str, 1, 64] | None = None,
    ) -> None:
        visit, deed = await self.owner(interaction)
        await self.set_and_show(
            visit,
            deed,
            starting_chips=whole_chips(visit, starting),
            daily_chips=whole_chips(visit, daily, least=0),
            chip_name=name and chip_name(name),
            chip_emoji=emoji and one_emoji(emoji.strip()),
        )

    @app_commands.command(description="Limit /give.")
    @app_commands.describe(
        cap="The most that a player may give, or be given, in a day; 0 turns gifts off",
        account_age="Days that a Discord account must have existed before it may give",
    )
    async def gifts(
        self,
        interaction: discord.Interaction,
        cap: str | None = None,
        account_age: Range[int, 0, 3650] | None = None,
    ) -> None:
        visit, deed = await self.owner(interaction)
        gift_cap = whole_chips(visit, cap, least=0)
        await self.set_and_show(visit, deed, gift_cap=gift_cap, gift_age_days=account_age)

    @app_commands.command(description="Add chips to a player's wallet.")
    @app_commands.describe(user="Whose wallet", amount="Such as 100 or 1.5k")
    async def grant(
        self, interaction: discord.Interaction, user: discord.User, amount: str
    ) -> None:
        visit, deed = await self.owner(interaction)
        chips = read_amount(amount, ANY_AMOUNT, visit.casino.chip_name)
        player = await recipient(self.bot, visit, user)
        await _report(visit, await owners.grant(self.bot.db, deed, player, chips))

    @app_commands.command(description="Take chips from a player's wallet.")
    @app_commands.describe(user="Whose wallet", amount="Such as 100, half or all")
    async def take(self, interaction: discord.Interaction, user: discord.User, amount: str) -> None:
        visit, deed = await self.owner(interaction)
        player = await self._imported_bot(visit, user) or await self.bot.look_up(visit.guild, user)
        if player.id == NOBODY:
            raise Refusal(
                "They have no wallet here, so there is nothing to take. "
                "`/casino set` chooses what they begin with."
            )
        if not player.balance:
            raise Refusal("Their wallet is empty, so there is nothing to take.")
        bounds = ANY_AMOUNT._replace(wallet=player.balance)
        chips = read_amount(amount, bounds, visit.casino.chip_name)
        await _report(visit, await owners.take(self.bot.db, deed, player, chips))

    @app_commands.command(name="set", description="Set a player's balance.")
    @app_commands.describe(user="Whose wallet", amount="Such as 0 or 1.5k")
    async def set_balance(
        self, interaction: discord.Interaction, user: discord.User, amount: str
    ) -> None:
        visit, deed = await self.owner(interaction)
        chips = read_amount(amount, ANY_AMOUNT._replace(least=0), visit.casino.chip_name)
        player = await self._imported_bot(visit, user) or await recipient(self.bot, visit, user)
        await _report(visit, await owners.set_balance(self.bot.db, deed, player, chips))

    async def _imported_bot(self, visit: Visit, user: discord.User) -> Player | None:
        """Bots do not play, but an import can give one a wallet, which an owner may empty."""
        return await players.find(self.bot.db, visit.guild, user.id) if user.bot else None

    @app_commands.command(description="End the season: reset every wallet and keep the standings.")
    async def season(self, interaction: discord.Interaction) -> None:
        visit, _ = await self.owner(interaction)
        await visit.reply.send(view.new_season(visit.casino))

    async def season_confirmed(self, reply: Reply, ending: str) -> None:
        visit, deed = await self.owner(reply.interaction)
        season = int(ending)
        start = await self.bot.seasons.end(deed, season)
        self.bot.background.start(self.bot.announcer.hurry(visit.guild, visit.now))
        text = Message(
            "Season {season} has begun. Everyone has {chips}.",
            season=season + 1,
            chips=words.chips(visit.casino, start),
        )
        await reply.update(Screen(text=text))


async def _report(visit: Visit, player: Player) -> None:
    values = {"name": words.name(player.name), "chips": words.chips(visit.casino, player.balance)}
    text = Message("{name} now has {chips}.", **values)
    if player.staked:
        text = Message(
            "{name} now has {chips}, and {staked:chips} on the tables.",
            staked=player.staked,
            **values,
        )
    await visit.reply.say(text)
