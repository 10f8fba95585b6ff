"""`/staff`. Discord shows it to everyone, since only the bot knows which role is staff."""

from functools import partial

import discord
from discord import app_commands
from discord.ext import commands

from bot.casino import breaks, log, owners, players, staff
from bot.casino.breaks import Bar
from bot.casino.log import Action, ActionCode
from bot.casino.players import NOBODY, Player
from bot.chat import members
from bot.chat.feature import Feature, Handler, Job
from bot.chat.reply import Reply
from bot.chat.scope import NOT_A_MEMBER, reachable, scope_of
from bot.chat.screen import Screen, joined, route
from bot.chat.visit import Rank, Visit, rank_in_server
from bot.engine import Message, Refusal
from bot.text import lengths, words
from bot.text.amounts import read_amount
from cogs.admin.channels import TableChannel
from cogs.admin.hooks import acting
from cogs.admin.views import bars as bars_view
from cogs.admin.views import log as log_view
from cogs.admin.views import wallets as view
from cogs.admin.wallets import ANY_AMOUNT, read_take, recipient, report
from cogs.coach.cog import Coach
from cogs.records.cog import history_page
from cogs.wallet import contests
from cogs.wallet.rules import NOT_IN_SERVER

LONGEST_REASON = 100
ENDED_BARS_SECONDS = 60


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
        await visit.reply.send(await self.log_page(visit, 0))

    async def log_page(self, visit: Visit, at: int) -> Screen:
        db, size = self.bot.db, log_view.LINES_A_PAGE
        screen = log_view.log_page(await log.page(db, visit.guild, size + 1, at * size), at)
        has_bars = await breaks.bars(db, visit.guild, visit.now, limit=1)
        return bars_view.under_log(screen) if has_bars else screen


