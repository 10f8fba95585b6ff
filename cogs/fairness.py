"""Checking the shuffle."""

import asyncio
import re

import discord
from discord import app_commands

from bot.chat.scope import scope_of
from bot.chat.visit import Visit
from bot.client import Holecard
from bot.coach import jobs
from bot.engine import Message, Refusal
from bot.store import Unavailable, players, rounds, shares
from bot.store.driver import Row
from bot.tables import betting
from bot.views import fairness as view
from bot.views import words
from cogs.base import SUGGEST_SECONDS, Feature

SEED = re.compile(r"[A-Za-z0-9_.\- ]{1,32}")
"""No comma or colon, which separate the parts of a salt."""
NO_SUCH_ROUND = Message("No finished round here has that number. `/history` shows yours.")


class Fairness(Feature):
    @app_commands.command(description="See the shoes' hashes, and add a seed of your own.")
    @app_commands.describe(seed="Up to 32 letters and digits to mix into your shuffles, or: none")
    async def fair(self, interaction: discord.Interaction, seed: str | None = None) -> None:
        visit, pit = await self.bot.look(interaction), self.bot.pit
        player = visit.player
        if seed is not None:
            if not SEED.fullmatch(seed := seed.strip()):
                raise Refusal(
                    "A seed is 1 to 32 letters, digits, spaces, dots, dashes or underscores."
                )
            seed = "" if seed.lower() == "none" else seed
            if seed != player.seed:  # a seed is kept with a wallet, but that lists nobody
                player = await self.bot.player(visit.guild, interaction.user)
                player = await players.set_seed(self.bot.db, player.id, seed)
        solo = pit.solo(visit.guild, visit.user, visit.channel)
        shared = pit.shared(visit.guild, visit.channel) if visit.guild else None
        for session in filter(None, (solo, shared)):
            if not (await session.look()).announced:
                await session.change(betting.announce)
        await visit.reply.send(view.fair(player.seed, solo.table, shared.table if shared else None))

    @app_commands.command(description="Reveal a round's shoe, and deal the round again from it.")
    @app_commands.describe(round="A round's number from /history; by default, your last")
    async def verify(self, interaction: discord.Interaction, round: str | None = None) -> None:
        visit = await self.bot.look(interaction)
        player, row = visit.player, await self._find(visit, round)
        record = shares.decode(player.id, row)
        if not visit.guild and not record.boxes_of(player.id):  # all DMs share one casino
            raise Refusal(NO_SUCH_ROUND)
        if await self.bot.pit.is_secret(record):
            raise Refusal(
                "That shoe is still in use, so its secret would give away cards. It is revealed "
                "at the next shuffle, or when the table closes."
            )
        checked = await self.bot.worker.run(jobs.check_round, row, player.id)
        await visit.reply.send(view.verified(record, checked, player.seed, self.bot.messages.faces))

    @verify.autocomplete("round")
    async def suggest(
        self, interaction: discord.Interaction, typed: str
    ) -> list[app_commands.Choice[str]]:
        db = self.bot.db
        try:
            async with asyncio.timeout(SUGGEST_SECONDS):
                player = await players.find(db, scope_of(interaction).casino, interaction.user.id)
                if not player:
                    return []
                nets = await rounds.latest(db, player.id, 25)
        except (TimeoutError, Unavailable):
            return []
        return [
            app_commands.Choice(name=f"{id} ({words.signed(net)})", value=str(id))
            for id, net in nets.items()
            if typed.strip() in str(id)
        ]

    async def _find(self, visit: Visit, round: str | None) -> Row:
        id = await self._last_round(visit) if round is None else _read_number(round)
        if row := await rounds.stored(self.bot.db, visit.guild, id):
            return row
        raise Refusal(NO_SUCH_ROUND)

    async def _last_round(self, visit: Visit) -> int:
        if nets := await rounds.latest(self.bot.db, visit.player.id, 1):
            return max(nets)
        raise Refusal("You have no finished round here yet. `/blackjack` deals one.")


def _read_number(round: str) -> int:
    number = re.fullmatch(r"(?:round)?[ #]*([0-9]{1,19})", round.strip().lower())
    if not number or int(number[1]) >= 2**63:
        raise Refusal(NO_SUCH_ROUND)
    return int(number[1])


async def setup(bot: Holecard) -> None:
    await bot.add_cog(Fairness(bot))
