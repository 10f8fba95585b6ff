"""`/staff`: the tools of those with the staff role, from whom Discord hides `/casino`."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.casino.amounts import read_amount
from bot.chat.reply import Reply
from bot.chat.router import Handler
from bot.chat.scope import scope_of
from bot.chat.staff import Rank, rank_of
from bot.chat.visit import Visit
from bot.client import Holecard
from bot.engine import Refusal
from bot.store import players, staff
from bot.views import staff as view
from bot.views.owners import LOG_ROUTE
from bot.views.screen import Screen, route
from cogs import duties
from cogs.admin.channels import TableChannel
from cogs.base import Feature
from cogs.records import history_page


@app_commands.guild_only()
class Staff(
    Feature,
    commands.GroupCog,
    group_name="staff",
    group_description="Tools for the casino's staff.",
):
    def routes(self) -> dict[str, Handler]:
        return {LOG_ROUTE: self.log_turned, view.HISTORY_ROUTE: self.history_turned}

    async def _admit(self, interaction: discord.Interaction) -> Visit:
        scope_of(interaction).check_in_server()
        visit = await self.bot.look(interaction)
        if rank_of(interaction, visit.casino) >= Rank.STAFF:
            return visit
        if role := visit.casino.staff_role:
            raise Refusal("That takes <@&{role}> or **Manage Server**. Ask an admin.", role=role)
        raise Refusal(
            "That takes **Manage Server**, as there are no staff here yet. "
            "An admin can choose them with `/casino staff`."
        )

    @app_commands.command(description="Close a table: open bets are returned, dealt hands stood.")
    @app_commands.describe(
        channel="By default, this one", user="End this player's solo hand instead"
    )
    async def close(
        self,
        interaction: discord.Interaction,
        channel: TableChannel | None = None,
        user: discord.User | None = None,
    ) -> None:
        visit = await self._admit(interaction)
        where = channel.id if channel else visit.channel
        await duties.close(self.bot, visit, duties.begin(self.bot, visit), where, user)

    @app_commands.command(description="Add chips to a player's wallet, within your daily cap.")
    @app_commands.describe(user="Whose wallet", amount="Such as 100 or 1.5k", reason="For the log")
    async def grant(
        self,
        interaction: discord.Interaction,
        user: discord.User,
        amount: str,
        reason: app_commands.Range[str, 1, 100],
    ) -> None:
        visit, db = await self._admit(interaction), self.bot.db
        casino, giver = visit.casino, visit.player
        is_capped = rank_of(interaction, casino) is Rank.STAFF
        if is_capped and user.id == visit.user:
            raise Refusal("Staff cannot grant {currency} to themselves. Ask an admin.")
        if not (reason := " ".join(reason.split())):
            raise Refusal("Give a reason, for the log.")
        chips = read_amount(amount, duties.ANY_AMOUNT, casino.chip_name)
        player = await duties.recipient(self.bot, visit, user)
        cap = staff.spending(casino, giver, visit.cause, chips, visit.now) if is_capped else []
        player = await staff.grant(db, duties.begin(self.bot, visit), player, chips, reason, *cap)
        left = await staff.left(db, casino, giver, visit.now) if is_capped else None
        await visit.reply.say(view.granted(casino, player, left))

    @app_commands.command(description="See a player's past rounds, and where each chip went.")
    @app_commands.describe(user="Whose history")
    async def history(self, interaction: discord.Interaction, user: discord.User) -> None:
        visit = await self._admit(interaction)
        await self.bot.coach.freshen()
        await visit.reply.send(await self._history(visit, user.id, "rounds", 0))

    async def history_turned(self, reply: Reply, user: str, tab: str, at: str) -> None:
        visit = await self._admit(reply.interaction)
        await reply.update(await self._history(visit, int(user), tab, int(at)))

    async def _history(self, visit: Visit, user: int, tab: str, at: int) -> Screen:
        player = await players.find(self.bot.db, visit.guild, user)
        if player is None:
            raise Refusal("They have no wallet here, so they have no history.")
        to = route(view.HISTORY_ROUTE, user)
        return view.history(player, await history_page(self.bot, player, tab, at, to))

    @app_commands.command(description="See what this server's owners and staff have done.")
    async def log(self, interaction: discord.Interaction) -> None:
        visit = await self._admit(interaction)
        await visit.reply.send(await duties.log_page(self.bot, visit.guild, 0))

    async def log_turned(self, reply: Reply, at: str) -> None:
        visit = await self._admit(reply.interaction)
        await reply.update(await duties.log_page(self.bot, visit.guild, int(at)))


async def setup(bot: Holecard) -> None:
    await bot.add_cog(Staff(bot))
