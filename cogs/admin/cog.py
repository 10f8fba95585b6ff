"""`/casino`, for those with Manage Server, and `/staff`, for staff, from whom Discord hides it."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.casino import log, owners, players, staff
from bot.casino.log import Action, ActionCode
from bot.casino.outbox import Intent
from bot.chat import sending
from bot.chat.feature import Feature, Handler, Job
from bot.chat.reply import Reply
from bot.chat.scope import scope_of
from bot.chat.screen import Screen, route
from bot.chat.visit import Rank, Visit, rank_of
from bot.client import Holecard
from bot.engine import Message, Refusal
from bot.text.amounts import read_amount
from cogs.admin.channels import TableChannel
from cogs.admin.check import Check
from cogs.admin.commands import setting_commands
from cogs.admin.hooks import acting, admit_owner
from cogs.admin.imports import Imports
from cogs.admin.panel import Panel
from cogs.admin.views import log as log_view
from cogs.admin.views import wallets as view
from cogs.admin.wallets import ANY_AMOUNT, Wallets, recipient
from cogs.coach.cog import Coach
from cogs.records.cog import history_page
from cogs.wallet.rules import NOT_IN_SERVER

PRUNE_SECONDS = 3600


class Duties(Feature):
    """The commands that `/casino` and `/staff` both have."""

    async def admit(self, interaction: discord.Interaction) -> Visit:
        """Refuse anyone who may not use this group of commands."""
        raise NotImplementedError

    @app_commands.command(description="Close a table and settle its bets.")
    @app_commands.describe(
        channel="By default, this one", user="Close this player's solo hand instead"
    )
    async def close(
        self,
        interaction: discord.Interaction,
        channel: TableChannel | None = None,
        user: discord.User | None = None,
    ) -> None:
        visit = await self.admit(interaction)
        pit, where = self.bot.pit, channel.id if channel else visit.channel
        session = pit.solo(visit.guild, user.id, where) if user else pit.shared(visit.guild, where)
        if not await pit.close(session):
            if user:
                raise Refusal("They have no solo hand open.")
            raise Refusal("No table is open in <#{channel}>.", channel=where)
        player = user and await players.find(self.bot.db, visit.guild, user.id)
        actor = acting(self.bot, visit)
        if player:
            logged = actor.signed(Action.of(ActionCode.CLOSE_SOLO_HAND), player.id)
        else:
            logged = actor.signed(Action.of(ActionCode.CLOSE_TABLE, channel=where))
        await self.bot.db.write(*logged)
        await visit.reply.say(Message("Closed. Dealt hands were settled, and other bets returned."))

    @app_commands.command(description="See what owners and staff did.")
    async def log(self, interaction: discord.Interaction) -> None:
        visit = await self.admit(interaction)
        await visit.reply.send(await self.log_page(visit.guild, 0))

    async def log_page(self, guild: int, at: int) -> Screen:
        size = log_view.LINES_A_PAGE
        return log_view.log_page(await log.page(self.bot.db, guild, size + 1, at * size), at)


@app_commands.guild_only()
class Staff(
    Duties,
    commands.GroupCog,
    group_name="staff",
    group_description="Tools for the casino's staff.",
):
    def routes(self) -> dict[str, Handler]:
        return {log_view.ROUTE: self.log_turned, view.HISTORY_ROUTE: self.history_turned}

    async def admit(self, interaction: discord.Interaction) -> Visit:
        scope_of(interaction).check_in_server()
        visit = await self.bot.look(interaction)
        if rank_of(interaction, visit.casino) >= Rank.STAFF:
            return visit
        if role := visit.casino.staff_role:
            raise Refusal("You need <@&{role}> or **Manage Server**. Ask an owner.", role=role)
        raise Refusal("There are no staff yet. Ask an owner to use `/casino staff`.")

    @app_commands.command(description="Add chips to a player's wallet.")
    @app_commands.describe(user="Whose wallet", amount="Such as 100 or 1.5k", reason="For the log")
    async def grant(
        self,
        interaction: discord.Interaction,
        user: discord.User,
        amount: str,
        reason: app_commands.Range[str, 1, 100],
    ) -> None:
        visit, db = await self.admit(interaction), self.bot.db
        casino, giver = visit.casino, visit.player
        is_capped = rank_of(interaction, casino) is Rank.STAFF
        if is_capped and user.id == visit.user:
            raise Refusal("Staff cannot grant themselves {currency}. Ask an owner.")
        if not isinstance(user, discord.Member):
            raise Refusal(NOT_IN_SERVER)
        if not (reason := " ".join(reason.split())):
            raise Refusal("Give a reason, for the log.")
        chips = read_amount(amount, ANY_AMOUNT, casino.chip_name)
        player = await recipient(self.bot, visit, user)
        cap = staff.spending(casino, giver, visit.cause, chips, visit.now) if is_capped else []
        player = await owners.grant(db, acting(self.bot, visit), player, chips, reason, *cap)
        left = await staff.left(db, casino, giver, visit.now) if is_capped else None
        await visit.reply.say(view.balance(casino, player, left=left))

    @app_commands.command(description="See a player's history.")
    @app_commands.describe(user="Whose history")
    async def history(self, interaction: discord.Interaction, user: discord.User) -> None:
        visit = await self.admit(interaction)
        await self.bot.feature(Coach).grader.freshen()
        await visit.reply.send(await self._history(visit, user.id, "rounds", 0))

    async def history_turned(self, reply: Reply, user: str, tab: str, at: str) -> None:
        visit = await self.admit(reply.interaction)
        await reply.update(await self._history(visit, int(user), tab, int(at)))

    async def _history(self, visit: Visit, user: int, tab: str, at: int) -> Screen:
        player = await players.find(self.bot.db, visit.guild, user)
        if player is None:
            raise Refusal("They have no history here.")
        to = route(view.HISTORY_ROUTE, user)
        return view.history(player, await history_page(self.bot, player, tab, at, to))

    async def log_turned(self, reply: Reply, at: str) -> None:
        visit = await self.admit(reply.interaction)
        await reply.update(await self.log_page(visit.guild, int(at)))


@app_commands.guild_only()
@app_commands.default_permissions(manage_guild=True)
class Admin(
    Panel,
    Wallets,
    Imports,
    Check,
    Duties,
    commands.GroupCog,
    group_name="casino",
    group_description="Run this server's casino.",
):
    def __init__(self, bot: Holecard) -> None:
        super().__init__(bot)
        assert self.app_command
        for command in setting_commands(bot):  # every feature has been imported by now
            self.app_command.add_command(command)

    def jobs(self) -> list[Job]:
        return [Job(PRUNE_SECONDS, self._prune_staff_spending, lead_only=True)]

    def outbox_kinds(self) -> dict[str, sending.Handler]:
        return {log.COPY: self._copy_line}

    async def admit(self, interaction: discord.Interaction) -> Visit:
        visit, _ = await admit_owner(self.bot, interaction)
        return visit

    async def _prune_staff_spending(self, now: float) -> None:
        await staff.prune(self.bot.db, now)

    async def _copy_line(self, intent: Intent) -> None:
        """Copy a new line of the log to the server's log channel."""
        channel = (await self.bot.casinos.get(intent.guild)).log_channel
        line = await log.find(self.bot.db, intent.guild, intent.key) if channel else None
        # A line that has been replaced, as an import's first one is, has an intent of its own.
        if line and intent.detail in ("", log.code_of(line.action)):
            await self.bot.poster.post(intent, channel, log_view.copied(line))


async def setup(bot: Holecard) -> None:
    await bot.add_cog(Admin(bot))
    await bot.add_cog(Staff(bot))
