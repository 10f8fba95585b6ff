"""Checking the shuffle."""

import asyncio
import re

import discord
from discord import app_commands

from bot.chat.scope import scope_of
from bot.chat.visit import Visit
from bot.client import Holecard
from bot.engine import Refusal, signed
from bot.rounds import proof
from bot.rounds.record import Record
from bot.store import Unavailable, players, rounds
from bot.tables import betting
from bot.views import fairness as view
from cogs.base import SUGGEST_SECONDS, Feature

SEED = re.compile(r"[A-Za-z0-9_.\- ]{1,32}")
"""No comma or colon, which separate the parts of a salt."""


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
        record = await self._find(visit, round)
        if await self.bot.pit.is_secret(record):
            raise Refusal(
                "That shoe is still in use, so its secret would give away cards. It is revealed "
                "at the next shuffle, or when the table closes."
            )
        try:
            proof.check(proof.proof_of(record))
            fault = None
        except Refusal as refusal:
            fault = refusal.message
        await visit.reply.send(view.verified(record, fault, self.bot.messages.faces))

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
                played = await rounds.history(db, player.id, 25)
        except (TimeoutError, Unavailable):
            return []
        nets = {str(each.record.id): each.record.net_of(player.id) for each in played}
        return [
            app_commands.Choice(name=f"{id} ({signed(net)})", value=id)
            for id, net in nets.items()
            if typed.strip() in id
        ]

    async def _find(self, visit: Visit, round: str | None) -> Record:
        if round is None:
            if played := await rounds.history(self.bot.db, visit.player.id, 1):
                return played[0].record
            raise Refusal("You have no finished round here yet. `/blackjack` deals one.")
        number = re.fullmatch(r"(?:round)?[ #]*([0-9]{1,19})", round.strip().lower())
        if number and int(number[1]) < 2**63:
            record = await rounds.find(self.bot.db, visit.guild, int(number[1]))
            if record and (visit.guild or record.boxes_of(visit.player.id)):
                return record
        raise Refusal("No finished round here has that number. `/history` shows yours.")


async def setup(bot: Holecard) -> None:
    await bot.add_cog(Fairness(bot))
