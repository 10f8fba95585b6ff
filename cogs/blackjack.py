"""Playing: the commands that bet and deal. Their buttons are in `cogs.presses`."""

import asyncio
from functools import partial
from typing import Literal
from weakref import WeakValueDictionary

import discord
from discord import app_commands

from bot.chat.reply import Reply
from bot.chat.router import Handler
from bot.chat.scope import scope_of
from bot.client import Holecard
from bot.engine import Message, Refusal
from bot.tables import Draft, betting, taps
from bot.views import scene, shared, words
from cogs.base import PUBLIC, Feature
from cogs.bet_options import SIDE_BET_OPTIONS, side_bets_in, suggest, table_for
from cogs.presses import Press, bettor, handle
from cogs.solo import Solo


class Blackjack(Solo):
    def __init__(self, bot: Holecard) -> None:
        super().__init__(bot)
        self._in_order: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    def routes(self) -> dict[str, Handler]:
        return {scene.ROUTE: self.pressed}

    @app_commands.command(description="Put chips on this channel's table, to play with friends.")
    @app_commands.describe(
        amount="Such as 100, 1.5k, half or all", box="Which of the six boxes", **SIDE_BET_OPTIONS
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
        session, player = await table_for(self.bot, visit.player, visit.channel), visit.player.id

        def bet(draft: Draft) -> Message | None:
            table, was_open = draft.table, draft.table.is_open
            number = betting.add(draft, player, amount, box, side_bets_in(interaction))
            chips = words.chips(draft.casino, table.stacks[number].amount)
            if not was_open:  # a closed table's message is not one to go back to
                return None
            if table.in_play:
                return Message(
                    "{chips} on box {box} is held for the next round. **Leave** takes it back.",
                    chips=chips,
                    box=number,
                )
            return Message(
                "You have {chips} on box {box}. Press **Deal** on the table when ready.",
                chips=chips,
                box=number,
            )

        receipt = await visit.change(session, bet)
        message = self.bot.messages.of(session)
        if session.table.mode.is_crowd:
            await message.post_unless_in_view(visit.reply, receipt, is_given=False)
            await message.answer_aside(visit.reply)
        else:
            await message.post_unless_in_view(visit.reply, receipt)

    @app_commands.command(description="Show this channel's table.", extras=PUBLIC)
    @app_commands.describe(kind="seats: six boxes, in turn. crowd: everyone at once, on one hand")
    @app_commands.guild_only()
    async def table(
        self, interaction: discord.Interaction, kind: Literal["seats", "crowd"] | None = None
    ) -> None:
        visit = await self.bot.look(interaction)
        session = self.bot.pit.shared(visit.guild, visit.channel)
        table = await session.look()
        if not table.is_open or kind not in (None, table.kind):
            visit.check_may_play()
            await visit.change(
                session, partial(betting.open_table, kind=kind, channel=visit.channel)
            )
        await self.bot.messages.of(session).post(visit.reply)

    @bet.autocomplete("amount")
    async def suggest_amount(
        self, interaction: discord.Interaction, typed: str
    ) -> list[app_commands.Choice[str]]:
        return await suggest(self.bot, interaction, typed)

    async def pressed(
        self, reply: Reply, kind: str, table: str, drawn: str, action: str, value: str = ""
    ) -> None:
        interaction, pit = reply.interaction, self.bot.pit
        guild, channel, *_ = scope_of(interaction)
        if kind == "shared":
            scope_of(interaction).check_in_server()
            session = pit.shared(guild, channel)
        elif kind == "contest":
            session = pit.contest(guild, int(table), channel)
            if not (await session.look()).contest:
                raise Refusal("That one is over. `/tournament start` or `/duel` opens another.")
        elif int(table) == interaction.user.id:
            session = pit.solo(guild, interaction.user.id, channel)
        else:
            raise Refusal("That is someone else's hand. `/blackjack` deals you your own.")
        seen = taps.Seen(int(drawn), shared.moves_shown(reply.footer))
        in_order = self._in_order.setdefault(interaction.user.id, asyncio.Lock())
        await handle(Press(self.bot, reply, session, seen, value, in_order), action)

    @Feature.listener()
    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        await self.bot.messages.deleted(event.guild_id or 0, event.channel_id, event.message_id)

    @Feature.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self.bot.pit.close_all(guild.id)


async def setup(bot: Holecard) -> None:
    await bot.add_cog(Blackjack(bot))
