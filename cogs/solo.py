"""`/blackjack`: a hand of one's own."""

import discord
from discord import app_commands

from bot.engine import Message
from bot.tables import Draft, Old, betting
from cogs.base import PUBLIC, Feature
from cogs.bet_options import SIDE_BET_OPTIONS, side_bets_in, suggest
from cogs.presses import bettor

STILL_OPEN = Message("You have this hand to finish first, so nothing new was bet.")


class Solo(Feature):
    @app_commands.command(description="Play a hand of blackjack on your own, now.", extras=PUBLIC)
    @app_commands.describe(
        bet="Such as 100, 1.5k, half or all",
        bet2="A bet on a second box, where the rules allow it",
        bet3="A bet on a third box, where the rules allow it",
        **SIDE_BET_OPTIONS,
    )
    async def blackjack(
        self,
        interaction: discord.Interaction,
        bet: str,
        bet2: str | None = None,
        bet3: str | None = None,
        pairs: str | None = None,
        poker: str | None = None,
    ) -> None:
        visit = await bettor(self.bot, interaction)
        session = self.bot.pit.solo(visit.guild, visit.user, visit.channel)

        def deal(draft: Draft) -> None:
            if draft.table.in_play:
                raise Old
            visit.check_may_play()
            betting.play_solo(draft, visit.player.id, [bet, bet2, bet3], side_bets_in(interaction))

        try:
            await visit.change(session, deal)
        except Old:
            await self.bot.messages.of(session).post(visit.reply, note=STILL_OPEN)
        else:
            await self.bot.messages.of(session).post(visit.reply, keep_last=True)

    @blackjack.autocomplete("bet")
    @blackjack.autocomplete("bet2")
    @blackjack.autocomplete("bet3")
    async def suggest_bet(
        self, interaction: discord.Interaction, typed: str
    ) -> list[app_commands.Choice[str]]:
        return await suggest(self.bot, interaction, typed)
