"""The `/leaderboard` command, and its menus."""

from contextlib import nullcontext

import discord
from discord import app_commands
from discord.app_commands import Choice

from bot.casino.tallies import Span
from bot.chat.feature import PUBLIC, Feature, Handler, Job
from bot.chat.reply import Reply
from bot.chat.screen import Screen
from bot.chat.visit import Visit
from bot.client import Holecard
from bot.engine import Refusal
from cogs.coach.cog import Coach
from cogs.leaderboard import views as view
from cogs.leaderboard.boards import SKILL
from cogs.leaderboard.hooks import Titles, every_board, titles_of
from cogs.leaderboard.leaders import LeaderRoles, checked_page
from cogs.leaderboard.store import Query

SWEEP_SECONDS = 600
BOARDS = [Choice(name=str(board.choice), value=name) for name, board in every_board().items()]
PERIODS = [Choice(name=str(label), value=span.name.lower()) for span, label in view.SPANS.items()]


class Leaderboard(Feature):
    def __init__(self, bot: Holecard) -> None:
        super().__init__(bot)
        self.leader_roles = LeaderRoles(bot)

    def jobs(self) -> list[Job]:
        return [Job(SWEEP_SECONDS, self.leader_roles.sweep, needs_servers=True)]

    def routes(self) -> dict[str, Handler]:
        return {view.ROUTE: self.switched}

    @app_commands.command(description="See who leads this server.", extras=PUBLIC)
    @app_commands.describe(board="What to rank by", period="Over how long", season="A past season")
    @app_commands.choices(board=BOARDS, period=PERIODS)
    @app_commands.guild_only()
    async def leaderboard(
        self,
        interaction: discord.Interaction,
        board: str = SKILL.name,
        period: str = "all",
        season: app_commands.Range[int, 1] | None = None,
    ) -> None:
        visit = await self.bot.look(interaction)
        current = visit.casino.season
        if season and season > current:
            seasons = {"season": season, "current": current}
            raise Refusal("There is no season {season} yet. This is season {current}.", **seasons)
        with visit.aloud():
            screen = await self._draw(visit, season or current, board, Span[period.upper()])
            await visit.reply.send(screen, public=visit.may_show_records)

    async def switched(
        self, reply: Reply, asker: str, season: str, board: str, span: str, control: str
    ) -> None:
        """Switch the board, period or page. `control` is the menu used, or the page."""
        reply.scope.check_in_server()
        visit = await self.bot.look(reply.interaction)
        is_theirs = int(asker) == visit.user and (
            reply.pressed_in_private or visit.may_show_records
        )
        with visit.aloud() if is_theirs and not reply.pressed_in_private else nullcontext():
            screen = await self._draw(
                visit,
                int(season),
                reply.chosen if control == "board" else board,
                Span(int(reply.chosen if control == "span" else span)),
                int(control) if control.isdigit() else 0,
            )
            # Anyone else gets a copy of their own, with their own rank.
            await (reply.update(screen) if is_theirs else reply.send(screen))

    async def _draw(self, visit: Visit, season: int, board: str, span: Span, at: int = 0) -> Screen:
        if board not in every_board():  # its feature has been removed
            board = SKILL.name
        is_current = season == visit.casino.season
        if is_current and board == SKILL.name:
            await self.bot.feature(Coach).grader.freshen()
        period = span if is_current else Span.ALL
        query = Query(visit.guild, season, is_current, board, period, at, visit.casino.timezone)
        found = await checked_page(self.bot, query, visit.player.id)
        shown = [visit.player.id, *(standing.player for standing in found.standings)]
        titles = await titles_of(self.bot.features(Titles), shown)
        return view.draw(visit.casino, query, found, visit.player, span, titles)


async def setup(bot: Holecard) -> None:
    await bot.add_cog(Leaderboard(bot))
