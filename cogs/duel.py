"""`/duel`: a contest for two."""

from contextlib import suppress

import discord
from discord import app_commands

from bot.casino import gifts
from bot.casino.amounts import Bounds, read_amount
from bot.casino.contests import DUEL_ROUNDS, DUEL_WAIT_SECONDS, Terms
from bot.chat import failures
from bot.chat.visit import Visit
from bot.chat.wording import aloud
from bot.client import Holecard
from bot.engine import Message, Refusal
from bot.store import players
from bot.tables import Draft, lobby
from cogs.base import PUBLIC, Feature


class Duel(Feature):
    @app_commands.command(
        description="Challenge someone to five rounds on the same cards.", extras=PUBLIC
    )
    @app_commands.describe(user="Whom to challenge", stake="What each of you puts up, if anything")
    @app_commands.guild_only()
    async def duel(
        self, interaction: discord.Interaction, user: discord.User, stake: str | None = None
    ) -> None:
        visit = await self.bot.look(interaction)
        visit.check_may_play()
        visit.scope.check_has_bot()
        buy_in = member_stake(visit, stake, Bounds(visit.player.balance, least=0))
        await self._check_rival(visit, user)
        visit = await self.bot.visit(interaction)
        rival = await self.bot.player(visit.guild, user)
        ends = int(visit.now) + DUEL_WAIT_SECONDS
        terms = Terms(visit.player.id, ends, DUEL_ROUNDS, buy_in, invited=rival.id)

        def challenge(draft: Draft) -> None:
            lobby.open_lobby(draft, visit.channel, terms)
            lobby.join(draft, terms.host)

        session = self.bot.pit.contest(visit.guild, visit.cause, visit.channel)
        await visit.change(session, challenge)
        await self.bot.messages.of(session).post(visit.reply)
        await _call(visit, user)

    async def _check_rival(self, visit: Visit, user: discord.User) -> None:
        if user.id == visit.user:
            raise Refusal("It takes two. Pick someone else, or play `/blackjack`.")
        if not isinstance(user, discord.Member):
            raise Refusal("They are not in this server. Pick someone who is.")
        rival = await self.bot.look_up(visit.guild, user)
        # Breaks and erasures are private, so the cause is not given.
        if visit.now < rival.break_until or await players.is_erased(self.bot.db, rival):
            raise Refusal("They cannot be challenged at the moment.")


def member_stake(visit: Visit, typed: str | None, bounds: Bounds) -> int:
    """A buy-in that one member may win from another."""
    stake = read_amount(typed, bounds, visit.casino.chip_name) if typed else 0
    if stake:
        made_at = visit.reply.interaction.user.created_at.timestamp()
        gifts.check_contender(visit.casino, made_at, visit.now)
        gifts.check_stake(visit.casino, stake)
    return stake


async def _call(visit: Visit, user: discord.User) -> None:
    """A name in an embed notifies nobody."""
    text = Message("{player} you have been challenged to a duel.", player=user.mention)
    with suppress(*failures.FAILURES), aloud(visit.casino):
        await visit.reply.interaction.followup.send(
            str(text),
            allowed_mentions=discord.AllowedMentions(users=[user]),
        )


async def setup(bot: Holecard) -> None:
    await bot.add_cog(Duel(bot))
