"""Playing: the commands that bet and deal. Their buttons are in `cogs.presses`."""

import asyncio
from contextlib import suppress
from typing import Any, cast
from weakref import WeakValueDictionary

import discord
from discord import app_commands

from bot.casino.amounts import Bounds, read_amount, suggestions
from bot.chat.reply import Reply
from bot.chat.router import Handler
from bot.chat.scope import scope_of
from bot.client import Holecard
from bot.engine import CHIP, SIDE_BETS, Message, Refusal
from bot.store import players
from bot.tables import Draft, Key, Old, betting, taps
from bot.views import scene, shared, words
from cogs.base import PUBLIC, SUGGEST_SECONDS, Feature
from cogs.presses import ACTIONS, Press, bettor

STILL_OPEN = Message("You have this hand to finish first, so nothing new was bet.")
_SIDE_BETS = {bet.option: f"A side bet. {bet.about}" for bet in SIDE_BETS.values()}


class Blackjack(Feature):
    def __init__(self, bot: Holecard) -> None:
        super().__init__(bot)
        self._in_order: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    def routes(self) -> dict[str, Handler]:
        return {scene.ROUTE: self.pressed}

    @app_commands.command(description="Play a hand of blackjack on your own, now.", extras=PUBLIC)
    @app_commands.describe(
        bet="Such as 100, 1.5k, half or all",
        bet2="A bet on a second box, where the rules allow it",
        bet3="A bet on a third box, where the rules allow it",
        **_SIDE_BETS,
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
            betting.play_solo(draft, visit.player.id, [bet, bet2, bet3], _side_bets(interaction))

        try:
            await visit.change(session, deal)
        except Old:
            await self.bot.messages.of(session).post(visit.reply, note=STILL_OPEN)
        else:
            await self.bot.messages.of(session).post(visit.reply, keep_last=True)

    @app_commands.command(description="Put chips on this channel's table, to play with friends.")
    @app_commands.describe(
        amount="Such as 100, 1.5k, half or all", box="Which of the six boxes", **_SIDE_BETS
    )
    @app_commands.guild_only()
    async def bet(
        self,
        interaction: discord.Interaction,
        amount: str,
        box: app_commands.Range[int, 1, 6] | None = None,
        pairs: str | None = None,
        poker: str | None = None,
    ) -> None:
        visit = await bettor(self.bot, interaction)
        visit.check_may_play()
        session, player = self.bot.pit.shared(visit.guild, visit.channel), visit.player.id

        def bet(draft: Draft) -> str | None:
            was_open = draft.table.is_open  # a closed table's message is not one to go back to
            number = betting.add(draft, player, amount, box, _side_bets(interaction))
            chips = words.chips(draft.casino, draft.table.stacks[number].amount)
            receipt = f"You have {chips} on box {number}. Press **Deal** on the table when ready."
            return receipt if was_open else None

        receipt = await visit.change(session, bet)
        await self.bot.messages.of(session).post_unless_in_view(visit.reply, receipt)

    @app_commands.command(description="Show this channel's table.", extras=PUBLIC)
    @app_commands.guild_only()
    async def table(self, interaction: discord.Interaction) -> None:
        visit = await self.bot.look(interaction)
        session = self.bot.pit.shared(visit.guild, visit.channel)
        if not (await session.look()).is_open:
            visit.check_may_play()
            await visit.change(session, betting.open_table)
        await self.bot.messages.of(session).post(visit.reply)

    @blackjack.autocomplete("bet")
    @blackjack.autocomplete("bet2")
    @blackjack.autocomplete("bet3")
    @bet.autocomplete("amount")
    async def suggest(
        self, interaction: discord.Interaction, typed: str
    ) -> list[app_commands.Choice[str]]:
        scope = scope_of(interaction)
        try:
            async with asyncio.timeout(SUGGEST_SECONDS):
                casino = await self.bot.casinos.get(scope.casino)
                player = await players.find(self.bot.db, scope.casino, interaction.user.id)
        except (TimeoutError, Refusal):
            return []
        wallet = player.balance if player else casino.starting_chips * CHIP
        on_box = self._on_box(interaction, player.id) if player else 0
        rules = casino.rules_in(scope.channel, scope.parent)
        bounds = Bounds.of_bet(rules, wallet, on_box)
        for earlier in _earlier_bets(interaction):
            with suppress(Refusal):  # it has a complaint of its own
                amount = read_amount(earlier, bounds, casino.chip_name)
                bounds = bounds._replace(spoken_for=bounds.spoken_for + amount)
        found = suggestions(typed, bounds, casino.chip_name)
        return [app_commands.Choice(name=label, value=value) for value, label in found.items()]

    def _on_box(self, interaction: discord.Interaction, player: int) -> int:
        """The chips that a half-typed `/bet` would be added to."""
        scope = scope_of(interaction)
        session = self.bot.pit.sessions.get(Key(scope.casino, scope.channel))
        if interaction.command is not self.bet or not session or not session.is_loaded:
            return 0
        table = session.table
        own = table.boxes_of(player)
        box = interaction.namespace.box or table.seat(player).box or 0
        return table.stacks[box].amount if box in own else 0

    async def pressed(
        self, reply: Reply, kind: str, table: str, drawn: str, action: str, value: str = ""
    ) -> None:
        interaction, pit = reply.interaction, self.bot.pit
        guild, channel, *_ = scope_of(interaction)
        if kind == "shared":
            scope_of(interaction).check_in_server()
            session = pit.shared(guild, channel)
        elif int(table) == interaction.user.id:
            session = pit.solo(guild, interaction.user.id, channel)
        else:
            raise Refusal("That is someone else's hand. `/blackjack` deals you your own.")
        seen = taps.Seen(int(drawn), shared.moves_shown(reply.footer))
        in_order = self._in_order.setdefault(interaction.user.id, asyncio.Lock())
        press = Press(self.bot, reply, session, seen, value, in_order)
        await press.come_back()
        try:
            await ACTIONS[action](press)
        except Old as old:
            await press.catch_up(old)

    @Feature.listener()
    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        await self.bot.messages.deleted(event.guild_id or 0, event.channel_id, event.message_id)

    @Feature.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self.bot.pit.close_all(guild.id)


def _side_bets(interaction: discord.Interaction) -> dict[str, str]:
    given = interaction.namespace
    return {name: given[bet.option] for name, bet in SIDE_BETS.items() if bet.option in given}


def _earlier_bets(interaction: discord.Interaction) -> list[str]:
    """What a half-typed `/blackjack` puts on the boxes before the one being typed."""
    options = cast(dict[str, Any], interaction.data)["options"]
    [typing] = [option["name"] for option in options if option.get("focused")]
    earlier = {"bet2": ("bet",), "bet3": ("bet", "bet2")}.get(typing, ())
    return [interaction.namespace[name] for name in earlier if name in interaction.namespace]


async def setup(bot: Holecard) -> None:
    await bot.add_cog(Blackjack(bot))
