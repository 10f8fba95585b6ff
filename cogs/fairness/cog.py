"""`/fair` and `/verify`."""

import asyncio
import re

import discord
from discord import app_commands

from bot.casino import players
from bot.casino.ledger import WALLET
from bot.chat.feature import SUGGEST_SECONDS, Feature
from bot.chat.scope import scope_of
from bot.chat.visit import Visit
from bot.client import Holecard
from bot.db import Row, Unavailable
from bot.engine import Message, Refusal, Text
from bot.rounds import shares
from bot.rounds import store as rounds
from bot.rounds.record import Record
from bot.tables import Session, betting
from bot.text import words
from cogs.blackjack.hooks import OtherGame
from cogs.fairness import jobs, views
from cogs.fairness.hooks import DealsRounds

SEED = re.compile(r"[A-Za-z0-9_.\- ]{1,32}")
"""What a seed may hold: no comma or colon, which separate the parts of a salt."""
BAD_SEED = Message("Use 1 to 32 letters, digits, spaces or `.-_` as a seed.")
ROUND_NUMBER = re.compile(r"(?:round)?[ #]*([0-9]{1,19})")
NO_SUCH_ROUND = Message("No round here has that number. `/history` shows yours.")


class Fairness(Feature):
    """The commands with which a player checks the shuffle."""

    @app_commands.command(description="Get the next shoe's hash before you bet.")
    @app_commands.describe(seed="Your own text to mix into shuffles, or: none")
    async def fair(self, interaction: discord.Interaction, seed: str | None = None) -> None:
        visit = await self.bot.look(interaction)
        player = visit.player
        if seed is not None:
            if not SEED.fullmatch(seed := seed.strip()):
                raise Refusal(BAD_SEED)
            seed = "" if seed.lower() == "none" else seed
            if seed != player.seed:  # a seed is kept with a wallet, but that lists nobody
                player = await self.bot.player(visit.guild, interaction.user)
                player = await players.set_seed(self.bot.db, player.id, seed)
        tables = []
        for name, session in await self._tables(visit):
            if not (await session.look()).announced:
                await session.change(betting.announce)
            tables.append((name, session.hashes))
        await visit.reply.send(views.fair(player.seed, tables))

    async def _tables(self, visit: Visit) -> list[tuple[Text, Session]]:
        """Name each table at which the player could bet from here."""
        pit, channel = self.bot.pit, visit.channel
        tables: list[tuple[Text, Session]] = [
            (Message("Solo"), pit.solo(visit.guild, visit.user, channel))
        ]
        if visit.guild:
            tables.append((Message("This channel's table"), pit.shared(visit.guild, channel)))
        for game in self.bot.features(OtherGame):
            found = await game.candidates(visit.player, channel)
            tables += [(each.name, each.session) for each in found]
        for feature in self.bot.features(DealsRounds):
            tables += await feature.tables_of(visit.player, channel)
        return tables

    @app_commands.command(description="Check that a round was dealt fairly.")
    @app_commands.describe(round="Its number in /history. Empty means your last")
    async def verify(self, interaction: discord.Interaction, round: str | None = None) -> None:
        visit = await self.bot.look(interaction)
        player, row = visit.player, await self._find(visit, round)
        record = shares.decode(player.id, row)
        if not record.boxes_of(player.id) and not await self._was_dealt_here(visit, record):
            raise Refusal(NO_SUCH_ROUND)
        if await self.bot.pit.is_secret(record):
            raise Refusal("That shoe is still in use. Try once it is shuffled or the table closes.")
        checked = await self.bot.worker.run(jobs.check_round, row, player.id)
        faces = self.bot.messages.faces
        features = self.bot.features(DealsRounds)
        more = [line for each in features for line in await each.proof_lines(record)]
        await visit.reply.send(views.verified(record, checked, player.seed, faces, more))

    @verify.autocomplete("round")
    async def suggest(
        self, interaction: discord.Interaction, typed: str
    ) -> list[app_commands.Choice[str]]:
        db = self.bot.db
        try:
            async with asyncio.timeout(SUGGEST_SECONDS):
                player = await players.find(db, scope_of(interaction).casino, interaction.user.id)
                nets = await rounds.latest(db, player.id, 25) if player else {}
        except (TimeoutError, Unavailable):
            return []
        return [
            app_commands.Choice(name=f"{id} ({words.signed(net)})", value=str(id))
            for id, net in nets.items()
            if typed.strip() in str(id)
        ]

    async def _find(self, visit: Visit, round: str | None) -> Row:
        """Find a round by its number, or else the player's last."""
        if round is None:
            latest = await rounds.latest(self.bot.db, visit.player.id, 1)
            if not (id := max(latest, default=0)):
                raise Refusal("You have no finished rounds. `/blackjack` deals one.")
        else:
            number = ROUND_NUMBER.fullmatch(round.strip().lower())
            if not number or (id := int(number[1])) >= 2**63:
                raise Refusal(NO_SUCH_ROUND)
        if row := await rounds.stored(self.bot.db, visit.guild, id):
            return row
        raise Refusal(NO_SUCH_ROUND)

    async def _was_dealt_here(self, visit: Visit, record: Record) -> bool:
        """Whether this channel saw it. A solo round has no channel, and may have been private."""
        if record.purse == WALLET:
            return record.channel == visit.channel
        features = self.bot.features(DealsRounds)
        return visit.channel in [await each.channel_of(record.purse) for each in features]


async def setup(bot: Holecard) -> None:
    await bot.add_cog(Fairness(bot))
