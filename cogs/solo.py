"""`/blackjack`: a hand of one's own."""

import discord
from discord import app_commands

from bot.engine import Message
from bot.store.players import Player
from bot.tables import Draft, Old, betting
from bot.views import forms, solo_bets
from cogs.base import PUBLIC, Feature
from cogs.bet_options import SIDE_BET_OPTIONS, side_bets_in, suggest
from cogs.presses import bettor

STILL_OPEN = Message("You have this hand to finish first, so nothing new was bet.")


class _NoBet(Exception):
    """There is no bet to deal, so chips are offered instead."""


def _last_bet(draft: Draft, player: Player) -> tuple[list[int], dict[str, int]]:
    seat = draft.table.seat(player.id)
    same = solo_bets.repeats_of(seat, draft.table.rules)[0]
    if not seat.last_bets or not same.is_open_to(player):
        raise _NoBet
    return forms.unpack(same.packed)


class Solo(Feature):
    @app_commands.command(description="Play a hand of blackjack on your own, now.", extras=PUBLIC)
    @app_commands.describe(
        bet="Such as 100, 1.5k, half or all. Leave it out to repeat your last bet",
        bet2="A bet on a second box, where the rules allow it",
        bet3="A bet on a third box, where the rules allow it",
        private="Show this game to you alone",
        **SIDE_BET_OPTIONS,
    )
    async def blackjack(
        self,
        interaction: discord.Interaction,
        bet: str | None = None,
        bet2: str | None = None,
        bet3: str | None = None,
        pairs: str | None = None,
        poker: str | None = None,
        private: bool = False,
    ) -> None:
        visit = await bettor(self.bot, interaction)
        session = self.bot.pit.solo(visit.guild, visit.user, visit.channel)
        player, typed, side_bets = visit.player, [bet, bet2, bet3], side_bets_in(interaction)

        def deal(draft: Draft) -> None:
            if draft.table.in_play:
                raise Old
            visit.check_may_play()
            if solo_bets.is_broke(player, draft.table.rules):
                raise _NoBet
            draft.table.private = private
            if any(typed):
                betting.play_solo(draft, player.id, typed, side_bets)
            else:
                bets, beside = _last_bet(draft, player)
                betting.play_solo(draft, player.id, bets, {**beside, **side_bets})

        try:
            await visit.change(session, deal)
        except _NoBet:
            rules = visit.casino.rules_in(visit.channel, visit.parent)
            await visit.reply.send(solo_bets.offer(visit.casino, rules, player, private=private))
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
