"""`/table`, and the routing of each press on a table's message."""

import asyncio
from functools import partial
from typing import Literal
from weakref import WeakValueDictionary

import discord
from discord import app_commands

from bot.chat.feature import PUBLIC, Feature, Handler
from bot.chat.reply import Reply
from bot.chat.table.scene import ROUTE, Views
from bot.client import Holecard
from bot.engine import Message, Refusal
from bot.tables import Outdated, Session, betting, taps
from cogs.blackjack import presses, solo
from cogs.blackjack.bet import Bet
from cogs.blackjack.hooks import OtherGame
from cogs.blackjack.press import Press, PressHandler
from cogs.blackjack.views import crowd, receipts, shared

_TAPS = {"move", "pick", "hint", "ask-insurance", "again", "play", "ask", "ask-new", "free"}
"""The actions that a repeated or stray tap must not set off."""
_OUT_OF_USE = Message("That button is no longer in use. `/help` lists the commands.")


class Blackjack(Bet, solo.Solo):
    """The commands and presses with which blackjack is played."""

    def __init__(self, bot: Holecard) -> None:
        super().__init__(bot)
        bot.messages.views |= {
            "seats": Views(shared.draw, receipts.draw),
            "crowd": Views(crowd.draw, receipts.draw),
        }
        self._in_order: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    def routes(self) -> dict[str, Handler]:
        return super().routes() | {ROUTE: self.pressed}

    @app_commands.command(description="Show this channel's table.", extras=PUBLIC)
    @app_commands.describe(kind="seats: six boxes, in turn. crowd: everyone at once, on one hand")
    @app_commands.guild_only()
    async def table(
        self, interaction: discord.Interaction, kind: Literal["seats", "crowd"] | None = None
    ) -> None:
        visit = await self.bot.look(interaction)
        session = self.bot.pit.shared(visit.guild, visit.channel)
        table = await session.look()
        if not table.is_open or kind not in (None, table.mode.name):
            visit.check_may_play()
            opening = partial(betting.open_table, kind=kind, channel=visit.channel)
            await visit.change(session, opening)
        await self.bot.messages.of(session).post(visit.reply)

    async def pressed(
        self, reply: Reply, kind: str, table: str, drawn: str, action: str, value: str = ""
    ) -> None:
        session, handlers = await self._find_table(reply, kind, int(table))
        if action not in handlers:
            raise Refusal(_OUT_OF_USE)
        seen = taps.Seen(int(drawn), reply.mark.moves)
        in_order = self._in_order.setdefault(reply.interaction.user.id, asyncio.Lock())
        is_tap = action in _TAPS or any(action in game.taps for game in self._games(kind))
        press = Press(self.bot, reply, session, seen, value, in_order, is_tap)
        is_stray = press.is_tap and press.is_stray()
        await press.come_back()
        try:
            await (reply.ignore() if is_stray else handlers[action](press))
        except Outdated as outdated:
            await press.show(*outdated.args, acted=False)

    async def _find_table(
        self, reply: Reply, kind: str, id: int
    ) -> tuple[Session, dict[str, PressHandler]]:
        """Find the table that a button names, and the handlers of its buttons."""
        guild, channel, *_ = reply.scope
        if kind == "solo":
            if id != reply.interaction.user.id:
                raise Refusal("That is someone else's hand. Start yours with `/blackjack`.")
            return self.bot.pit.solo(guild, id, channel), solo.PRESSES
        if kind == "shared":
            reply.scope.check_in_server()
            return self.bot.pit.shared(guild, channel), presses.AT_SHARED_TABLES
        for game in self._games(kind):
            session = self.bot.pit.game(guild, id, channel)
            await game.check_press(session)
            return session, presses.AT_SHARED_TABLES | game.presses()
        raise Refusal(_OUT_OF_USE)

    def _games(self, kind: str) -> list[OtherGame]:
        return [game for game in self.bot.features(OtherGame) if game.table_kind == kind]

    @Feature.listener()
    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        await self.bot.messages.deleted(event.guild_id or 0, event.channel_id, event.message_id)

    @Feature.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self.bot.pit.close_all(guild.id)


async def setup(bot: Holecard) -> None:
    await bot.add_cog(Blackjack(bot))
