"""`/tournament`. Its buttons are in `cogs.presses`."""

from contextlib import suppress

import discord
from discord import app_commands
from discord.ext import commands

from bot.casino.amounts import Bounds, read_amount
from bot.casino.contests import MOST_ROUNDS, USUAL_ROUNDS, State, Terms
from bot.casino.waits import read_wait
from bot.chat import failures
from bot.chat.visit import Visit
from bot.client import Holecard
from bot.engine import CHIP, Message, Refusal
from bot.engine.rules import HIGHEST_LIMIT
from bot.store import contests as stored
from bot.tables import Draft, Session, contests, lobby
from bot.views import contest as view
from cogs.base import PUBLIC, Feature
from cogs.duel import member_stake

_ANY_AMOUNT = Bounds(least=0, most=HIGHEST_LIMIT * CHIP)


@app_commands.guild_only()
class Tournament(
    Feature,
    commands.GroupCog,
    group_name="tournament",
    group_description="A contest in which everyone gets the same cards.",
):
    @app_commands.command(description="Open a tournament's lobby in this channel.", extras=PUBLIC)
    @app_commands.describe(
        rounds="How many rounds to play; 10 if left out",
        prize="Staff only: chips that the house adds to the pool",
        buy_in="What each player pays into the pool",
        starts_in="Such as 10m or 2h; 5 minutes if left out",
        role="Staff only: a role for the winner",
    )
    async def start(
        self,
        interaction: discord.Interaction,
        rounds: app_commands.Range[int, 1, MOST_ROUNDS] = USUAL_ROUNDS,
        prize: str | None = None,
        buy_in: str | None = None,
        starts_in: str = "5m",
        role: discord.Role | None = None,
    ) -> None:
        visit = await self.bot.look(interaction)
        visit.check_may_play()
        visit.scope.check_has_bot()
        is_staff = interaction.permissions.manage_guild
        added = read_amount(prize or "0", _ANY_AMOUNT, visit.casino.chip_name)
        if (added or role) and not is_staff:
            raise Refusal(
                "Only owners and staff can add a prize, a role or a repeat. "
                "`buy_in:` makes a pool from the players' own chips."
            )
        if is_staff:
            price = read_amount(buy_in or "0", _ANY_AMOUNT, visit.casino.chip_name)
        else:
            price = member_stake(visit, buy_in, _ANY_AMOUNT)
        starts_at = int(visit.now) + read_wait(starts_in)
        visit = await self.bot.visit(interaction)
        terms = Terms(
            host=visit.player.id,
            starts_at=starts_at,
            rounds=rounds,
            buy_in=price,
            prize=added,
            role=role.id if role else 0,
            capped=not is_staff,
        )

        def open_lobby(draft: Draft) -> None:
            lobby.open_lobby(draft, visit.channel, terms)

        session = self.bot.pit.contest(visit.guild, visit.cause, visit.channel)
        await visit.change(session, open_lobby)
        await self.bot.messages.of(session).post(visit.reply)

    @app_commands.command(description="See who is ahead in this channel's tournament.")
    async def standings(self, interaction: discord.Interaction) -> None:
        visit = await self.bot.look(interaction)
        scene = self.bot.messages.of(await self._latest(visit)).scene
        await visit.reply.send(view.overview(scene, visit.player.id))

    @app_commands.command(description="Call off this channel's tournament, and return the buy-ins.")
    async def cancel(self, interaction: discord.Interaction) -> None:
        visit = await self.bot.look(interaction)
        session = await self._latest(visit)
        is_staff = interaction.permissions.manage_guild

        def call_off(draft: Draft) -> None:
            contest = draft.table.contest
            assert contest
            if contest.is_over or draft.table.is_decided:
                raise Refusal("Its last round has been played, so it cannot be called off.")
            # A host who is losing must not be able to get their buy-in back.
            is_hosts_own = contest.state is State.LOBBY and contest.terms.host == visit.player.id
            if not (is_staff or is_hosts_own):
                raise Refusal("Its host can call it off until it begins. After that, ask staff.")
            contests.call_off(draft)

        await visit.change(session, call_off)
        self.bot.messages.changed(session)
        await visit.reply.say(Message("It was called off, and every buy-in was returned."))

    async def _latest(self, visit: Visit) -> Session:
        id = await stored.latest_tournament(self.bot.db, visit.guild, visit.channel)
        if not id:
            raise Refusal("This channel has no tournament. `/tournament start` opens one.")
        session = self.bot.pit.contest(visit.guild, id, visit.channel)
        await session.look()
        return session

    @Feature.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._call_off_in(channel.id)

    @Feature.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self._call_off_in(event.thread_id)

    @Feature.listener()
    async def on_ready(self) -> None:
        """A channel may have been deleted, or the bot removed, while it was away."""
        for session in self.bot.pit.contests():
            if await self._is_gone(session):
                await self.bot.pit.close(session)

    async def _call_off_in(self, channel: int) -> None:
        for session in self.bot.pit.contests():
            if channel in (session.place.channel, session.table.parent):
                await self.bot.pit.close(session)

    async def _is_gone(self, session: Session) -> bool:
        guild, channel = self.bot.get_guild(session.key.guild), session.place.channel
        if not guild:
            return True
        if guild.unavailable or guild.get_channel_or_thread(channel):
            return False
        with suppress(*failures.FAILURES):  # in doubt, it goes on
            try:
                await guild.fetch_channel(channel)
            except discord.NotFound:
                return True
        return False


async def setup(bot: Holecard) -> None:
    await bot.add_cog(Tournament(bot))
