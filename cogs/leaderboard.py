"""Leaderboards."""

from contextlib import nullcontext

import discord
from discord import app_commands

from bot.chat.reply import Reply
from bot.chat.router import Handler
from bot.chat.visit import Visit
from bot.chat.wording import aloud
from bot.client import Holecard
from bot.engine import Refusal
from bot.store import purchases
from bot.store.boards import Board, Query
from bot.store.tallies import Span
from bot.views import leaderboard as view
from bot.views.screen import Screen
from cogs.base import PUBLIC, Feature


class Leaderboard(Feature):
    def routes(self) -> dict[str, Handler]:
        return {view.ROUTE: self.switched}

    @app_commands.command(description="See who leads this server.", extras=PUBLIC)
    @app_commands.describe(board="What to rank by", period="Over how long", season="A past season")
    @app_commands.choices(
        board=[
            app_commands.Choice(name=str(name), value=b.value) for b, name in view.BOARDS.items()
        ],
        period=[
            app_commands.Choice(name=str(name), value=s.name.lower())
            for s, name in view.SPANS.items()
        ],
    )
    @app_commands.guild_only()
    async def leaderboard(
        self,
        interaction: discord.Interaction,
        board: str | None = None,
        period: str = "all",
        season: app_commands.Range[int, 1] | None = None,
    ) -> None:
        visit = await self.bot.look(interaction)
        if season and season > visit.casino.season:
            raise Refusal(
                "There is no season {season} yet. This is season {current}.",
                season=season,
                current=visit.casino.season,
            )
        chosen = Board(board or (Board.RICHEST if period == "all" else Board.PROFIT))
        with aloud(visit.casino):
            screen = await self._draw(
                visit, season or visit.casino.season, chosen, Span[period.upper()]
            )
            await visit.reply.send(screen, public=True)

    async def switched(
        self, reply: Reply, asker: str, season: str, board: str, span: str, control: str
    ) -> None:
        """`control` is the menu that was used, or the page to turn to."""
        reply.scope.check_in_server()
        visit = await self.bot.look(reply.interaction)
        is_theirs = int(asker) == visit.user
        with aloud(visit.casino) if is_theirs and not reply.pressed_in_private else nullcontext():
            screen = await self._draw(
                visit,
                int(season),
                Board(reply.chosen if control == "board" else board),
                Span(int(reply.chosen if control == "span" else span)),
                int(control) if control.isdigit() else 0,
            )
            # Anyone else gets a copy of their own, with their own rank.
            await (reply.update(screen) if is_theirs else reply.send(screen))

    async def _draw(
        self, visit: Visit, season: int, board: Board, span: Span, at: int = 0
    ) -> Screen:
        is_current = season == visit.casino.season
        period = span if is_current else Span.ALL
        query = Query(visit.guild, season, is_current, board, period, at, visit.casino.timezone)
        found = await self.bot.roll_call.page(
            self.bot.get_guild(visit.guild), query, visit.player.id
        )
        shown = [visit.player.id, *(standing.player for standing in found.standings)]
        titles = await purchases.titles_worn(self.bot.db, shown)
        return view.draw(visit.casino, query, found, visit.player, span, titles)


async def setup(bot: Holecard) -> None:
    await bot.add_cog(Leaderboard(bot))