@app_commands.guild_only()
class Staff(
    Duties,
    commands.GroupCog,
    group_name="staff",
    group_description="Tools for the casino's staff.",
):
    def routes(self) -> dict[str, Handler]:
        return {
            log_view.ROUTE: self.log_turned,
            view.HISTORY_ROUTE: self.history_turned,
            bars_view.ROUTE: self.bars_turned,
        }

    def jobs(self) -> list[Job]:
        forget = partial(breaks.forget_ended_bars, self.bot.db)
        return [Job(ENDED_BARS_SECONDS, forget, lead_only=True)]

    async def admit(self, interaction: discord.Interaction) -> Visit:
        scope_of(interaction).check_in_server()
        visit = await self.bot.look(interaction)
        if visit.rank >= Rank.STAFF:
            return visit
        visit.check_not_barred()
        if role := visit.casino.staff_role:
            raise Refusal("You need <@&{role}> or **Manage Server**. Ask an owner.", role=role)
        raise Refusal("There are no staff yet. Ask an owner to use `/casino staff`.")

    async def check_may_act_on(self, visit: Visit, user: discord.User | int) -> None:
        """Keep staff from acting on staff or owners. A button gives an id, so Discord is asked."""
        if visit.rank is not Rank.STAFF:
            return
        found = await self._find_member(visit, user) if isinstance(user, int) else user
        if _rank(visit, found) >= Rank.STAFF:
            raise Refusal("Staff cannot do that to staff or owners. Ask an owner.")

    async def _find_member(self, visit: Visit, user: int) -> discord.Member | None:
        if not (server := reachable(self.bot, visit.guild)):
            raise Refusal(NOT_A_MEMBER)
        return await members.find_member(server, user)

    @app_commands.command(description="Add chips to a player's wallet.")
    @app_commands.describe(user="Whose wallet", amount="Such as 100 or 1.5k", reason="For the log")
    async def grant(
        self,
        interaction: discord.Interaction,
        user: discord.User,
        amount: str,
        reason: app_commands.Range[str, 1, LONGEST_REASON],
    ) -> None:
        visit, db = await self.admit(interaction), self.bot.db
        casino, giver = visit.casino, visit.player
        is_capped = visit.rank is Rank.STAFF
        if is_capped and user.id == visit.user:
            raise Refusal("Staff cannot grant themselves {currency}. Ask an owner.")
        if not isinstance(user, discord.Member):
            raise Refusal(NOT_IN_SERVER)
        reason, chips = _read_reason(reason), read_amount(amount, ANY_AMOUNT, casino.chip_name)
        player = await recipient(self.bot, visit, user)
        cap = staff.spending(casino, giver, visit.cause, chips, visit.now) if is_capped else []
        player = await owners.grant(db, acting(self.bot, visit), player, chips, reason, *cap)
        left = await staff.left(db, casino, giver, visit.now)
        notes = [Message("You can grant {left:chips} more today.", left=left)] if is_capped else []
        await report(visit, player, *notes)

    @app_commands.command(description="Take chips from a player's wallet.")
    @app_commands.describe(
        user="Whose wallet", amount="Such as 100, half or all", reason="For the log"
    )
    async def take(
        self,
        interaction: discord.Interaction,
        user: discord.User,
        amount: str,
        reason: app_commands.Range[str, 1, LONGEST_REASON],
    ) -> None:
        visit, db = await self.admit(interaction), self.bot.db
        casino, taker, is_capped = visit.casino, visit.player, visit.rank is Rank.STAFF
        await self.check_may_act_on(visit, user)
        if not (player := await players.find(db, visit.guild, user.id)):
            raise Refusal("They have no wallet here.")
        reason, chips = _read_reason(reason), read_take(visit, player, amount)
        cap = staff.spending(casino, taker, visit.cause, -chips, visit.now) if is_capped else []
        player = await owners.take(db, acting(self.bot, visit), player, chips, reason, *cap)
        left = await staff.left(db, casino, taker, visit.now, to_take=True)
        notes = [Message("You can take {left:chips} more today.", left=left)] if is_capped else []
        await report(visit, player, *notes)

    @app_commands.command(description="Bar a member from playing here.")
    @app_commands.describe(
        user="Whom to bar",
        length="Such as 12h, 3d or 2 weeks; no end if left out",
        reason="For the log. They can read it if they download their data",
    )
    async def bar(
        self,
        interaction: discord.Interaction,
        user: discord.User,
        length: str | None = None,
        reason: app_commands.Range[str, 1, LONGEST_REASON] | None = None,
    ) -> None:
        visit, db = await self.admit(interaction), self.bot.db
        player = await self._player_to_bar(visit, user)
        earlier = await breaks.bar_of(db, visit.guild, user.id, visit.now)
        reason = " ".join((reason or "").split()) or (earlier.reason if earlier else "")
        is_erased = player.id == NOBODY and await players.is_erased(db, player)
        bar = Bar(
            user.id, "" if is_erased else user.display_name, _read_end(length, visit.now), reason
        )
        await owners.bar(db, acting(self.bot, visit), bar)
        await self.bot.pit.withdraw(user.id, visit.guild)
        await visit.reply.say(bars_view.barred(bar, earlier))

    async def _player_to_bar(self, visit: Visit, user: discord.User) -> Player:
        """Look someone up, or refuse to bar them."""
        if user.id == visit.user:
            raise Refusal("Pick someone other than yourself.")
        await self.check_may_act_on(visit, user)
        if _rank(visit, user) is Rank.OWNER:
            raise Refusal(
                "An owner could lift their own bar. Remove their **Manage Server** first."
            )
        player = await self.bot.look_up(visit.guild, user)  # it refuses a bot
        is_staff = visit.rank is Rank.STAFF
        # A bar forfeits a contest that has begun, which would hand its prize to whoever barred.
        if is_staff and await contests.are_rivals(self.bot.db, visit.player.id, player.id):
            raise Refusal("You are playing against them. Ask other staff.")
        return player

    @app_commands.command(description="Let a barred member play again.")
    @app_commands.describe(user="Whose bar to lift")
    async def unbar(self, interaction: discord.Interaction, user: discord.User) -> None:
        visit, db = await self.admit(interaction), self.bot.db
        if not (bar := await breaks.bar_of(db, visit.guild, user.id, visit.now)):
            raise Refusal(breaks.NOT_BARRED)
        await self.check_may_act_on(visit, user)
        await owners.unbar(db, acting(self.bot, visit), bar)
        await self.bot.pit.withdraw(user.id, visit.guild)  # so that their tables read them again
        name = words.name(user.display_name)
        await visit.reply.say(Message("{name} is no longer barred.", name=name))

    async def bars_turned(self, reply: Reply, page: str) -> None:
        visit, at, size = await self.admit(reply.interaction), int(page), bars_view.BARS_A_PAGE
        bars = await breaks.bars(self.bot.db, visit.guild, visit.now, size + 1, at * size)
        await reply.update(bars_view.listing(bars, at))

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
        bar = await breaks.bar_of(self.bot.db, visit.guild, user, visit.now)
        notes = [bars_view.line(bar)] if bar else []
        if player is None:
            return Screen(text=joined([Message("They have no history here."), *notes]))
        to = route(view.HISTORY_ROUTE, user)
        return view.history(player, await history_page(self.bot, player, tab, at, to), notes)

    async def log_turned(self, reply: Reply, at: str) -> None:
        visit = await self.admit(reply.interaction)
        await reply.update(await self.log_page(visit, int(at)))


def _read_reason(typed: str) -> str:
    if not (reason := " ".join(typed.split())):
        raise Refusal("Give a reason, for the log.")
    return reason


def _read_end(length: str | None, now: float) -> int:
    """Work out when a bar ends. A bare number is refused, as it could be of hours or of days."""
    if length is None:
        return breaks.NO_END
    seconds = lengths.read_length(length)
    if seconds is None or not lengths.MINUTE <= seconds <= lengths.YEAR:
        raise Refusal(
            "Type a length of a minute to a year, such as `12h`, `3d` or `2 weeks`. Leave it out "
            "for no end."
        )
    return int(now) + seconds


def _rank(visit: Visit, user: discord.User | discord.Member | None) -> Rank:
    """Find the rank of someone who was picked. One who has left the server has none."""
    return rank_in_server(user, visit.casino) if isinstance(user, discord.Member) else Rank.MEMBER
