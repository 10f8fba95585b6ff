"""`/tournament`, and what contests add to the screens of other features."""

from functools import partial
from typing import Literal

import discord
from discord import app_commands
from discord.ext import commands

from bot.casino import Casino
from bot.casino.ledger import WALLET
from bot.casino.players import Player
from bot.chat.feature import PUBLIC, Feature, Handler
from bot.chat.table.scene import Views
from bot.client import Holecard
from bot.engine import Message, Refusal, Text
from bot.rounds.record import Record
from cogs.admin.hooks import add_log_lines
from cogs.fairness.hooks import DealsRounds
from cogs.guide.hooks import InHelp, Section
from cogs.records.hooks import RecordSource
from cogs.tournament import cancelling, hosting, queries, series
from cogs.tournament.mode import CONTEST
from cogs.tournament.presses import ContestGame
from cogs.tournament.repeats import LostSeries, Repeats
from cogs.tournament.results import ResultPoster
from cogs.tournament.rules import MOST_ROUNDS, USUAL_ROUNDS
from cogs.tournament.state import is_contest
from cogs.tournament.views import contest as view
from cogs.tournament.views import hosting as hosting_view
from cogs.wallet.settings import has_member_contests


@app_commands.guild_only()
class Tournament(
    Feature,
    commands.GroupCog,
    group_name="tournament",
    group_description="A contest in which everyone gets the same cards.",
):
    def routes(self) -> dict[str, Handler]:
        return {hosting_view.ROUTE: partial(cancelling.answered, self.bot)}

    @app_commands.command(description="Open a tournament's lobby in this channel.", extras=PUBLIC)
    @app_commands.describe(
        rounds="How many rounds to play; 10 if left out",
        prize="Staff only: chips that the house adds to the pool",
        buy_in="What each player pays into the pool",
        starts_in="Such as 10m or 2h; 5 minutes if left out",
        role="Staff only: a role for the winner",
        repeat="Staff only: run it again at the same time of day",
    )
    async def start(
        self,
        interaction: discord.Interaction,
        rounds: app_commands.Range[int, 1, MOST_ROUNDS] = USUAL_ROUNDS,
        prize: str | None = None,
        buy_in: str | None = None,
        starts_in: str = "5m",
        role: discord.Role | None = None,
        repeat: Literal["daily", "weekly"] | None = None,
    ) -> None:
        asked = hosting.Options(rounds, prize, buy_in, starts_in, role, repeat)
        await hosting.tournament(self.bot, await self.bot.look(interaction), asked)

    @app_commands.command(description="See who is ahead in this channel's tournament.")
    async def standings(self, interaction: discord.Interaction) -> None:
        visit, db = await self.bot.look(interaction), self.bot.db
        latest = await queries.latest_tournament(db, visit.guild, visit.channel)
        repeating = await series.in_channel(db, visit.guild, visit.channel)
        note = hosting_view.repeats(repeating) if repeating else None
        session = self.bot.pit.game(visit.guild, latest.id, visit.channel) if latest else None
        if not (session and is_contest(await session.look())):
            raise Refusal(note or hosting.none_open(visit))
        scene = self.bot.messages.of(session).scene
        screen = view.overview(scene, visit.player.id, self.bot.channels.can_give_role)
        await visit.reply.send(screen._replace(text=note))

    @app_commands.command(description="Call off this channel's tournament, and return the buy-ins.")
    @app_commands.describe(duel="Staff only: call off this player's duel instead")
    async def cancel(
        self, interaction: discord.Interaction, duel: discord.User | None = None
    ) -> None:
        visit = await self.bot.look(interaction)
        if duel:
            await cancelling.duel(self.bot, visit, duel)
        else:
            await cancelling.tournament(self.bot, visit)


class Additions(Feature, InHelp, DealsRounds, RecordSource):
    """Adds contests to the screens of other features."""

    def help_commands(self, casino: Casino, *, in_server: bool) -> dict[Section, list[str]]:
        section: Section = "play" if has_member_contests(casino) else "staff"
        return {section: ["/tournament start"]} if in_server else {}

    async def channel_of(self, purse: int) -> int | None:
        contest = await queries.summary(self.bot.db, purse)
        return contest.channel if contest and not contest.is_duel else None

    async def stats_lines(self, player: Player, season: int) -> list[Text]:
        won, played = await queries.wins(self.bot.db, player.id, season)
        return [view.record(won, played)] if played else []

    async def game_name(self, record: Record) -> Text | None:
        if record.purse == WALLET:
            return None
        contest = await queries.summary(self.bot.db, record.purse)
        return None if contest and contest.is_duel else Message("tournament")


async def setup(bot: Holecard) -> None:
    add_log_lines(hosting_view.LOG_LINES)
    draw = partial(view.draw, can_give=bot.channels.can_give_role)
    bot.messages.views[CONTEST.name] = Views(draw, view.receipt)
    for cog in (Tournament, ContestGame, Additions, Repeats, LostSeries, ResultPoster):
        await bot.add_cog(cog(bot))
