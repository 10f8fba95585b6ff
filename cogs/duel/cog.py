"""`/duel`, and what it adds to the screens of other features."""

import discord
from discord import app_commands

from bot.casino import Casino
from bot.casino.ledger import WALLET
from bot.casino.outbox import Intent
from bot.casino.players import Player
from bot.chat.feature import PUBLIC, Feature
from bot.chat.sending import Handler
from bot.chat.table.scene import Views
from bot.chat.visit import Visit
from bot.client import Holecard
from bot.engine import Message, Refusal, Text
from bot.rounds.record import Record
from bot.tables import Session
from cogs.blackjack.hooks import OtherGame, PressHandler
from cogs.duel import presses, rules, stakes, stakes_offers, store, views
from cogs.duel.house import House
from cogs.duel.mode import DUEL, OVER, duel_of, is_duel
from cogs.duel.outages import Outages
from cogs.duel.review.cog import Reviews
from cogs.duel.review_story import read_story
from cogs.duel.rules import Duel
from cogs.duel.strengths import Strength
from cogs.fairness.hooks import DealsRounds
from cogs.guide.hooks import InHelp, Section
from cogs.records.hooks import RecordSource


class Duels(Feature, OtherGame, InHelp, DealsRounds, RecordSource):
    """Opens duels, and takes the presses on their tables."""

    table_kind = DUEL.route
    taps = ("wager", "resign", "rematch", "open")

    @app_commands.command(
        description="Play five rounds against someone, or against the house.", extras=PUBLIC
    )
    @app_commands.describe(user="Whom to challenge", stake="What each of you puts up, if anything")
    async def duel(
        self,
        interaction: discord.Interaction,
        user: discord.User | None = None,
        stake: str | None = None,
    ) -> None:
        visit = await self.bot.look(interaction)
        if not (user or stake):
            await self._play_the_house(visit)
            return
        if visit.scope.is_dm:
            raise Refusal("Here you can only play the house. Use `/duel` on its own.")
        visit, rival, amount = await stakes_offers.check(self.bot, visit, user, stake)
        await presses.post(self.bot, visit, Duel(visit.player.id, rival, amount))

    async def _play_the_house(self, visit: Visit) -> None:
        """Begin a duel against the house, or show the one that the player has open here."""
        session = await self._open_duel(visit.player, visit.channel)
        if session and (duel_of(session.table).house or session.place.channel == visit.channel):
            await self.bot.messages.of(session).post(visit.reply)
            return
        visit.check_may_play()
        visit = await self.bot.visit(visit.reply.interaction)
        house = await store.house(self.bot.db, visit.guild)
        duel = Duel(visit.player.id, house, strength=Strength.BEGINNER)
        await presses.post(self.bot, visit, duel)

    async def _open_duel(self, player: Player, channel: int) -> Session | None:
        if not (id := await store.open_duel(self.bot.db, player.id)):
            return None
        session = self.bot.pit.game(player.guild, id, channel)
        return session if is_duel(await session.look()) else None

    def outbox_kinds(self) -> dict[str, Handler]:
        return {stakes.START: self._ping}

    async def _ping(self, intent: Intent) -> None:
        if users := await store.users_playing(self.bot.db, intent.key):
            await self.bot.poster.post(intent, int(intent.destination), views.begun(users), users)

    def presses(self) -> dict[str, PressHandler]:
        return presses.PRESSES

    async def check_press(self, session: Session) -> None:
        if not is_duel(await session.look()):
            raise Refusal(OVER)

    def help_commands(self, casino: Casino, *, in_server: bool) -> dict[Section, list[str]]:
        return {"play": ["/duel"]}

    async def stats_lines(self, player: Player, season: int) -> list[Text]:
        won, played = await store.wins(self.bot.db, player.id, season)
        return [views.record(won, played)] if played else []

    async def game_name(self, record: Record) -> Text | None:
        is_ours = record.purse != WALLET and await self.channel_of(record.purse) is not None
        return Message("duel") if is_ours else None

    async def channel_of(self, purse: int) -> int | None:
        return await store.channel_of(self.bot.db, purse)

    async def tables_of(self, player: Player, channel: int) -> list[tuple[Text, Session]]:
        session = await self._open_duel(player, channel)
        return [(views.NAME, session)] if session else []

    async def proof_lines(self, record: Record) -> list[Text]:
        """Show, with a duel's first round, how its secret picked who began."""
        if record.is_crowd or record.purse != record.channel:
            return []
        duel = (await self.bot.pit.shared(record.guild, record.purse).look()).state
        if not (isinstance(duel, Duel) and duel.salt and duel.first_round == record.id):
            return []
        return [views.who_began(duel.salt, rules.deciding_card(record.deal.shoe.secret, duel.salt))]


async def setup(bot: Holecard) -> None:
    bot.messages.views[DUEL.name] = Views(views.draw)
    bot.pit.subscribe(House(bot.worker, bot.pit.background))
    await bot.add_cog(Duels(bot))
    await bot.add_cog(Outages(bot))
    await bot.add_cog(Reviews(bot, read_story))
