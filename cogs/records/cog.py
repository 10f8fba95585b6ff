"""The `/stats` and `/history` commands."""

import discord
from discord import app_commands

from bot.casino import ledger, players, tallies
from bot.casino.players import Player
from bot.chat.feature import PUBLIC, Feature, Handler
from bot.chat.reply import Reply
from bot.chat.screen import Screen
from bot.chat.visit import Visit
from bot.client import Holecard
from bot.engine import Refusal, Text
from bot.rounds import store as rounds
from bot.text import words
from cogs.coach import review
from cogs.coach import store as grades
from cogs.coach.cog import Coach
from cogs.leaderboard.hooks import Titles, titles_of
from cogs.progress import store as progress
from cogs.progress import views as progress_view
from cogs.records import jobs
from cogs.records import views as view
from cogs.records.hooks import RecordSource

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
        await self.bot.feature(Coach).grader.freshen()
        with visit.aloud():
            record = await self._read_stats(visit, player)
            is_own = player is visit.player
            screen = view.record(visit.casino, player, record, with_mistakes=is_own)
            await visit.reply.send(screen, public=visit.may_show_records)

    async def _read_stats(self, visit: Visit, player: Player) -> view.Stats:
        bot, db, season = self.bot, self.bot.db, visit.casino.season
        tally = await tallies.of_season(db, visit.guild, season, player.id)
        points = await rounds.bankroll(db, player.id, season, tally.rounds // CHART_POINTS + 1)
        chart = None
        if points:
            points.append((int(visit.now), player.worth))
            chart = await bot.worker.run(jobs.bankroll_picture, points, *view.chart_words())
        added: list[Text] = []
        for source in bot.features(RecordSource):
            added += await source.stats_lines(player, season)
        return view.Stats(
            (await titles_of(bot.features(Titles), [player.id])).get(player.id, ""),
            await progress.read(db, visit.casino, player.id, visit.now),
            await grades.accuracy(db, visit.guild, player.id),
            (await grades.habits(db, player.id))[:HABITS],
            tally,
            added,
            chart,
        )

    async def badges(self, reply: Reply) -> None:
        visit = await self.bot.look(reply.interaction)
        await self.bot.feature(Coach).grader.freshen()
        theirs = await progress.read(self.bot.db, visit.casino, visit.player.id, visit.now)
        await reply.send(progress_view.badges(theirs))

    @app_commands.command(description="See your past rounds and payments.")
    async def history(self, interaction: discord.Interaction) -> None:
        visit = await self.bot.look(interaction)
        await self.bot.feature(Coach).grader.freshen()
        await visit.reply.send(await history_page(self.bot, visit.player, "rounds", 0))

    async def turned(self, reply: Reply, tab: str, at: str) -> None:
        visit = await self.bot.look(reply.interaction)
        await reply.update(await history_page(self.bot, visit.player, tab, int(at)))


async def history_page(
    bot: Holecard, player: Player, tab: str, at: int, to: str = view.ROUTE
) -> Screen:
    """Draw a page of rounds or of the ledger. Staff give `to`, the route of their own buttons."""
    screen = await _rounds_or_ledger(bot, player, tab, at, to)
    sources = [] if to == view.ROUTE else bot.features(RecordSource)
    added = [button for source in sources for button in await source.staff_buttons(player)]
    return screen._replace(rows=[*screen.rows, added])


async def _rounds_or_ledger(bot: Holecard, player: Player, tab: str, at: int, to: str) -> Screen:
    if tab == "ledger":
        size = view.ENTRIES_A_PAGE
        entries = await ledger.entries(bot.db, player.id, size + 1, at * size)
        return view.ledger(player, entries, at, to)
    size = view.ROUNDS_A_PAGE
    played = await rounds.history(bot.db, player.id, size + 1, at * size)
    explained = await review.explain(bot.worker, played[:size])
    games = {
        each.record.id: name
        for each in played[:size]
        for source in bot.features(RecordSource)
        if (name := await source.game_name(each.record))
    }
    return view.history(player, played, explained, games, at, bot.messages.faces, to)


async def setup(bot: Holecard) -> None:
    await bot.add_cog(Records(bot))
