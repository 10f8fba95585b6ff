"""A player's record and history."""

import discord
from discord import app_commands

from bot.chat.reply import Reply
from bot.chat.router import Handler
from bot.chat.visit import Visit
from bot.client import Holecard
from bot.coach import jobs, review
from bot.engine import Refusal
from bot.store import grades, ledger, players, progress, purchases, results, rounds, tallies
from bot.store.players import Player
from bot.views import progress as progress_view
from bot.views import records as view
from bot.views import stats as stats_view
from bot.views import words
from bot.views.screen import Screen
from bot.views.stats import Career, Season
from cogs.base import PUBLIC, Feature

CHART_POINTS = 400
HABITS = 3


class Records(Feature):
    def routes(self) -> dict[str, Handler]:
        return {view.ROUTE: self.turned, progress_view.ROUTE: self.badges}

    @app_commands.command(description="See a player's level, badges and record.", extras=PUBLIC)
    @app_commands.describe(user="Whose record; by default, yours")
    async def stats(
        self, interaction: discord.Interaction, user: discord.User | None = None
    ) -> None:
        visit = await self.bot.look(interaction)
        player = visit.player
        if user and user.id != visit.user:
            # All DMs share one casino, and nobody else's play there is your business.
            other = await players.find(self.bot.db, visit.guild, user.id) if visit.guild else None
            if not other or not other.listed:
                raise Refusal("{name} has not played here.", name=words.name(user.display_name))
            player = other
        await self.bot.coach.freshen()
        with visit.aloud():
            season, career = await self._season(visit, player), await self._career(visit, player)
            screen = stats_view.stats(visit.casino, player, season, career)
            await visit.reply.send(screen, public=not visit.scope.is_guest)  # it shows a DM wallet

    async def _season(self, visit: Visit, player: Player) -> Season:
        db, season = self.bot.db, visit.casino.season
        tally = await tallies.of_season(db, visit.guild, season, player.id)
        points = await rounds.bankroll(db, player.id, season, tally.rounds // CHART_POINTS + 1)
        chart = None
        if points:
            points.append((int(visit.now), player.worth))
            chart = await self.bot.worker.run(
                jobs.bankroll_picture, points, *stats_view.chart_words()
            )
        tournaments, duels = await results.wins(db, player.id, season)
        return Season(tally, tournaments, duels, chart)

    async def _career(self, visit: Visit, player: Player) -> Career:
        db = self.bot.db
        return Career(
            await progress.read(db, visit.casino, player.id, visit.now),
            await grades.accuracy(db, visit.guild, player.id),
            await grades.costliest_habits(db, player.id, None, HABITS),
            (await purchases.titles_worn(db, [player.id])).get(player.id, ""),
        )

    async def badges(self, reply: Reply) -> None:
        visit = await self.bot.look(reply.interaction)
        await self.bot.coach.freshen()
        theirs = await progress.read(self.bot.db, visit.casino, visit.player.id, visit.now)
        await reply.send(progress_view.badges(theirs))

    @app_commands.command(description="See your past rounds, and where each chip went.")
    async def history(self, interaction: discord.Interaction) -> None:
        visit = await self.bot.look(interaction)
        await self.bot.coach.freshen()
        await visit.reply.send(await history_page(self.bot, visit.player, "rounds", 0))

    async def turned(self, reply: Reply, tab: str, at: str) -> None:
        visit = await self.bot.look(reply.interaction)
        await reply.update(await history_page(self.bot, visit.player, tab, int(at)))


async def history_page(
    bot: Holecard, player: Player, tab: str, at: int, to: str = view.ROUTE
) -> Screen:
    """`to` is the route of its buttons."""
    if tab == "ledger":
        size = view.ENTRIES_A_PAGE
        entries = await ledger.entries(bot.db, player.id, size + 1, at * size)
        return view.ledger(player, entries, at, to)
    size = view.ROUNDS_A_PAGE
    played = await rounds.history(bot.db, player.id, size + 1, at * size)
    explained = await review.explain(bot.worker, played[:size])
    return view.history(player, played, explained, at, bot.messages.faces, to)


async def setup(bot: Holecard) -> None:
    await bot.add_cog(Records(bot))
